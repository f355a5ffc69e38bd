package spec

import (
	"errors"
	"slices"
	"testing"

	"github.com/gatepost-action/gatepost/internal/gate"
	"github.com/gatepost-action/gatepost/internal/report"
	"github.com/gatepost-action/gatepost/internal/testutil/changetest"
)

func TestPaths(t *testing.T) {
	expect(t, refPathsExist, report.Failed, "See `src/csv/read.go:4`.", "Under `src/xml/`.", "Add a flag to `src/main.go`.",
		"`sv/write.go`", "`alias/none.go`", "`src/main.go` adds a flag.", "## New export flow\nIn `src/main.go`.")
	expect(t, refPathsExist, report.Passed,
		"`src/csv/write.go#L3` `./src/csv/` `csv/write.go` `img/flow.png` `../src/csv/write.go` `lib/zip/a.c` `alias/csv/write.go`",
		"`/v1/a.json` `GET a/b.json` `text/csv` `src/*.go` `example.com/a/b.go` `@a/b.js` `origin/main` `io/fs.FS` `~/a/b.yml` `a.go/b.go`",
		"Create `src/a.go`.\n\nThen call `src/a.go`.", "- `src/a.go` (new)", "`src/a.go` will be deleted.", "Files to add:\n- `src/a.go`",
		"## New files\n`src/a.go`", "| File | Change |\n|-|-|\n| `src/a.go` | New parser |", "- **Given** a project with `conf/a.yml`",
		"A plugin, e.g. `plugins/a.go`.")
}

func TestPathsAtTheBaseTip(t *testing.T) {
	c := changetest.New(changetest.Tree{"old/a.go": "a"}, changetest.Tree{"specs/a.md": "`src/late.go`\n\n`old/a.go`\n\n`old/` `x/old/`"})
	c.Base = changetest.Tree{"old/a.go": "a", "src/late.go": ""}
	var lines []int
	for _, f := range resultOf(Gate{}.Check(c, gate.Env{}).Results, refPathsExist).Findings {
		lines = append(lines, f.Line)
	}
	if !slices.Equal(lines, []int{3, 5}) {
		t.Errorf("findings on lines %v", lines)
	}
}

type unlistable struct{ changetest.Tree }

func (unlistable) List() ([]string, error) { return nil, errors.New("rate limited") }

func TestOnlyAClaimNeedsTheList(t *testing.T) {
	for text, want := range map[string]report.Verdict{ready: report.Pass, ready + "\nSee `src/a.go`.": report.NoVerdict} {
		if got := (Checker{}).Files(unlistable{changetest.Tree{"a.md": text}}, nil, []Draft{{Path: "a.md"}}); got.Verdict != want {
			t.Errorf("verdict %s, want %s", got.Verdict, want)
		}
	}
}

func TestACueAboutSomethingElsePlansNothing(t *testing.T) {
	expect(t, refPathsExist, report.Failed, "The new handler calls `src/main.go`.", "## 删除用户\n逻辑在 `src/main.go`。",
		"Never remove `src/main.go`.\n\nSee `src/main.go`.")
	expect(t, refPathsExist, report.Passed, "A new helper file `src/a.go`.", "## 新增文件\n`src/a.go`", "Import `charts/line.js`.")
}

func TestAnUnlistableBaseIsAnError(t *testing.T) {
	c := changetest.New(nil, changetest.Tree{"specs/a.md": ready + "\nSee `src/a.go`."})
	c.Base = unlistable{}
	got := resultOf(Gate{}.Check(c, gate.Env{}).Results, refPathsExist)
	if got.Status != report.Errored || got.Reason != "cannot tell whether src/a.go exists: rate limited" {
		t.Errorf("got %+v", got)
	}
}
