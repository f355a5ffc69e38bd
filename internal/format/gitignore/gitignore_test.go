package gitignore

import (
	"strings"
	"testing"

	"github.com/gatepost-action/gatepost/internal/testutil/changetest"
)

func TestIgnores(t *testing.T) {
	m := New(changetest.Tree{
		".gitignore": "\ufeff# built\r\ndist/\r\n*.log  \r\n!keep.log\r\n/top.txt\r\n" +
			"cache/**\r\n!cache/a.md\r\n!dist/a.js\r\n[\r\n{a,b}.go\r\n",
		"web/.gitignore": "/gen\n!debug.log\n",
	})
	for want, names := range map[bool]string{
		true:  "dist/ dist/a.js web/dist/a.js a/b.log top.txt cache/b.md web/gen/a.ts debug.log {a,b}.go",
		false: "dist a/keep.log a/top.txt cache/ cache/a.md gen/a.ts web/src/gen/a.ts web/debug.log a.go",
	} {
		for name := range strings.FieldsSeq(names) {
			if got, err := m.Ignores(strings.CutSuffix(name, "/")); got != want || err != nil {
				t.Errorf("Ignores(%s) = %v, %v; want %v", name, got, err, want)
			}
		}
	}
}

func TestAnOversizedFileIsAnError(t *testing.T) {
	m := New(changetest.Tree{"web/.gitignore": strings.Repeat("#", maxSize+1)})
	if _, err := m.Ignores("web/a", false); err == nil || !strings.HasPrefix(err.Error(), "cannot read web/.gitignore") {
		t.Errorf("got %v, want an error that names the file", err)
	}
}
