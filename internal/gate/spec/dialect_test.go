package spec

import (
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"
	"testing"

	"github.com/gatepost-action/gatepost/internal/format/data"
	"github.com/gatepost-action/gatepost/internal/gate"
	"github.com/gatepost-action/gatepost/internal/paths"
	"github.com/gatepost-action/gatepost/internal/report"
	"github.com/gatepost-action/gatepost/internal/rule"
	"github.com/gatepost-action/gatepost/internal/testutil/changetest"
)

type files = map[string]string

// judgeChange judges edits on top of base, where "" deletes a file.
func judgeChange(t *testing.T, settings string, base, edits files) *report.Report {
	t.Helper()
	after := files{}
	maps.Copy(after, base)
	maps.Copy(after, edits)
	maps.DeleteFunc(after, func(_, content string) bool { return content == "" })
	g := Checker{Env: gate.Env{Policy: changetest.Tree(base)}}
	if err := data.DecodeYAML(settings, &g.Gate); err != nil {
		t.Fatal(err)
	}
	return g.Check(changetest.New(base, after), g.Env)
}

// faults lists each finding's rule, with a ? after one that only warns.
func faults(r *report.Report) string {
	var list []string
	for _, result := range r.Results {
		for _, f := range result.Findings {
			list = append(list, result.Rule+map[report.Severity]string{report.Warning: "?"}[f.Severity])
		}
		if result.Status == report.Errored {
			list = append(list, result.Reason)
		}
	}
	return strings.Join(list, " ")
}

func TestDetection(t *testing.T) {
	g := Checker{Env: gate.Env{Policy: changetest.Tree{"apps/Web/.specify/x": "", "kb/.bmad-core/x": "",
		"svc/_bmad/bmm/config.yaml": "implementation_artifacts: '{project-root}/work'"}}}.forOneRun()
	for name, want := range map[string]DialectName{
		"apps/Web/.kiro/specs/a/requirements.md":            "kiro",
		"apps/Web/docs/specs/auth/login.md":                 "plain",
		"apps/Web/openspec/changes/a/specs/b/spec.md":       "",
		"apps/Web/.specify/specs/a/spec.md":                 "spec-kit",
		"specs/001-a/spec.md":                               "plain",
		"apps/Web/specs/001-a/spec.md":                      "spec-kit",
		"apps/Web/specs/001-a/analysis.md":                  "",
		"apps/api/specs/001-a/spec.md":                      "",
		".kiro/specs/a/requirements.md":                     "kiro",
		"svc/.kiro/specs/archive/bugfix.md":                 "kiro",
		".kiro/specs/archive/a/requirements.md":             "",
		".kiro/specs/a/design.md":                           "",
		"testdata/.kiro/specs/a/requirements.md":            "",
		"openspec/changes/a/proposal.md":                    "openspec",
		"openspec/changes/a/specs/b/spec.md":                "",
		"openspec/changes/archive/a/proposal.md":            "",
		"openspec/specs/a/spec.md":                          "openspec",
		"docs/stories/1.2.cart.md":                          "bmad",
		"docs/stories/a-happy-customer.md":                  "",
		"kb/docs/stories/cart.md":                           "bmad",
		"kb/docs/stories/README.md":                         "",
		"docs/sprint-artifacts/stories/epic-1/1-2-cart.md":  "bmad",
		"docs/sprint-artifacts/completions/1-2-summary.md":  "",
		"_bmad-output/implementation-artifacts/1-retro.md":  "",
		"_bmad-output/implementation-artifacts/1-2-cart.md": "bmad",
		"svc/work/1-2-cart.md":                              "bmad",
		"svc/work/minutes.md":                               "",
		"svc/play/1-2-cart.md":                              "",
		"docs/stories/spec-cart.md":                         "bmad",
		"_bmad-output/specs/spec-a/stories/1-cart.md":       "bmad",
		"apps/Web/specs/shop/001-a/spec.md":                 "spec-kit",
		"apps/Web/docs/specs/001-a/spec.md":                 "spec-kit",
		"apps/Web/docs/specs/001-a/plan.md":                 "",
		"specs/cart/research/prices.md":                     "",
		"specs/cart/tasks/01-totals.md":                     "",
		"specs/tasks/task-1.md":                             "",
		"specs/cart/rough-idea.md":                          "",
		"specs/attic/cart.md":                               "",
		"specs/reference/codes.md":                          "",
		"apps/Web/docs/specs/2026/cart.md":                  "plain",
		"specs/api/tasks/due-dates.md":                      "plain",
		"specs/api/notes/spec.md":                           "plain",
		"specs/review.md":                                   "plain",
		"specs/legacy/import.md":                            "plain",
		"specs/_legacy-v2/import.md":                        "",
		"specs/tasks/due-dates.md":                          "plain",
		"specs/research/design.md":                          "plain",
		"specs/research-tab.md":                             "plain",
		"specs/cart/notes/share.spec.md":                    "plain",
		"research/docs/specs/cart.md":                       "plain",
		"docs/proposals/001-cart.md":                        "",
	} {
		d, isSpec, err := g.classify(name)
		if err != nil || isSpec != (want != "") || isSpec && d.name != want {
			t.Errorf("%s: %s, spec %v, %v; want %q", name, d.name, isSpec, err, want)
		}
	}
}

func TestChange(t *testing.T) {
	const (
		a        = "specs/a.md"
		criteria = "# A\n\n## Acceptance criteria\n\n- It works.\n"
		proposal = "openspec/changes/a/proposal.md"
		delta    = "openspec/changes/a/specs/b/spec.md"
		scenario = "#### Scenario: Empty\n\n- It works.\n"
		missing  = ready + "\nSee `src/a.go`.\n"
	)
	done := "Status: Done\n\n" + missing
	noScope := strings.Replace(ready, "Out of scope", "Left alone", 1)
	const strict = "paths: [specs/]" // this takes no account of the house
	for name, tc := range map[string]struct {
		settings    string
		base, edits files
		want        string
	}{
		"a marker at the base":   {"", files{".specify/x": "x"}, files{"specs/1/spec.md": noScope}, ""},
		"a marker in the change": {"", nil, files{".specify/x": "x", "specs/1/spec.md": noScope}, "out_of_scope_present"},
		"a companion's section": {
			"", nil, files{".kiro/specs/a/requirements.md": criteria, ".kiro/specs/a/design.md": "## Testing\nTODO"}, "",
		},
		"a forced dialect": {"dialect: plain", nil, files{".kiro/specs/a/requirements.md": noScope}, "out_of_scope_present"},
		"rfc on request": {
			"dialect: rfc", nil, files{"rfcs/1.md": "## Non-goals\nNone.", "rfcs/0000-template.md": "x"},
			"acceptance_criteria_present? tested_via_present?",
		},
		"a fragment's marker": {"", nil, files{proposal: ready, delta: "TODO: x"}, "no_todo_markers"},
		"the last scenario leaves": {
			"", files{proposal: "## Testing\nx\n## Non-goals\nx", delta: scenario}, files{delta: ""}, "acceptance_criteria_present",
		},
		"a label with nothing after": {"", nil, files{a: noScope + "\nOut of scope: N/A\n"}, "out_of_scope_present"},
		"only empty subsections": {
			"", nil, files{a: criteria + "## Non-goals\nx\n## Test plan\n### Unit tests\n### Integration tests\n"}, "sections_filled?",
		},
		"another heading":  {"headings: {out_of_scope_present: left alone}", nil, files{a: noScope}, ""},
		"an external path": {"external_paths: src/", nil, files{a: missing + "And `x/src/`."}, ""},

		"old faults that moved": {
			strict, files{a: noScope + "1. TODO: x\n"}, files{a: "Intro.\n\n" + noScope + "1. New.\n2. TODO: x\n"},
			"out_of_scope_present? no_todo_markers?",
		},
		"a typo beside an old marker": {
			strict, files{a: ready + "Limit TBD per usr.\n"}, files{a: ready + "Limit TBD per user.\n"}, "no_placeholder_tokens?",
		},
		"a denied custom section": {"custom: {id: c, section: Rollback}", nil, files{a: ready + "## No rollback plan yet\n"}, "c"},
		"one marker for another":  {"", files{a: ready + "TODO: x\n"}, files{a: ready + "TODO: y\n"}, "no_todo_markers"},
		"an old marker twice": {
			strict, files{a: ready + "TODO: x\n"}, files{a: ready + "TODO: x\nTODO: x\n"}, "no_todo_markers? no_todo_markers",
		},
		"only_new off":              {"only_new: false", files{a: noScope}, files{a: noScope + "x"}, "out_of_scope_present"},
		"renamed among the specs":   {strict, files{a: noScope}, files{a: "", "specs/b.md": noScope}, "out_of_scope_present?"},
		"moved into the specs":      {"", files{"draft.md": noScope}, files{"draft.md": "", a: noScope}, "out_of_scope_present"},
		"an old path, reworded":     {strict, files{a: missing}, files{a: ready + "\nRead `src/a.go` first.\n"}, "ref_paths_exist?"},
		"a path that it deletes":    {"", files{a: missing, "src/a.go": "x"}, files{a: missing + "x", "src/a.go": ""}, "ref_paths_exist"},
		"done already":              {"", files{a: "Status: done\n\n" + ready}, files{a: done}, "ref_paths_exist?"},
		"done as of this change":    {"", files{a: ready}, files{a: done}, "ref_paths_exist"},
		"a section that it removes": {"", files{a: ready}, files{a: noScope}, "out_of_scope_present"},
		"an old custom fault":       {"custom: {id: c, section: Rollback}", files{a: ready}, files{a: "x\n" + ready}, "c?"},
		"a custom section":          {"custom: {id: c, section: Performance}", nil, files{a: ready + "## 4. performance goals\nFast."}, ""},
		"expressions in one section": {
			"custom: {id: c, section: Testing, must_match: file, must_not_match: '^A browser|Import'}", nil, files{a: ready}, "c c",
		},
	} {
		if got := faults(judgeChange(t, tc.settings, tc.base, tc.edits)); got != tc.want {
			t.Errorf("%s: got %q, want %q", name, got, tc.want)
		}
	}
}

func TestThePolicyCanMakeALackedSectionBlock(t *testing.T) {
	g := Checker{Env: gate.Env{Levels: rule.Levels{"out_of_scope_present": "error"}}, Gate: Gate{Dialect: "kiro"}}
	r := g.Files(changetest.Tree{"a.md": "## Acceptance criteria\nx"}, nil, []Draft{{Path: "a.md"}})
	if got := faults(r); got != "out_of_scope_present tested_via_present?" {
		t.Error(got)
	}
}

func TestScripts(t *testing.T) {
	const header = "def check(spec):\n  "
	for _, tt := range []struct{ source, want string }{
		{header + "return [] if spec.exists('specs') and read(spec.path) == spec.text else ['x']", ""},
		{header + "return [finding('short', line=3)]", "specs/a.md:3 short (as before this change)"},
		{header + "x = 1\n  return [x // 0]", "r.star:3 the rule is broken: floored division by zero"},
		{header + "while True: pass", "the rule is broken: it ran past its budget"},
		{header + "pass", "r.star:1 the rule is broken: `check` returned NoneType"},
		{header + "return [spec.txt]", "did you mean .text?"},
		{"\ndef check(:", "r.star:2 the rule is broken"},
		{"load('x', 'y')", "the rule is broken"},
		{"x = 1", "defines no function"},
		{"", "there is no script at `r.star`"},
	} {
		source, want := tt.source, tt.want
		base := files{"specs/a.md": ready, "r.star": source}
		if source == "" {
			delete(base, "r.star")
		}
		r := judgeChange(t, "custom: [{id: c, script: r.star}]", base, files{"specs/a.md": ready + "More."})
		last, got := r.Results[len(r.Results)-1], ""
		for _, f := range last.Findings {
			got += fmt.Sprintf("%s:%d %s", f.Path, f.Line, f.Message)
		}
		if !strings.Contains(got, want) || (got == "") != (want == "") || last.Fails() != strings.Contains(got, "broken") {
			t.Errorf("%q: got %q (%s), want %q", source, got, r.Verdict, want)
		}
		if slices.ContainsFunc(r.Results[:len(r.Results)-1], func(r report.Result) bool { return r.Status != report.Passed }) {
			t.Errorf("%q spoiled other rules", source)
		}
	}
}

func TestStoriesInEveryBMADFolderAreJudged(t *testing.T) {
	for _, folder := range paths.BMADFolders {
		for _, root := range []string{".", "apps/shop"} {
			name := path.Join(root, folder, "3-5-cart.md")
			got := faults(judgeChange(t, "", nil, files{name: "# Story 3.5\n"}))
			if got != "acceptance_criteria_present" {
				t.Errorf("%s: got %q", name, got)
			}
		}
	}
}

func TestVendoredAndFixtureFoldersAreIgnored(t *testing.T) {
	for _, name := range []string{"docs/specs/a.md", "a.spec.md", ".kiro/specs/a/requirements.md", "docs/stories/3-5-cart.md"} {
		isJudged := func(root string) bool {
			return len(judgeChange(t, "", nil, files{path.Join(root, name): "TODO"}).Results) > 0
		}
		if !isJudged("apps/shop") {
			t.Errorf("%s is not judged in a project's own folder", name)
		}
		for _, folder := range slices.Concat(paths.VendoredFolders, []string{"testdata", "fixtures", "__fixtures__"}) {
			if isJudged(folder) || isJudged("apps/"+folder+"/shop") {
				t.Errorf("%s is judged under %s", name, folder)
			}
		}
	}
}

func TestAStoryMayBeNamedLikeANote(t *testing.T) {
	const name = "docs/stories/4-1-upgrade-plan.md"
	for content, want := range map[string]string{
		"# Story 4.1: Upgrade plan\n\nStatus: draft\n": "acceptance_criteria_present",
		"# How we will upgrade\n\nSlowly.\n":           "",
	} {
		if got := faults(judgeChange(t, "", nil, files{name: content})); got != want {
			t.Errorf("%q: got %q, want %q", content, got, want)
		}
	}
}
