package gitignore

import (
	"testing"

	"github.com/gatepost-action/gatepost/internal/testutil/changetest"
)

func FuzzIgnores(f *testing.F) {
	f.Add("a/\n!*.go\n/**/[b-c]\n")
	f.Fuzz(func(t *testing.T, text string) {
		m := New(changetest.Tree{".gitignore": text})
		folder, _ := m.Ignores("a", true)
		if file, _ := m.Ignores("a/b.go", false); folder && !file {
			t.Error("a file returned from an ignored folder")
		}
	})
}
