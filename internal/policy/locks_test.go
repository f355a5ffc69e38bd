package policy_test

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/gatepost-action/gatepost/internal/change"
	"github.com/gatepost-action/gatepost/internal/engine"
	"github.com/gatepost-action/gatepost/internal/gate/guardrail"
	"github.com/gatepost-action/gatepost/internal/policy"
	"github.com/gatepost-action/gatepost/internal/report"
	"github.com/gatepost-action/gatepost/internal/testutil/changetest"
	"github.com/gatepost-action/gatepost/internal/testutil/proptest"
)

func TestNoChildOpensALock(t *testing.T) {
	const parent = `locked: [sealed, vague, no_todo_markers, tests_skipped]
waivers: false
rules: {tests_skipped: error}
spec: {paths: [specs/]}
execute:
  unevaluated: fail
  guardrails: [{id: sealed, forbid: {paths: [sealed/]}}, {id: vague, description: Be tasteful.}]
`
	proptest.Check(t, func(t *rapid.T) {
		pick := func(choices ...string) string { return rapid.SampledFrom(choices).Draw(t, "choice") }
		draw := func(extends string) string {
			level := func() string { return pick("off", "warning", "error") }
			return strings.Join([]string{
				extends, pick("", "waivers: true"), pick("", "self_approval: true"), pick("", "locked: [spec, integrity, guardrail]"),
				fmt.Sprintf("rules: {%s: %s, %s: %s}", pick("spec", "no_todo_markers"), level(), pick("integrity", "tests_skipped"), level()),
				pick("", "spec: {except: [specs/]}", "spec: {paths: [none/]}", "spec: {custom: [{id: tests_skipped, section: A}]}"),
				fmt.Sprintf("execute: {unevaluated: warn, guardrails: [{id: %s, description: Any., severity: %s, %s}]}", pick("sealed", "vague"),
					level(), pick("hint: h", "forbid: {paths: [none/]}", "unless: [{only_paths: ['**']}]")),
			}, "\n")
		}
		parents := policy.Parents{Remote: neighbours{"org/a": parent, "org/b": draw(pick("", "extends: org/a"))}}
		extends := pick("", "extends: org/b", "extends: [org/b, org/a]", "extends: org/a", "extends: [./own.yml, org/a]",
			"extends: [org/a, ./own.yml]", "extends: [org/a, org/b]")
		if !strings.Contains(extends, "org/a") || rapid.Bool().Draw(t, "imposed") {
			if err := parents.Impose("org/a"); err != nil {
				t.Fatal(err)
			}
		}
		child, own := draw(extends), draw("")
		c := changetest.New(
			change.MemoryTree{policy.DefaultFile: child, "own.yml": own, "a.test.js": "\nit('adds', () => {});\n"},
			change.MemoryTree{
				policy.DefaultFile: child, "own.yml": own, "a.test.js": "\nxit('adds', () => {});\n",
				"sealed/a": "a\n", "specs/a.md": "# A\n\nTODO: decide\n",
			})
		r, err := engine.Check(c, c.Base, "", engine.Options{Parents: parents, Overrides: map[string]string{"sealed": "please"}})
		if err != nil && strings.Contains(err.Error(), "in different ways") {
			return // an error passes nothing
		}
		if err != nil {
			t.Fatal(err)
		}
		for _, id := range []string{"sealed", "vague", "no_todo_markers", "tests_skipped"} {
			if !blocks(r, id) {
				t.Fatalf("%s does not block under:\n%s", id, child)
			}
		}
	})
}

func TestALockLetsAChildBeStricter(t *testing.T) {
	parents := policy.Parents{Remote: neighbours{"org/a": "{locked: [spec], self_approval: true}"}}
	child := "{extends: org/a, waivers: false, self_approval: false, execute: {unevaluated: fail}}"
	p, err := parents.Load(change.MemoryTree{policy.DefaultFile: child}, "")
	if err != nil || p.AllowsWaivers() || p.SelfApproval || p.Execute.Unevaluated != guardrail.FailUnevaluated || p.Listing().Notes != nil {
		t.Errorf("got %+v, %v", p, err)
	}
}

// Each layer sets and locks at random. Whatever blocks under one of them alone, and is locked there, must block under all.
func TestEveryLayersLockIsAFloor(t *testing.T) {
	ids := []string{"sealed", "tests_skipped", "out_of_scope_present", "owned"}
	const spec = "# A\n\n## Acceptance criteria\n\n- It adds.\n\n## Tested via\n\nUnit tests.\n"
	base := change.MemoryTree{"a.test.js": "\nit('adds', () => {});\n", "specs/1.md": spec, "specs/2.md": spec, "specs/3.md": spec}
	edits := change.MemoryTree{"a.test.js": "\nxit('adds', () => {});\n", "sealed/a": "a\n", "specs/4.md": spec + "\nMore.\n"}
	proptest.Check(t, func(t *rapid.T) {
		pick := func(choices ...string) string { return rapid.SampledFrom(choices).Draw(t, "choice") }
		draw := func(extends string) string {
			level := func() string { return pick("off", "warning", "error") }
			return strings.Join([]string{
				"extends: [" + extends + "]",
				pick("", "rules: {tests_skipped: "+level()+"}", "rules: {out_of_scope_present: "+level()+"}",
					"rules: {integrity: "+level()+", spec: "+level()+"}"),
				"spec: {custom: [{id: owned, section: Owner, severity: " + pick("warning", "error") + "}]}",
				"execute: {guardrails: [{id: sealed, forbid: {paths: [sealed/]}, severity: " + level() + "}]}\n",
			}, "\n")
		}
		locked := "locked: [" + strings.Join(ids, ", ") + "]"
		remote := neighbours{"org/a": draw("") + locked, "org/b": draw(pick("", "org/a")) + locked}
		child, imposed := draw(pick("org/a, org/b", "org/b, org/a"))+pick("", locked), pick("", "org/a", "org/b")
		all := judgeUnder(t, remote, imposed, child, base, edits)
		for _, name := range []string{"org/a", "org/b"} {
			alone := judgeUnder(t, remote, "", "extends: "+name, base, edits)
			for _, id := range ids {
				if blocks(alone, id) && !blocks(all, id) {
					t.Fatalf("%s blocks under %s, but not under:\n%s\nwith %q", id, name, child, remote)
				}
			}
		}
	})
}

func blocks(r *report.Report, id string) bool {
	return slices.ContainsFunc(r.Results, func(r report.Result) bool { return r.Rule == id && r.Fails() })
}

// judgeUnder judges edits to base, whose policy is own unless that is empty.
func judgeUnder(t rapid.TB, remote neighbours, imposed, own string, base, edits change.MemoryTree) *report.Report {
	t.Helper()
	before := change.MemoryTree{}
	if maps.Copy(before, base); own != "" {
		before[policy.DefaultFile] = own
	}
	after := maps.Clone(before)
	maps.Copy(after, edits)
	parents := policy.Parents{Remote: remote}
	if err := parents.Impose(imposed); err != nil {
		t.Fatal(err)
	}
	c := changetest.New(before, after)
	r, err := engine.Check(c, c.Base, "", engine.Options{Parents: parents})
	if err != nil {
		t.Fatal(err)
	}
	return r
}

func TestEditsToALayeredPolicy(t *testing.T) {
	const (
		scripted   = "{locked: [s], execute: {guardrails: [{id: s, script: s.star}]}}"
		custom     = "spec: {custom: [{id: owned, section: Owner, severity: %s}]}"
		turningOff = "\nexecute: {guardrails: [{id: sealed, severity: off}]}"
	)
	remote := neighbours{
		"org/a": sealing, "org/s": scripted, "org/team": "extends: org/s",
		"org/s/s.star": "def check(change):\n  return []\n", "org/s/s.star@v3": "def check(c):\n  return []\n",
		"org/custom": "locked: [owned]\n" + fmt.Sprintf(custom, "warning"),
		"org/vague":  "execute: {unevaluated: fail, guardrails: [{id: vague, description: Be tasteful.}]}",
	}
	for _, test := range []struct{ name, imposed, before, after, failed string }{
		{"a new tag with the same script", "", "extends: org/s@v1", "extends: org/s@v2", ""},
		{"a new tag with another script", "", "extends: org/s@v1", "extends: org/s@v3", "policy_loosened"},
		{"one parent at two refs", "org/s", "version: 1", "extends: [org/s@v1, org/team]", ""},
		{"a new tag over an ignored line", "", "extends: org/a@v1" + turningOff, "extends: org/a@v2" + turningOff, "policy_locked"},
		{"raising a custom rule", "", "extends: org/custom", "extends: org/custom\n" + fmt.Sprintf(custom, "error"), ""},
		{"altering a custom rule", "", "extends: org/custom", "{extends: org/custom, spec: {custom: [{id: owned, section: B}]}}", "policy_valid"},
		{"the parent tightens itself", "org/a", sealing, strings.Replace(sealing, "[sealed/]", "[sealed/, more/]", 1), ""},
		{"the parent loosens itself", "org/a", sealing, strings.Replace(sealing, "[sealed/]", "[less/]", 1), "policy_loosened"},
		{"a first policy gives a check", "org/vague", "", "execute: {guardrails: [{id: vague, forbid: {paths: [none/]}}]}", "vague"},
	} {
		var failed []string
		for _, r := range judgeUnder(t, remote, test.imposed, test.before, nil, change.MemoryTree{policy.DefaultFile: test.after}).Results {
			if r.Status != report.Passed {
				failed = append(failed, r.Rule)
			}
		}
		if strings.Join(failed, " ") != test.failed {
			t.Errorf("%s: %q did not pass, want %q", test.name, failed, test.failed)
		}
	}
}

func TestAParentThatIsGoneCanBeDroppedWithoutWaivers(t *testing.T) {
	remote := neighbours{"org/a": "waivers: false\nexecute: {guardrails: [{id: sealed, forbid: {paths: [sealed/]}}]}"}
	edits := change.MemoryTree{policy.DefaultFile: "extends: org/a", "sealed/a": "a\n"}
	r := judgeUnder(t, remote, "", "extends: [org/a, org/gone]", nil, edits)
	waivable := slices.DeleteFunc(slices.Clone(r.Results), func(r report.Result) bool { return !r.Waivable() })
	if !blocks(r, "sealed") || len(waivable) != 1 || !strings.Contains(waivable[0].Reason, "org/gone") {
		t.Errorf("got %+v", r.Results)
	}
}

func TestImposedParentsMayNotDisputeALock(t *testing.T) {
	other := strings.Replace(sealing, "[sealed/]", "[other/]", 1)
	parents := policy.Parents{Remote: neighbours{"org/a": "extends: [org/b, org/c]", "org/b": sealing, "org/c": other}}
	if err := parents.Impose("org/a"); err != nil {
		t.Fatal(err)
	}
	if _, err := parents.Load(change.MemoryTree{}, ""); err == nil || !strings.Contains(err.Error(), "in different ways") {
		t.Errorf("got %v", err)
	}
}
