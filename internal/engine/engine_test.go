package engine_test

import (
	"errors"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/gatepost-action/gatepost/internal/change"
	"github.com/gatepost-action/gatepost/internal/engine"
	"github.com/gatepost-action/gatepost/internal/policy"
	"github.com/gatepost-action/gatepost/internal/render"
	"github.com/gatepost-action/gatepost/internal/report"
	"github.com/gatepost-action/gatepost/internal/testutil/changetest"
)

type files = map[string]string

const (
	own  = policy.DefaultFile
	sdlc = ".sdlc/config.json"
)

func rails(items string) string { return "execute: {guardrails: [" + items + "]}\n" }

var frozen = rails("{id: frozen, forbid: {paths: vendor/}}")

// edit returns the change that makes edits to base, where "" deletes a file.
func edit(base, edits files) *change.Change {
	after := files{}
	maps.Copy(after, base)
	maps.Copy(after, edits)
	maps.DeleteFunc(after, func(_, content string) bool { return content == "" })
	c := changetest.New(base, after)
	c.Author, c.Head = "author", "head"
	return c
}

func judge(t *testing.T, c *change.Change, waivers change.Conversation) *report.Report {
	t.Helper()
	c.Conversation = waivers
	r, err := engine.Check(c, c.Base, "", engine.Options{})
	if err != nil {
		t.Fatal(err)
	}
	return r
}

func failures(r *report.Report) string {
	var rules []string
	for _, result := range r.Results {
		if result.Status == report.Failed || result.Status == report.Errored {
			rules = append(rules, result.Rule)
		}
	}
	return strings.Join(rules, " ")
}

func TestPolicyChanges(t *testing.T) {
	const (
		prose  = `{"execute": {"guardrails": [{"id": "frozen", "description": "Never edit vendor/."}]}}`
		fails  = "def check(c):\n  return ['no']"
		passes = "def check(c):\n  return []"
	)
	const workflow = ".github/workflows/a.yml"
	lowered, moved := rails("{id: frozen, severity: warning}"), rails("{id: frozen, forbid: {paths: x}}")
	scripted := rails("{id: s, script: s.star}")
	for name, tc := range map[string]struct {
		base, edits files
		want        string
	}{
		"deleted":             {files{own: frozen}, files{own: "", "vendor/a": "a"}, "policy_loosened frozen"},
		"broken":              {files{own: frozen}, files{own: "a: ["}, "policy_valid"},
		"misnamed":            {nil, files{".github/gatepost.yaml": frozen}, "policy_valid"},
		"shadowed":            {files{sdlc: prose}, files{".sdlc-v2/config.toml": "#", "vendor/a": "a"}, "policy_loosened frozen"},
		"overridden":          {files{sdlc: prose}, files{own: lowered, "vendor/a": "a"}, "policy_loosened frozen"},
		"behind a link":       {files{own: changetest.Link("../p.yml"), "p.yml": frozen}, files{"p.yml": "version: 1"}, "policy_loosened"},
		"adopted":             {nil, files{own: frozen + "rules: {policy_loosened: off}", "vendor/a": "a"}, "policy_loosened frozen"},
		"adopted, no scripts": {nil, files{own: scripted, "s.star": fails}, ""},
		"repaired":            {files{own: "a: ["}, files{own: frozen, "vendor/a": "a"}, "frozen"},
		"repaired over sdlc":  {files{own: "a: [", sdlc: prose}, files{own: moved, "vendor/a": "a"}, "frozen"},
		"a script edited":     {files{own: scripted, "s.star": fails}, files{"s.star": passes}, "policy_loosened s"},
		"a script broken":     {files{own: scripted, "s.star": passes}, files{"s.star": "def"}, "policy_valid policy_loosened"},
		"a script repaired":   {files{own: scripted, "s.star": "def"}, files{"s.star": fails}, "policy_loosened"},
		"our workflow":        {files{workflow: "- uses: x/gatepost@v1"}, files{workflow: ""}, "policy_loosened"},
		"another workflow":    {files{workflow: "- uses: x/y # not gatepost"}, files{workflow: ""}, ""},
	} {
		if got := failures(judge(t, edit(tc.base, tc.edits), nil)); got != tc.want {
			t.Errorf("%s: %q failed, want %q", name, got, tc.want)
		}
	}
	c := edit(files{own: "a: ["}, files{"x": "x"})
	if _, err := engine.Check(c, c.Base, "", engine.Options{}); err == nil {
		t.Error("a broken policy that stays broken gave a report")
	}
}

func TestWhatLoosens(t *testing.T) {
	requires := func(paths string) string {
		return rails("{id: a, require: {when: {paths: a}, then: {paths: " + paths + "}}}")
	}
	for _, tc := range []struct{ from, to, want string }{
		{frozen, rails("{id: frozen, description: New words., forbid: {paths: [vendor/, lib/]}}, {id: b, forbid: {paths: b}}"), ""},
		{frozen, rails("{id: frozen, forbid: {paths: vendor/, except: a}}"), "alters the guardrail `frozen`"},
		{frozen, rails("{id: frozen, forbid: {paths: vendor/}, unless: {label: x}}"), "adds an exemption"},
		{frozen, rails("{id: frozen, description: Be careful.}"), "nothing to decide it"},
		{rails("{id: a, limit: {lines: 90}}"), rails("{id: a, limit: {lines: 80, files: 9}}"), ""},
		{rails("{id: a, limit: {lines: 90}}"), rails("{id: a, limit: {lines: 91}}"), "alters"},
		{requires("[b, c]"), requires("b"), ""},
		{requires("b"), requires("[b, c]"), "alters"},
		{"version: 1", "rules: {sections_filled: error}\nwaivers: false\nspec: {only_new: false}", ""},
		{"rules: {no_todo_markers: error}", "version: 1", ""},
		{"rules: {tested_via_present: error}", "version: 1", "demands `tested_via_present` only where the repository already keeps to it"},
		{"version: 1", "rules: {no_todo_markers: warning}", "makes `no_todo_markers` a warning"},
		{"version: 1", "self_approval: true", "lets authors"},
		{"version: 1", "spec: {except: a}", "`spec.except`"},
		{"spec: {custom: {id: c, must_match: a}}", "spec: {custom: {id: c, must_match: b}}", "changes what the spec rule `c` asks"},
	} {
		r := judge(t, edit(files{own: tc.from}, files{own: tc.to}), nil)
		var messages []string
		for _, f := range r.Results[1].Findings {
			messages = append(messages, f.Message)
		}
		got := strings.Join(messages, "\n")
		if !strings.Contains(got, tc.want) || (got == "") != (tc.want == "") {
			t.Errorf("%s to %s: got %q, want %q", tc.from, tc.to, got, tc.want)
		}
	}
}

func TestThePolicyIsJudgedAsMerged(t *testing.T) {
	const origin = "# one\n# two\n# three\n"
	for _, tc := range []struct{ tip, head, want string }{
		{origin + frozen, "version: 1\n" + origin, ""},
		{origin + frozen, frozen + origin, "policy_valid"},
	} {
		c := edit(files{own: origin}, files{own: tc.head})
		c.Base = changetest.Tree{own: tc.tip}
		if got := failures(judge(t, c, nil)); got != tc.want {
			t.Errorf("%q failed, want %q", got, tc.want)
		}
	}
	c := edit(files{own: origin}, files{own: "version: 1\n" + origin})
	c.Base = changetest.Tree{own: origin + "typo: 1\n"}
	if _, err := engine.Check(c, c.Base, "", engine.Options{}); err == nil {
		t.Error("a change that predates a fault passed for its repair")
	}
}

type conversation []change.Comment

func (c conversation) Comments() ([]change.Comment, error) { return c, nil }

func (conversation) CanWrite(login string) (bool, error) {
	if login == "unknown" {
		return true, errors.New("rate limited")
	}
	return login != "visitor", nil
}

func TestWaivers(t *testing.T) {
	base, edits := files{own: frozen}, files{"vendor/a": "a"}
	// Posted waivers quote this, so it may never change.
	const command = "/gatepost waive frozen@407e1dda30d65d0044119a732616b66e upstream fix"
	for _, tc := range []struct {
		comment change.Comment
		policy  string
		refusal string // or "-" for none and no waiver
	}{
		{change.Comment{Login: "owner", Body: "Fine.\r\n" + command + "\r\n"}, "", ""},
		{change.Comment{Login: "Author", Body: command}, "self_approval: true", ""},
		{change.Comment{Login: "Author", Body: command}, "", "other than the author"},
		{change.Comment{Login: "asker", Body: command}, "", "who asked for"},
		{change.Comment{Login: "visitor", Body: command}, "", "needs write access"},
		{change.Comment{Login: "unknown", Body: command}, "", "rate limited"},
		{change.Comment{Login: "owner", Body: command, Edited: true}, "", "was edited"},
		{change.Comment{Login: "ci[bot]", Body: command, Bot: true}, "", "only a person"},
		{change.Comment{Login: "owner", Body: strings.TrimSuffix(command, "upstream fix")}, "", "no reason"},
		{change.Comment{Login: "owner", Body: "/gatepost waive frozen@0 why"}, "", "not the present one"},
		{change.Comment{Login: "owner", Body: "> Shall we say\n" + command}, "", "-"},
		{change.Comment{Login: "owner", Body: command}, "waivers: false", "-"},
		{change.Comment{Login: "owner", Body: "> " + command + "\n\n```\n" + command + "\n```\n<!--\n" + command + "\n-->"}, "", "-"},
	} {
		base[own] = frozen + tc.policy
		r := judge(t, edit(base, edits), conversation{tc.comment})
		notes := strings.Join(r.Notes, " ")
		waived := r.Verdict == report.Pass && r.Results[0].WaivedBy == tc.comment.Login
		if waived != (tc.refusal == "") || !strings.Contains(notes+"-", tc.refusal) {
			t.Errorf("%+v: %s with %q, want %q; %s", tc.comment, r.Verdict, notes, tc.refusal, r.Results[0].Fingerprint)
		}
	}
}

func TestFingerprintFollowsWhatIsAtFault(t *testing.T) {
	for _, tc := range []struct {
		check    string
		edits    files // on top of vendor/a and vendor/b
		survives bool
	}{
		{"forbid: {paths: vendor/}", files{"other": "x"}, true},
		{"forbid: {paths: vendor/}", files{"vendor/b": "x"}, false},
		{"forbid: {paths: vendor/}", files{"vendor/c": "x"}, false},
		{"require: {when: {paths: vendor/}, then: {paths: t}}", files{"other": "x"}, true},
		{"require: {when: {paths: vendor/}, then: {paths: t}}", files{"vendor/b": "x"}, false},
		{"limit: {paths: vendor/, files: 1}", files{"vendor/b": "x"}, false},
		{"text: {must_match: x}", files{"other": "x"}, false},
	} {
		var prints []string
		for i, more := range []files{nil, tc.edits} {
			edits := files{"vendor/a": "a", "vendor/b": "b"}
			maps.Copy(edits, more)
			c := edit(files{own: rails("{id: g, " + tc.check + "}")}, edits)
			c.Describe(new(""), nil)
			c.Head += strings.Repeat("+", i)
			prints = append(prints, judge(t, c, nil).Results[0].Fingerprint)
		}
		if slices.Contains(prints, "") || (prints[0] == prints[1]) != tc.survives {
			t.Errorf("%s after %v: %q", tc.check, tc.edits, prints)
		}
	}
}

func TestAWarningThatBlocksCanBeWaived(t *testing.T) {
	c := edit(files{own: rails("{id: w, severity: warning, forbid: {}}")}, files{"a": "a"})
	o := engine.Options{WarningsBlock: true}
	first, _ := engine.Check(c, c.Base, "", o)
	c.Conversation = conversation{{Login: "owner", Body: "/gatepost waive w@" + first.Results[0].Fingerprint + " fine"}}
	if second, _ := engine.Check(c, c.Base, "", o); second.Results[0].Status != report.Waived {
		t.Errorf("%+v", second)
	}
}

// A policy saved as Windows-1252 loads, and no rule passes on a pattern that lost a letter.
func TestGarbledPatternsAreNotEvaluated(t *testing.T) {
	const script = "def check(c):\n  return ['no'] if c.exists('caf\xe9/a') else []"
	for name, text := range map[string]string{
		"a path":          rails("{id: g, forbid: {paths: caf\xe9/}}"),
		"an expression":   rails("{id: g, forbid: {adds: caf\xe9}}"),
		"a description":   rails("{id: g, description: Never edit caf\xe9/.}"),
		"an exemption":    rails("{id: g, forbid: {}, unless: {only_paths: caf\xe9/}}"),
		"a fourth name":   rails("{id: g, dependencies: {manifests: [a/, b/, c/, caf\xe9/]}}"),
		"a label":         rails("{id: g, forbid: {}, unless: {label: caf\xe9}}"),
		"a range":         rails("{id: g, forbid: {adds: '[\xc0-\\x{17F}]'}}"),
		"a script":        rails("{id: g, script: s.star}"),
		"a spec's script": "spec: {custom: {id: g, script: s.star}}",
		"a rule on text":  "spec: {custom: {id: g, must_not_match: caf\xe9}}",
	} {
		results := judge(t, edit(files{own: text, "s.star": script}, files{"café/a": "café", "specs/a.md": "café"}), nil).Results
		got := results[slices.IndexFunc(results, func(r report.Result) bool { return r.Rule == "g" })]
		if got.Status != report.NotEvaluated || !strings.Contains(got.Reason, "as UTF-8") {
			t.Errorf("%s: %+v", name, got)
		}
	}
	if r := judge(t, edit(files{own: "spec: {paths: caf\xe9/}"}, files{"café/a.md": "a"}), nil); len(r.Notes) != 1 {
		t.Errorf("a garbled spec.paths gives the notes %q", r.Notes)
	}
	if r := judge(t, edit(files{own: rails("{id: s\xe9, forbid: {}}")}, files{"a": "a"}), nil); failures(r) != "s\ufffd" {
		t.Errorf("a garbled id gives %+v", r)
	}
	if r := judge(t, edit(files{own: "# caf\xe9\n" + frozen}, files{"vendor/a": "a"}), nil); failures(r) != "frozen" || r.Notes != nil {
		t.Errorf("a garbled comment gives %+v", r)
	}
}

func (conversation) IsAuthor(login string) (bool, error) {
	return strings.EqualFold(login, "author") || login == "asker", nil
}

func TestAWaiverEndsWhenTheOffenceGrows(t *testing.T) {
	base := files{own: rails("{id: g, require: {when: {paths: src/}, then: [{paths: schema/}, {paths: docs/}]}}")}
	waived := judge(t, edit(base, files{"src/a": "a", "schema/a": "a"}), nil).Results[0]
	waiver := conversation{{Login: "owner", Body: "/gatepost waive g@" + waived.Fingerprint + " agreed"}}
	for name, edits := range map[string]files{"grown": {"src/a": "a"}, "swapped": {"src/a": "a", "docs/a": "a"}} {
		if r := judge(t, edit(base, edits), waiver); r.Verdict != report.Fail {
			t.Errorf("%s: got %+v", name, r.Results[0])
		}
	}
}

func TestAWarningThatBlocksIsShownAsBlocking(t *testing.T) {
	c := edit(files{own: rails("{id: w, severity: warning, forbid: {}, unless: {label: ok}}")}, files{"a": "a"})
	for _, blocks := range []bool{false, true} {
		r, err := engine.Check(c, c.Base, "", engine.Options{WarningsBlock: blocks})
		if err != nil || r.Verdict != report.Pass {
			t.Fatalf("got %+v, %v", r, err)
		}
		comment := render.Markdown(r, render.MarkdownOptions{})
		for _, sign := range []string{"❌ Failed: 1 warning", "Must be fixed", "get the label `ok`", "`fail-on` is `warning`"} {
			if strings.Contains(comment, sign) != blocks {
				t.Errorf("want %q only if warnings block, which is %t:\n%s", sign, blocks, comment)
			}
		}
	}
}
