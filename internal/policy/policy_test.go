package policy_test

import (
	"strings"
	"testing"

	"github.com/gatepost-action/gatepost/internal/change"
	"github.com/gatepost-action/gatepost/internal/policy"
	"github.com/gatepost-action/gatepost/internal/report"
	"github.com/gatepost-action/gatepost/internal/rule"
)

// item returns a policy whose one guardrail has these keys, from line 4.
func item(keys ...string) string {
	return "execute:\n  guardrails:\n    - id: a\n      " + strings.Join(keys, "\n      ") + "\n"
}

func TestParseRefuses(t *testing.T) {
	for _, tc := range []struct{ text, want string }{
		{item("forbidd: {paths: [x]}"), `p.yml:4: unknown key "forbidd" in guardrail "a"; did you mean "forbid"?`},
		{item("forbid: {Paths: [x]}"), `p.yml:4: unknown key "Paths" in "forbid"; did you mean "paths"?`},
		{item("forbid:"), `p.yml:4: "forbid" has no value`},
		{item("forbid: vendor/"), `p.yml:4: "forbid" must hold "key: value" pairs`},
		{item("forbid: {paths: []}"), `p.yml:4: "forbid": "paths" is empty`},
		{item("forbid:", "  paths:", "    - a", "    - 'b['"), `p.yml:7: pattern "b[" is malformed`},
		{item("forbid:", "  paths: *.md"), `p.yml:5: not valid YAML`},
		{item("forbid:", "  paths:", "    - !a"), `p.yml:6: an item of "paths" starts with !`},
		{item("forbid: {paths: ['{n}.go']}"), `captures only in "require"`},
		{item("forbid: {status: removed}"), `p.yml:4: an item of "status" cannot be "removed"`},
		{item("limit: {lines: -1}"), `p.yml:4: "lines" must be a whole number`},
		{item("limit: {paths: a}"), `no size is given`},
		{item("limit: {files: 1, per_file: true}"), `remove it or "per_file"`},
		{item("require: {when: {paths: a}}"), `"then" is missing`},
		{item("require: {when: {paths: a}, then: {paths: '{n}'}}"), `"then" uses {n}`},
		{item("dependencies: {manifests: mix.exs}"), `"mix.exs" cannot be read`},
		{item("unless: {label: ok, approved_by: []}"), `p.yml:4: an item of "unless": "approved_by" names nobody`},
		{item("severity: fatal"), `p.yml:4: "severity" cannot be "fatal"`},
		{item("severity: error"), `p.yml:3: guardrail "a" says nothing`},
		{item("description: x", "description: y"), `p.yml:5: key "description" is already set on line 4`},
		{item("description: x") + "    - {id: a, description: y}\n", `p.yml:5: duplicate id "a", first used on line 3`},
		{"execute: {guardrails: [{description: x}]}", `"id" is missing`},
		{"execute: {guardrails: [{id: a b, description: x}]}", `"a b" is not an id`},
		{"rules:\n  no_todo_marker: off\n", `p.yml:2: "no_todo_marker" is not a built-in rule or a gate; did you mean "no_todo_markers"?`},
		{"rules: {no_todo_markers: false}", `use error, warning or off`},
		{"rules:\n  spec:\u00a0off\n", `p.yml:2: "rules" must hold "key: value" pairs (the line has a non-breaking space`},
		{"version: 2", `upgrade it`},
		{"version: 1\n---\nrules: {}\n", `p.yml:2: a second document`},
		{item("description: x", "forbid: {paths: [a/}"), `p.yml:5: not valid YAML`},
		{item("description: x", "severity: error") + "   forbid: {}\n", `p.yml:6: not valid YAML`},
		{item("require: {then: [tests/]}"), `pairs, such as "paths: …"`},
		{
			item("examples: [&e {pass: [&f {path: a}" + strings.Repeat(", *f", 999) + "]}" + strings.Repeat(", *e", 999) + "]"),
			"use fewer aliases",
		},
		{"- a", `the file must hold`},
	} {
		if _, err := policy.Load(change.MemoryTree{"p.yml": tc.text}, "p.yml"); err == nil || !strings.Contains(err.Error(), tc.want) {
			t.Errorf("%s\n got %v\nwant %s", tc.text, err, tc.want)
		}
	}
}

func TestParseAccepts(t *testing.T) {
	for _, text := range []string{"", "# nothing yet\n", "---\nspec:\nexecute:\n  guardrails:\n---\n"} {
		if _, err := policy.Parse("p.yml", []byte(text)); err != nil {
			t.Errorf("%q: %v", text, err)
		}
	}
	p, err := policy.Parse("p.yml", []byte("\xef\xbb\xbf"+strings.ReplaceAll(`rules: {no_todo_markers: Warning}
execute:
  guardrails:
    - &first {id: a, severity: warning, forbid: {paths: vendor/}}
    - {<<: *first, id: b}
`, "\n", "\r\n")))
	if err != nil {
		t.Fatal(err)
	}
	b := p.Execute.Guardrails[1]
	if b.ID != "b" || b.Line != 5 || b.Level() != report.Warning || !b.Forbid.Paths.Match("vendor/x") {
		t.Errorf("merged guardrail: %+v", b)
	}
	if got, _ := p.Levels().Of(rule.Info{ID: "no_todo_markers", Default: report.Error}); got != report.Warning {
		t.Errorf("level %q, want warning", got)
	}
}
