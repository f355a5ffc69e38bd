package spec

import (
	"slices"
	"testing"

	"github.com/gatepost-action/gatepost/internal/report"
	"github.com/gatepost-action/gatepost/internal/testutil/changetest"
)

const ready = "# Export\n\n## Acceptance criteria\n\n- A file downloads.\n\n## Out of scope\n\n- Import.\n\n## Testing\n\nA browser test.\n"

func resultOf(results []report.Result, rule Rule) report.Result {
	return results[slices.IndexFunc(results, func(r report.Result) bool { return r.Rule == rule.ID })]
}

// expect judges each text as a spec in a small repository.
func expect(t *testing.T, rule Rule, want report.Status, texts ...string) {
	t.Helper()
	for _, text := range texts {
		tree := changetest.Tree{
			"specs/a.md": "# Export\n\n" + text + "\n", "specs/img/flow.png": "", "src/csv/write.go": "",
			"lib/zip": changetest.Submodule, "alias": changetest.Link("src"),
		}
		if got := resultOf(Checker{}.Files(tree, nil, []Draft{{Path: "specs/a.md"}}).Results, rule); got.Status != want {
			t.Errorf("%s on %q: %s, want %s %v", rule.ID, text, got.Status, want, got.Findings)
		}
	}
}

func TestRequiredSections(t *testing.T) {
	expect(t, acceptanceCriteriaPresent, report.Passed, "#### 3.1 🎯 ACCEPTANCE CRITERIA (v2)", "- **Definition of done:** x",
		"Success criteria\n===", "## 三、验收标准", "### 受け入れ条件", "#### Scenario: empty table")
	expect(t, acceptanceCriteriaPresent, report.Failed, "## Acceptance of terms", "## No acceptance criteria",
		"The acceptance criteria follow.", "```\n## Acceptance criteria\n```", "## AC power")
	expect(t, outOfScopePresent, report.Passed, "## Goals & Non-Goals", "**Out-of-scope**", "Out of scope: import.",
		"## What we're NOT doing", "## スコープ外")
	expect(t, outOfScopePresent, report.Failed, "## Scope", "## Goals", "Out of scope:\n## Goals", "This is out of scope: x",
		"## Rejecting out-of-scope tokens", "<!--\n## Out of scope\n-->")
	expect(t, testedViaPresent, report.Passed, "## Rollout and testing", "### Unit tests", "## Verification", "It is tested\nvia CI.",
		"Covered by the export tests.", "Testing: by hand", "## 测试计划")
	expect(t, testedViaPresent, report.Failed, "It is not tested via CI.", "It won't be tested with users.", "Untested by design.",
		"## Email verification", "## Test mode", "Users are verified by email.", "**Validation:** not empty", "Tests: none")
}

func TestSectionsFilled(t *testing.T) {
	expect(t, sectionsFilled, report.Passed, "## Non-goals\nNone.", "## Testing\n```\nmake test\n```",
		"**Acceptance criteria:**\n\n**AC1:** x", "## Other")
	expect(t, sectionsFilled, report.Failed, "## Non-goals\n<!-- x -->\n## Other\nx", "## Testing\n\n- "+stub,
		"**Non-goals:**\n\n**Testing:** x", "## Acceptance\n- [ ]")
}

func TestMarkers(t *testing.T) {
	expect(t, noTodoMarkers, report.Failed, "TODO", "- **TODO**: list them", "Ask (TODO(kim)).", "<div>TODO pick</div>",
		"| a |\n|-|\n| TODO |", "上限はTODOです")
	expect(t, noTodoMarkers, report.Passed, "A todo app.", "`TODO`", "<!-- TODO -->", "See TODO.md and [this](TODO).", "Call context.TODO().",
		"Leave no TODO comments.", "From TODO to DONE.", `The "TODO" lane.`)
	expect(t, noPlaceholderTokens, report.Failed, "Limit: TBD.", "Plan A TBD", "XXX", "<FEATURE NAME>", "Owner: <OWNER>.",
		"[NEEDS CLARIFICATION: who?]", "On [DATE]")
	expect(t, noPlaceholderTokens, report.Passed, "555-XXX-XXXX", "List<UUID>", "Pass --out <PATH>.", "a<BR>b", "[DATE](x)", "Hello {{name}}")
}

func TestSectionWording(t *testing.T) {
	expect(t, acceptanceCriteriaPresent, report.Passed, "## What done looks like", "## 達成条件", "## Minimum acceptance criteria for launch")
	expect(t, outOfScopePresent, report.Passed, "## Ideas out of scope for now", "## Not in this release", "## 本期不做")
	expect(t, outOfScopePresent, report.Failed, "#### Scenario: out of scope file\nIt is refused.")
	expect(t, testedViaPresent, report.Passed, "## Validation\nRun `go test`.", "- **Task 4: Write unit tests**", "Testing:\n\n- by hand",
		"Browser tests will cover the download.", "It is tested in CI.", "- Add regression tests for quoting.")
	expect(t, testedViaPresent, report.Failed, "## Validation\nNames must be unique.", "### User Story 2 - Billing, tests and reports",
		"Testing: TBD", "Testing: N/A", "Testing: n/a for docs", "Testing:\n\nto be decided", "Testing:", "Tested via TBD.",
		"Parts can be tested in isolation.", "No browser tests cover this.", "We will not add tests.", "Add a test mode.")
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
	expect(t, noPlaceholderTokens, report.Failed, "timeout=TBD", "TBD list of owners", "TBD-later", "The limit is TODO/TBD.", "On a TBD date.",
		"Fixed by #XXX.", "As a {{role}}", "## {{REQUIREMENT_AREA_1}}", "With no [NEEDS CLARIFICATION: which?] tag")
	expect(t, noPlaceholderTokens, report.Passed, "Call (XXX) XXX-XXXX.", "Leave no TBD.", "It rejects TODO or TBD.", "TBD/TODO markers go.",
		"- [x] No [NEEDS CLARIFICATION] is left", "Write "+specKitInstruction+" when unsure.", `It shows "Saved on [DATE]".`, "?key=XXX")
}

func TestProductProseIsNoTestPlan(t *testing.T) {
	expect(t, testedViaPresent, report.Failed, "The password is tested against a blocklist.", "Teachers can add tests to a course.",
		"Existing tests cover nothing here.")
	expect(t, testedViaPresent, report.Passed, "Tested manually.", "Tested on staging.", "Run `make check` to verify.")
}

func TestAngleBrackets(t *testing.T) {
	expect(t, noPlaceholderTokens, report.Failed, "Owner: <placeholder>")
	expect(t, noPlaceholderTokens, report.Passed, "Press <ENTER> to go on.", "Send Bearer <TOKEN> with it.")
}
