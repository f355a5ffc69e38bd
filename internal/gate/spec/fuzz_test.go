package spec

import (
	"strings"
	"testing"

	"github.com/gatepost-action/gatepost/internal/testutil/changetest"
)

func FuzzRules(f *testing.F) {
	f.Add(ready + "TODO: see `src/a.go`, TBD <NAME>\n")
	f.Fuzz(func(t *testing.T, text string) {
		for _, r := range (Checker{}).Files(changetest.Tree{"src/b.go": ""}, nil, []Draft{{Path: "specs/a.md", Data: []byte(text)}}).Results {
			for _, finding := range r.Findings {
				if finding.Hint == "" || strings.Contains(finding.Message, "runtime error") {
					t.Errorf("%s: %+v", r.Rule, finding)
				}
			}
		}
	})
}
