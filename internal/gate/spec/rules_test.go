package spec

import (
	"slices"
	"testing"

	"github.com/gatepost-action/gatepost/internal/changetest"
	"github.com/gatepost-action/gatepost/internal/report"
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
		if got := resultOf(Gate{}.Files(tree, []string{"specs/a.md"}), rule); got.Status != want {
			t.Errorf("%s on %q: %s, want %s %v", rule.ID, text, got.Status, want, got.Findings)
		}
	}
}

func TestRequiredSections(t *testing.T) {
	expect(t, acceptanceCriteriaPresent, report.Passed, "#### 3.1 🎯 ACCEPTANCE CRITERIA (v2)", "- **Definition of done:** x",
		"Success criteria\n===", "## 三、验收标准", "### 受け入れ条件", "#### Scenario: empty table")
	expect(t, acceptanceCriteriaPresent, report.Failed, "## Acceptance of terms", "## No acceptance criteria",
		"The acceptance criteria follow.", "```\n## Acceptance criteria\n```", "## AC power")
	expect(t, outOfScopePresent, report.Passed, "## Goals & Non-Goals", "**Out-of-scope**", "Out of scope: import.", "## What we're NOT doing", "## スコープ外")
	expect(t, outOfScopePresent, report.Failed, "## Scope", "## Goals", "Out of scope:\n## Goals", "This is out of scope: x", "## Rejecting out-of-scope tokens", "<!--\n## Out of scope\n-->")
	expect(t, testedViaPresent, report.Passed, "## Rollout and testing", "### Unit tests", "## Verification", "It is tested\nvia CI.",
		"Covered by the export tests.", "Testing: by hand", "## 测试计划")
	expect(t, testedViaPresent, report.Failed, "It is not tested via CI.", "It won't be tested with users.", "Untested by design.",
		"## Email verification", "## Test mode", "Users are verified by email.", "**Validation:** not empty", "Tests: none")
}

func TestSectionsFilled(t *testing.T) {
	expect(t, sectionsFilled, report.Passed, "## Non-goals\nNone.", "## Testing\n```\nmake test\n```", "**Acceptance criteria:**\n\n**AC1:** x", "## Other")
	expect(t, sectionsFilled, report.Failed, "## Non-goals\n<!-- x -->\n## Other\nx", "## Testing\n\n- "+stub,
		"**Non-goals:**\n\n**Testing:** x", "## Acceptance\n- [ ]")
}

func TestMarkers(t *testing.T) {
	expect(t, noTodoMarkers, report.Failed, "TODO", "- **TODO**: list them", "Ask (TODO(kim)).", "<div>TODO pick</div>", "| a |\n|-|\n| TODO |", "上限はTODOです")
	expect(t, noTodoMarkers, report.Passed, "A todo app.", "`TODO`", "<!-- TODO -->", "See TODO.md and [this](TODO).", "Call context.TODO().",
		"Leave no TODO comments.", "From TODO to DONE.", `The "TODO" lane.`)
	expect(t, noPlaceholderTokens, report.Failed, "Limit: TBD.", "Plan A TBD", "XXX", "<FEATURE NAME>", "Owner: <OWNER>.", "[NEEDS CLARIFICATION: who?]", "On [DATE]")
	expect(t, noPlaceholderTokens, report.Passed, "555-XXX-XXXX", "List<UUID>", "Pass --out <PATH>.", "a<BR>b", "[DATE](x)", "Hello {{name}}")
}

func TestPaths(t *testing.T) {
	expect(t, refPathsExist, report.Failed, "See `src/csv/read.go:4`.", "Under `src/xml/`.", "Add a flag to `src/main.go`.",
		"`sv/write.go`", "`alias/none.go`", "`src/main.go` adds a flag.", "## New export flow\nIn `src/main.go`.")
	expect(t, refPathsExist, report.Passed,
		"`src/csv/write.go#L3` `./src/csv/` `csv/write.go` `img/flow.png` `../src/csv/write.go` `lib/zip/a.c` `alias/csv/write.go`",
		"`/v1/a.json` `GET a/b.json` `text/csv` `src/*.go` `example.com/a/b.go` `@a/b.js` `origin/main` `io/fs.FS` `~/a/b.yml` `a.go/b.go`",
		"Create `src/a.go`.\n\nThen call `src/a.go`.", "- `src/a.go` (new)", "`src/a.go` will be deleted.", "Files to add:\n- `src/a.go`",
		"## New files\n`src/a.go`", "| File | Change |\n|-|-|\n| `src/a.go` | New parser |", "- **Given** a project with `conf/a.yml`", "A plugin, e.g. `plugins/a.go`.")
}
