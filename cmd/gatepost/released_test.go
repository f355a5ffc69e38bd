package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/gatepost-action/gatepost/internal/testutil/sample"
)

// released.txt holds what the first release printed for this pull request. It must never be regenerated.
func TestWaiversThatQuoteAReleasedFingerprintStillCount(t *testing.T) {
	s := sample.Load(t, "fingerprints")
	released, err := os.ReadFile(filepath.Join(s.Dir, "released.txt"))
	if err != nil {
		t.Fatal(err)
	}
	for waiver := range strings.FieldsSeq(string(released)) {
		s.Comments = append(s.Comments, struct{ Login, Body string }{"maintainer", "/gatepost waive " + waiver + " agreed"})
	}
	if got := runAction(t, s, "action fail-on=warning"); !strings.Contains(got, "== Exit code 0 ==") {
		t.Errorf("something still blocks:\n%s", got)
	}
}
