package spec

import (
	"strings"
	"testing"

	"github.com/gatepost-action/gatepost/internal/change"
	"github.com/gatepost-action/gatepost/internal/gate"
	"github.com/gatepost-action/gatepost/internal/testutil/changetest"
)

func renamed(from, to string) change.File {
	return change.File{OldPath: from, Path: to, Status: change.Renamed}
}

var earlierCommits = changetest.History{Commits: [][]change.File{
	{renamed("src/first.go", "src/second.go"), renamed("old/csv/a.go", "src/csv/a.go"), renamed("src/lost.go", "src/gone.go")},
	{renamed("src/second.go", "src/third.go"), {Path: "src/gone.go", Status: change.Deleted}, {Path: "src/gen/a.go", Status: change.Deleted}},
	{{Path: "src/csv/read.go", Status: change.Deleted}, {Path: "src/run", Status: change.Deleted}},
}}

// pathFindings judges a text in a repository with a past, whose change renames one more file.
func pathFindings(t *testing.T, dialect, text string) string {
	t.Helper()
	before := changetest.Tree{
		"src/third.go": "3", "src/csv/a.go": "a", "src/csv/write.go": "w", "src/.gitignore": "gen/\n", "app/(shop)/[id]/page.tsx": "p",
	}
	after := changetest.Tree{"specs/a.md": "# Export\n\n" + text + "\n"}
	for name, content := range before {
		after[strings.Replace(name, "third", "fourth", 1)] = content
	}
	c := changetest.New(before, after)
	c.History = earlierCommits
	var got []string
	for _, f := range resultOf(Gate{Dialect: DialectName(dialect)}.Check(c, gate.Env{Policy: before}).Results, refPathsExist).Findings {
		got = append(got, string(f.Severity)+": "+f.Hint)
	}
	return strings.Join(got, "\n")
}

func TestEvidence(t *testing.T) {
	const deleted, unknown = "error: it was deleted", "error: correct the path"
	for _, tt := range []struct{ text, plain, others string }{
		{"`src/first.go`", "error: it was renamed to `src/fourth.go`", "error: it was renamed"},
		{"`old/csv/`", "error: it was renamed to `src/csv`", "error: it was renamed"},
		{"`src/lost.go`", deleted, deleted},
		{"`src/run`", deleted, deleted},
		{"`csv/read.go`", "error: `src/csv/read.go` was deleted", "warning: `src/csv/read.go` was deleted"},
		{"`src/csv/wirte.go`", "error: did you mean `src/csv/write.go`?", "warning: did you mean"},
		{"`src/cvs/write.go`", "error: did you mean `src/csv/write.go`?", ""},
		{"`app/(shop)/[id]/layout.tsx`", unknown, "warning: correct"},
		{"`lib/none.rb`", unknown, ""},
		{"`src/gen/a.go` `src/walk` `dist/a.js` `.editor/a.json` `specs/[name]/a.md` `app/(shop)/[id]/page.tsx`", "", ""},
		{"Update `src/gone.go` to add a flag.", deleted, deleted},
		{"The new flag is parsed in `src/gone.go`.", deleted, deleted},
		{"Write tests for `src/gone.go`.", deleted, deleted},
		{"Write tests for `lib/none.rb`.", unknown, ""},
		{"In `src/gone.go`, new rows are sorted.", deleted, deleted},
		{"`src/gone.go` added a flag.", deleted, deleted},
		{"Formats (e.g. CSV) are read by `src/gone.go`.", deleted, deleted},
		{"Create a helper in `src/gone.go`.", deleted, deleted},
		{"Create a helper in `src/helper.go`.", "", ""},
		{"- `src/gone.go`: Added `Sort` and a flag", deleted, deleted},
		{"| File | Change |\n|-|-|\n| `src/gone.go` | Deleted | unused |", "", ""},
		{"| Glob | File |\n|-|-|\n| `\"*.go\"` | `src/sample.go` |", "", ""},
		{"## Test plan\n- `src/csv/write_test.go`: every column", "", ""},
		{"## Test plan\nTested via `lib/none.rb`.", unknown, ""},
		{"The bundle must include `docs/notes.md`.", "", ""},
		{"## Remove the flag from these files\n- `src/gone.go`", deleted, deleted},
		{"It defaults to `conf/a.yml`.", "", ""},
		{"Create `src/xml/a.go`.\n\nSee `xml/a.go` under `src/xml/`.", "", ""},
		{"Delete `src/gone.go`. `src/lost.go:3` (new)", "", ""},
	} {
		for dialect, want := range map[string]string{"plain": tt.plain, "rfc": tt.others} {
			if got := pathFindings(t, dialect, tt.text); !strings.HasPrefix(got, want) || want == "" && got != "" {
				t.Errorf("%s, %q: got %q, want %q", dialect, tt.text, got, want)
			}
		}
	}
}

func TestAShallowCloneIsNotedOnlyWhenItMatters(t *testing.T) {
	for text, want := range map[string]int{"`src/a.go`": 0, "`src/b.go`": 1} {
		tree := changetest.Tree{"a.md": text, "src/a.go": ""}
		if got := (Checker{}).Files(tree, changetest.History{Truncated: true}, []Draft{{Path: "a.md"}}).Notes; len(got) != want {
			t.Errorf("%s: notes %q", text, got)
		}
	}
}
