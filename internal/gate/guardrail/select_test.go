package guardrail_test

import (
	"fmt"
	"reflect"
	"strings"
	"testing"

	"github.com/gatepost-action/gatepost/internal/report"
	"github.com/gatepost-action/gatepost/internal/testutil/changetest"
)

func TestSelectingByContent(t *testing.T) {
	type tree = map[string]string
	const removes, inCode, guard = `paths: src/, removes: 'guard\('`, `adds: 'eval\(', in: code`, "guard()\n"
	var rows, reversed strings.Builder
	for i := range 12_000 {
		fmt.Fprintln(&rows, i)
		fmt.Fprintln(&reversed, 11_999-i)
	}
	for name, tt := range map[string]struct {
		selector      string
		before, after tree
		want          string
	}{
		"adds":             {"adds: TODO", tree{"a": "TODO\n", "gone": "TODO: go\n"}, tree{"a": "TODO\nx\n", "b": "b\nTODO\n"}, "b:2"},
		"removes":          {removes, tree{"src/a": "a\n" + guard + "b\n"}, tree{"src/a": "a\nb\n"}, "src/a:0"},
		"reshuffled":       {removes, tree{"src/a": guard + rows.String()}, tree{"src/a": reversed.String()}, "src/a:0"},
		"deleted":          {removes, tree{"src/a": guard, "src/b": "b\n"}, tree{}, "src/a:0"},
		"indented":         {removes, tree{"src/a": guard}, tree{"src/a": "  " + guard}, ""},
		"to another file":  {removes, tree{"src/a": guard + "a\n"}, tree{"src/a": "a\n", "src/b": guard}, ""},
		"out of the paths": {removes, tree{"src/a": guard + "a\n"}, tree{"src/a": "a\n", "old/b": guard}, "src/a:0"},
		"the file leaves":  {removes, tree{"src/a": guard}, tree{"old/a": guard}, "old/a:0"},
		"the file moves":   {removes, tree{"src/a": guard}, tree{"src/b": guard}, ""},
		"one of two": {
			removes, tree{"src/a": guard + "a\n", "src/b": guard + "b\n"}, tree{"src/a": "a\n", "src/b": " " + guard + "b\n"}, "src/a:0",
		},
		"commented out": {
			removes + ", in: code", tree{"src/a.go": guard, "src/b.go": "// guard()\n"},
			tree{"src/a.go": "/*\n\t" + guard + "*/\n", "src/b.go": "b\n"}, "src/a.go:0",
		},
		"contains": {"contains: '^made$'", tree{"a": "made\n", "gone": "made\nx\n"}, tree{"a": "\ufeffmade\r\nmore\r\n", "b": "b\n"}, "a:0"},
		"lacks":    {"lacks: MIT", tree{"gone": "x\n"}, tree{"a": "MIT\n", "b": "b\n", "c.png": "\x00\x01\x02", "empty": ""}, "b:0 empty:0"},
		"in code": {inCode, nil, tree{
			"a.js": "// eval(a)\n'eval(b)'\n/*\neval(c)\n*/ eval(d)\n", "b.md": "eval(a)\n", "c.lua": "-- eval(a)\n",
		}, "a.js:5 c.lua:1"},
		"joined in a new file":    {inCode, tree{}, tree{"a.js": "eval/* why */(a)\n"}, "a.js:1"},
		"joined by a comment":     {inCode, tree{"a.js": "a\n"}, tree{"a.js": "a\neval/* why */(a)\n"}, "a.js:2"},
		"a lone CR":               {inCode, nil, tree{"a.py": "# a\rb\nx = 1\neval(x)\n"}, "a.py:3"},
		"before a comment":        {`adds: 'except:$', in: code`, nil, tree{"a.py": "except:  # why\n"}, "a.py:1"},
		"a comment opens":         {removes + ", in: code", tree{"src/a.go": guard}, tree{"src/a.go": "/*\n" + guard + "*/\n"}, "src/a.go:0"},
		"a comment goes":          {inCode, tree{"a.js": "/*\neval(a)\n*/\neval(b)\n"}, tree{"a.js": "eval(a)\neval(b)\n"}, "a.js:1"},
		"a comment is added":      {removes + ", in: code", tree{"src/a.go": guard}, tree{"src/a.go": "/* Why. */\nguard() // why\n"}, ""},
		"it becomes source":       {inCode, tree{"a.txt": "eval(a)\n"}, tree{"a.js": "eval(a)\n"}, "a.js:1"},
		"it ceases to be source":  {removes + ", in: code", tree{"src/a.go": guard}, tree{"src/a.bak": guard}, "src/a.bak:0"},
		"a large video":           {"lacks: MIT", nil, tree{"a.mp4": strings.Repeat("\x00", 17<<20)}, ""},
		"a string is not nothing": {`adds: 'f\(\s*\)', in: code`, nil, tree{"a.py": "f('x') # f()\nf()\n"}, "a.py:2"},
	} {
		r := newChecker(t, "guardrails: [{id: g, forbid: {"+tt.selector+"}}]").Change(changetest.New(tt.before, tt.after))[0]
		var got []string
		for _, f := range r.Findings {
			got = append(got, fmt.Sprint(f.Path, ":", f.Line))
		}
		if strings.Join(got, " ") != tt.want || r.Reason != "" {
			t.Errorf("%s: got %v (%s), want %q", name, got, r.Reason, tt.want)
		}
	}
}

func TestRulesThatShareAFileAreJudgedAsIfAlone(t *testing.T) {
	type tree = map[string]string
	const moved = "eval(a)\nguard()\nmore()\n"
	c := changetest.New(tree{"old/a.js": moved, "src/b.js": "/*\neval(b)\n*/\nguard()\n"}, tree{"src/a.js": moved, "src/b.js": "eval(b)\n"})
	var guardrails []string
	for _, paths := range []string{"/", "old/", "src/"} {
		for _, lines := range []string{"adds: eval", "removes: guard", "adds: absent"} {
			guardrails = append(guardrails, fmt.Sprintf("{id: g%d, forbid: {paths: %s, %s, in: code}}", len(guardrails), paths, lines))
		}
	}
	k := newChecker(t, "guardrails: ["+strings.Join(guardrails, ", ")+"]")
	k.Guardrails = k.Prepared()
	for i, got := range k.Change(c) {
		if want := judge(t, "guardrails: ["+guardrails[i]+"]", c); !reflect.DeepEqual(got, want) {
			t.Errorf("%s: got %+v, want %+v", guardrails[i], got, want)
		}
	}
}

func TestTheContentOfPlannedFilesIsNotJudged(t *testing.T) {
	c := changetest.New(nil, map[string]string{"a": ""})
	c.Predicted = true
	if r := newChecker(t, "guardrails: [{id: g, forbid: {lacks: MIT}}]").Change(c)[0]; r.Status != report.NotEvaluated {
		t.Errorf("got %+v", r)
	}
}

func TestHintSourceAndTitle(t *testing.T) {
	k := newChecker(t, "guardrails: [{id: g, forbid: {}, hint: Ask first., source: 'AGENTS.md:3', unless: {title: ^Revert}}]")
	for description, want := range map[string]report.Status{"Revert it": report.Waived, "Bump\nRevert if need be": report.Failed} {
		c := changetest.New(nil, map[string]string{"a": ""})
		c.Describe(&description, nil)
		if r := k.Change(c)[0]; r.Status != want || r.Source != "AGENTS.md:3" || want == report.Failed && r.Findings[0].Hint != "Ask first." {
			t.Errorf("%q: got %+v", description, r)
		}
	}
}
