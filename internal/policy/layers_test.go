package policy_test

import (
	"errors"
	"fmt"
	"io/fs"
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

// neighbours maps the name of a repository to its policy.
type neighbours map[string]string

func (n neighbours) ReadFile(repository, _, path string, _ int64) ([]byte, bool, error) {
	if content, ok := n[repository]; ok && path == policy.DefaultFile {
		return []byte(content), false, nil
	}
	return nil, false, fs.ErrNotExist
}

func TestABadParentIsAnErrorThatNamesIt(t *testing.T) {
	deep := neighbours{"org/a": "extends: org/n0"}
	for i := range 6 {
		deep[fmt.Sprint("org/n", i)] = fmt.Sprint("extends: org/n", i+1)
	}
	for want, remote := range map[string]neighbours{
		"does not exist": {},
		"is empty":       {"org/a": "\n"},
		"different ways": {"org/a": "extends: [org/b, org/c]", "org/b": "{locked: [spec], rules: {spec: off}}", "org/c": "locked: [spec]"},
		"cycle":          {"org/a": "extends: org/b", "org/b": "extends: ORG/a"},
		"gatepost.yml:2": {"org/a": "version: 1\nwaiver: false"},
		"is locked, but": {"org/a": "locked: [nothing]"},
		"its script":     {"org/a": "execute: {guardrails: [{id: s, script: s.star}]}"},
		"5 levels":       deep,
	} {
		files := map[string]string{policy.DefaultFile: "extends: org/a"}
		c := changetest.New(files, files)
		_, _, err := policy.Parents{Remote: remote}.Resolve(c, c.Base, "")
		if !errors.As(err, new(*policy.ParentError)) || !strings.Contains(err.Error(), want) || !strings.Contains(err.Error(), "org/") {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestNobodyApprovesTheirOwnWayPastAnUnreadableParent(t *testing.T) {
	c := changetest.New(
		change.MemoryTree{policy.DefaultFile: "extends: org/a\nself_approval: true"}, change.MemoryTree{policy.DefaultFile: "version: 1"})
	if p, _, err := (policy.Parents{Remote: neighbours{}}).Resolve(c, c.Base, ""); err != nil || p.SelfApproval {
		t.Errorf("got %+v, %v; want a policy without self-approval", p, err)
	}
}

func TestANameCannotBeAnOptionOrLeaveItsRepository(t *testing.T) {
	for _, name := range []string{
		"org", "-o/a", "org/-a", "org/a@-x", "org/a@", "org/..", "org/./x", "../a", "./../a", "./", "/etc/a", "org/a/../b", "org/a@x:y",
		"org/a@../b", "org/a?x", "org/a@x y", "https://example.com/a",
	} {
		if err := new(policy.Parents).Impose(name); err == nil {
			t.Errorf("%q was accepted", name)
		}
	}
}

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
			if !slices.ContainsFunc(r.Results, func(r report.Result) bool { return r.Rule == id && r.Fails() }) {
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
