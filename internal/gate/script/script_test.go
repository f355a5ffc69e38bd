package script_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/gatepost-action/gatepost/internal/change"
	"github.com/gatepost-action/gatepost/internal/gate/script"
	"github.com/gatepost-action/gatepost/internal/report"
	"github.com/gatepost-action/gatepost/internal/rule"
	"github.com/gatepost-action/gatepost/internal/testutil/changetest"
)

var head = change.MemoryTree{"docs/a.md": "hello", "huge": strings.Repeat("x", 2*change.MiB+1)}

func checkSpec(source string) ([]report.Finding, error) {
	p, err := script.Load(change.MemoryTree{"r.star": source}, "r.star")
	if err != nil {
		return nil, err
	}
	return p.Spec("s.md", "# Login", head)
}

func returning(expression string) string { return "def check(x):\n  return " + expression }

func TestSpec(t *testing.T) {
	for expression, want := range map[string][]report.Finding{
		"[]":                   nil,
		"(x.path, x.text)":     {{Path: "s.md", Message: "s.md"}, {Path: "s.md", Message: "# Login"}},
		"['']":                 {{Path: "s.md", Message: "the script gave no message"}},
		"[read('/docs/a.md')]": {{Path: "s.md", Message: "hello"}},
		"[p for p in ['docs', 'nowhere', '../docs'] if x.exists(p)]": {{Path: "s.md", Message: "docs"}},
		"[finding('m', path='p', line=3, hint='h')]":                 {{Path: "p", Line: 3, Message: "m", Hint: "h"}},
	} {
		got, err := checkSpec(returning(expression))
		if diff := cmp.Diff(want, got); diff != "" || err != nil {
			t.Errorf("%s: %v\n%s", expression, err, diff)
		}
	}
}

func TestBrokenScripts(t *testing.T) {
	for _, tc := range []struct{ source, want string }{
		{"x = 1", "r.star:1: it defines no function `check`"},
		{returning("[]") + "\ncheck = 1", "r.star:1: it defines no function `check`"},
		{returning(")"), "r.star:2: unexpected ')'"},
		{returning("time"), "r.star:2: undefined: time"},
		{returning("1 // 0"), "r.star:2: floored division by zero"},
		{returning("x.pth"), "r.star:2: spec has no .pth field or method (did you mean .path?)"},
		{returning("None"), "r.star:1: `check` returned NoneType"},
		{returning("[x]"), "r.star:1: `check` returned a list that holds spec"},
		{returning("[finding('m', line=-1)]"), "r.star:2: finding: line is -1"},
		{returning("[read('docs')]"), "r.star:2: read: docs is not a file"},
		{"exists('a')\n" + returning("[]"), "r.star:1: exists works only inside check"},
		{"seen = []\n" + returning("seen.append(1)"), "r.star:3: append: cannot append to frozen list"},
		{"def check(x): return [i for i in range(1 << 30) if i < 0]", "r.star:1: it ran past its budget of 10 million steps"},
	} {
		_, err := checkSpec(tc.source)
		if !errors.As(err, new(*rule.BrokenError)) || !strings.HasPrefix(err.Error(), tc.want) {
			t.Errorf("%q: got %v, want %s", tc.source, err, tc.want)
		}
	}
}

func TestAFailedReadIsNotTheScriptsFault(t *testing.T) {
	if _, err := checkSpec(returning("[read('huge')]")); !errors.As(err, new(*change.TooLargeError)) {
		t.Errorf("got %v", err)
	}
}

func TestChange(t *testing.T) {
	c := changetest.New(map[string]string{"a": "1\n", "old": "x"}, map[string]string{"a": "2\n3\n", "new": "x"})
	c.Texts = map[change.TextKind]string{change.TitleText: "Fix"}
	for expression, want := range map[string]string{
		"[(f.path, f.old_path, f.status) for f in x.files]": `[("a", "", "modified"), ("new", "old", "renamed")]`,
		"[(f.additions, f.deletions) for f in x.files]":     "[(2, 1), (0, 0)]",
		"[x.title, x.labels, x.read('new')]":                `["Fix", ["big"], "x"]`,
		"x.body":                                            "unavailable: this run has no body",
	} {
		p, err := script.Load(change.MemoryTree{"r.star": returning("[str(" + expression + ")]")}, "r.star")
		if err != nil {
			t.Fatal(err)
		}
		findings, err := p.Change(c, func() ([]string, error) { return []string{"big"}, nil })
		got := fmt.Sprint(err)
		if errors.As(err, new(change.UnavailableError)) {
			got = "unavailable: " + got
		} else if len(findings) == 1 {
			got = findings[0].Message
		}
		if got != want {
			t.Errorf("%s: got %s, want %s", expression, got, want)
		}
	}
}

func TestCompileRunsNothing(t *testing.T) {
	tree := change.MemoryTree{"r.star": "fail('ran')\n" + returning("[]")}
	if err := script.Compile(tree, "r.star"); err != nil {
		t.Error(err)
	}
	if err := script.Compile(tree, "absent.star"); fmt.Sprint(err) != "there is no script at `absent.star`" {
		t.Errorf("got %v", err)
	}
}

func TestPath(t *testing.T) {
	for text, want := range map[string]script.Path{"./a//r.star": "a/r.star", "../r.star": "", "/r.star": "", "": ""} {
		var got script.Path
		if err := got.UnmarshalText([]byte(text)); got != want || (err != nil) != (want == "") {
			t.Errorf("%q: got %q, %v", text, got, err)
		}
	}
}

func TestAScriptMayMakeGarbageButNotHoardMemory(t *testing.T) {
	const loop = "def check(x):\n  kept = []\n  for i in range(1500):\n    kept%s['x' * 1000000]\n  return []"
	if _, err := checkSpec(fmt.Sprintf(loop, " = ")); err != nil {
		t.Error(err)
	}
	if _, err := checkSpec(fmt.Sprintf(loop, " += ")); !strings.Contains(fmt.Sprint(err), "256 MiB of memory") {
		t.Errorf("got %v", err)
	}
}
