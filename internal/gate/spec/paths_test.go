package spec

import (
	"errors"
	"slices"
	"testing"

	"github.com/gatepost-action/gatepost/internal/changetest"
	"github.com/gatepost-action/gatepost/internal/report"
)

func TestPaths(t *testing.T) {
	expect(t, refPathsExist, report.Failed, "See `src/csv/read.go:4`.", "Under `src/xml/`.", "Add a flag to `src/main.go`.",
		"`sv/write.go`", "`alias/none.go`", "`src/main.go` adds a flag.", "## New export flow\nIn `src/main.go`.")
	expect(t, refPathsExist, report.Passed,
		"`src/csv/write.go#L3` `./src/csv/` `csv/write.go` `img/flow.png` `../src/csv/write.go` `lib/zip/a.c` `alias/csv/write.go`",
		"`/v1/a.json` `GET a/b.json` `text/csv` `src/*.go` `example.com/a/b.go` `@a/b.js` `origin/main` `io/fs.FS` `~/a/b.yml` `a.go/b.go`",
		"Create `src/a.go`.\n\nThen call `src/a.go`.", "- `src/a.go` (new)", "`src/a.go` will be deleted.", "Files to add:\n- `src/a.go`",
		"## New files\n`src/a.go`", "| File | Change |\n|-|-|\n| `src/a.go` | New parser |", "- **Given** a project with `conf/a.yml`", "A plugin, e.g. `plugins/a.go`.")
}

func TestSectionWording(t *testing.T) {
	expect(t, acceptanceCriteriaPresent, report.Passed, "## What done looks like", "## 達成条件", "## Minimum acceptance criteria for launch")
	expect(t, outOfScopePresent, report.Passed, "## Ideas out of scope for now", "## Not in this release", "## 本期不做")
	expect(t, outOfScopePresent, report.Failed, "#### Scenario: out of scope file\nIt is refused.")
	expect(t, testedViaPresent, report.Passed, "## Validation\nRun `go test`.", "- **Task 4: Write unit tests**", "Testing:\n\n- by hand",
		"Browser tests will cover the download.", "It is tested in CI.")
	expect(t, testedViaPresent, report.Failed, "## Validation\nNames must be unique.", "### User Story 2 - Billing, tests and reports",
		"Testing: TBD", "Testing: N/A", "Testing: n/a for docs", "Testing:\n\nto be decided", "Testing:", "Tested via TBD.",
		"Parts can be tested in isolation.", "No browser tests cover this.")
}

func TestStandInsDoNotFillASection(t *testing.T) {
	expect(t, sectionsFilled, report.Failed, "## Out of scope\nTBD", "## Test plan\n\n_N/A._", "**Non-goals:** ...")
	expect(t, sectionsFilled, report.Passed, "## Test plan\nN/A: only the manual changes.")
}

func TestNotesAndMentions(t *testing.T) {
	expect(t, noTodoMarkers, report.Failed, "There is a TODO here to pick a limit.", "Status: TODO", "TODO/TBD", "TODO-1: decide",
		"TODO pick one, FIXME too", "TODO/FIXME pick one", "TODO - x", "[TODO]", "@TODO", "TODO list the owners", "TODO mark it DONE",
		"| a | b | c |\n|-|-|-|\n| no | TODO | list |", `Use "a" TODO or "b".`)
	expect(t, noTodoMarkers, report.Passed, "It looks for TODO and FIXME.", "Lanes: TODO, In Progress, Done", "A card moves to TODO.",
		"Remove the TODO.", "There is a TODO in `main.go`.", "Add TODO(kim) comments.", `It prints "TODO: none".`, "See TODO-12.", "TODOを追加する")
	expect(t, noPlaceholderTokens, report.Failed, "timeout=TBD", "TBD list of owners", "TBD-later", "Limit: TODO/TBD", "On a TBD date.",
		"Fixed by #XXX.", "As a {{role}}", "## {{REQUIREMENT_AREA_1}}", "With no [NEEDS CLARIFICATION: which?] tag")
	expect(t, noPlaceholderTokens, report.Passed, "Call (XXX) XXX-XXXX.", "Leave no TBD.", "It rejects TODO or TBD.", "TBD/TODO markers go.",
		"- [x] No [NEEDS CLARIFICATION] is left", "Write "+guidance+" when unsure.", `It shows "Saved on [DATE]".`, "?key=XXX")
}

func TestPathsAtTheBaseTip(t *testing.T) {
	c := changetest.New(changetest.Tree{"old/a.go": "a"}, changetest.Tree{"specs/a.md": "`src/late.go`\n\n`old/a.go`\n\n`old/` `x/old/`"})
	c.Base = changetest.Tree{"old/a.go": "a", "src/late.go": ""}
	var lines []int
	for _, f := range resultOf(Gate{}.Change(c).Results, refPathsExist).Findings {
		lines = append(lines, f.Line)
	}
	if !slices.Equal(lines, []int{3, 5}) {
		t.Errorf("findings on lines %v", lines)
	}
}

type unlistable struct{ changetest.Tree }

func (unlistable) List() ([]string, error) { return nil, errors.New("rate limited") }

func TestOnlyAClaimNeedsTheList(t *testing.T) {
	for text, want := range map[string]report.Verdict{ready: report.Pass, ready + "\nSee `src/a.go`.": report.Unknown} {
		if got := (Gate{}).Files(unlistable{changetest.Tree{"a.md": text}}, nil, []Draft{{Path: "a.md"}}); got.Verdict != want {
			t.Errorf("verdict %s, want %s", got.Verdict, want)
		}
	}
}
