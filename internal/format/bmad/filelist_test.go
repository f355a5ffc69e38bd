package bmad

import (
	"slices"
	"strings"
	"testing"
)

// fileLists gives the claims of each list, after their action's first letter.
var fileLists = map[string]string{
	"- `./a/b.go:12` (new) - calls `c/d.go`\n- go.mod\nMakefile\n":                         "c:a/b.go l:go.mod l:Makefile",
	"- a/b.go - Removed an import\n- a/c.go (deleted)\n":                                   "l:a/b.go d:a/c.go",
	"**Deleted:**\n- a.go\n\n**Tests:**\n- b.go\n\nNew files\n- c.go\n":                    "d:a.go l:b.go c:c.go",
	"**Do not modify:**\n- a.go\n\n**Modified:**\n- b.go (unchanged)\n- .env (gitignored)": "",
	"| File | Action |\n|---|---|\n| `a.go` | Modified |\n| b.go | No changes |\n":         "m:a.go",

	"```\nweb/\n├── src/\n│   └── a.ts  # new\n└── b.ts\n```\n": "l:web/ l:web/src/ c:web/src/a.ts l:web/b.ts",

	"- x/a.go -> b.go\n- `y/c.go` — renamed from `y/d.go`\n":                         "d:x/a.go c:x/b.go l:y/c.go",
	"- [a.go](../../x/a.go)\n- app/(shop)/[id]/page.tsx\n- `x/*.{c,h}`\n":            "l:x/a.go l:app/(shop)/[id]/page.tsx l:x/*.{c,h}",
	"- N/A\n- `cfg.Load`\n- `~/x`\n- `go test ./a.go`\n- `@ui/kit`\nSee docs/a.md\n": "",
	"- Created: `a.go`\n  - uses `b.go`\n  - `c.go`\n- M x/d.go\n":                   "c:a.go m:x/d.go",
	"- a.go - Removed `x`, kept y\n- b.go - Removed: a helper\n":                     "l:a.go l:b.go",
	"- a.go (modified: create, delete)\n- b.go (modified, deleted)\n":                "m:a.go d:b.go",

	"- x/a.go →\n  y/a.go\n":           "",
	"**CREATE:**\n- a.go\n":            "",
	"- a.go (new)\n- a.go (deleted)\n": "d:a.go",
}

func TestFileList(t *testing.T) {
	for list, want := range fileLists {
		var got []string
		for _, c := range ParseStory("## Dev Agent Record\n### File List\n" + list).Files {
			got = append(got, string(c.Action[:1])+":"+c.Path)
		}
		if strings.Join(got, " ") != want {
			t.Errorf("claims of %q = %q, want %q", list, got, want)
		}
	}
}

func TestClaimsFindTheirRoot(t *testing.T) {
	exists := func(p string) bool { return slices.Contains([]string{"src", "src/a.go", "app.conf"}, p) }
	for list, want := range map[string]string{
		"{project-root}/src/a.go `{project-root}/src/ghost.go`":           "src/a.go src/ghost.go",
		"/home/kim/p/src/a.go /home/kim/p/new/ghost.go /var/p/b.go":       "src/a.go new/ghost.go",
		`C:\p\src\a.go C:\p\src\__tests__\b.go D:\q\c.go`:                 "src/a.go src/__tests__/b.go",
		"~/p/app.conf ~/p/ghost.go ~/.zshrc":                              "app.conf ghost.go",
		"/src/a.go /src/ghost.go /etc/p/b.conf":                           "src/a.go src/ghost.go",
		"app.conf /etc/src/a.go /etc/hosts":                               "app.conf",
		"src/a.go /etc/p/app.conf /etc/p/b.conf":                          "src/a.go",
		"/home/kim/p/src/a.go /etc/p/app.conf /etc/p/b.conf":              "src/a.go",
		"/home/kim/p/ghost.go /api/orders https://example.com/p/src/a.go": "",
	} {
		var got []string
		for _, c := range ParseStory("## File List\n- " + strings.ReplaceAll(list, " ", "\n- ")).Claims(exists) {
			got = append(got, c.Path)
		}
		if strings.Join(got, " ") != want {
			t.Errorf("claims of %q = %q, want %q", list, got, want)
		}
	}
}
