package docs

import (
	"testing"

	"github.com/santhosh-tekuri/jsonschema/v6"
	"go.yaml.in/yaml/v3"

	"github.com/gatepost-action/gatepost/internal/policy"
)

func compileSchema(t *testing.T) *jsonschema.Schema {
	t.Helper()
	schema, err := jsonschema.NewCompiler().Compile(schemaFile)
	if err != nil {
		t.Fatal(err)
	}
	return schema
}

const everySetting = `
version: 1
rules: {sections_filled: error, step_names: off}
spec:
  paths: [features/]
  except: features/old/
  dialect: plain
  only_new: false
  external_paths: [tools/]
  headings: {acceptance_criteria_present: Done when, out_of_scope_present: [Later], tested_via_present: Proof}
  custom:
    - {id: owner, must_match: Owner, severity: warning, hint: Name one.}
    - {id: risks, section: Risks}
    - {id: scripted, script: rules/spec.star}
execute:
  unevaluated: fail
  guardrails:
    - id: sealed
      description: Generated code is left alone.
      forbid: {paths: gen/, except: [gen/README], status: modified, adds: x, when: {paths: src/}}
      unless: [{label: regenerate, author: [robot]}, {head_branch: 'gen/*', only_paths: gen/}]
      examples:
        - {pass: {path: src/a.go, additions: 2}, description: Tidy, labels: chore}
        - fail: [{path: gen/a.go, status: modified, before: a, after: x}]
    - {id: tested, require: {when: {paths: src/}, then: {paths: test/}, above: {lines: 20}}}
    - {id: small, limit: {lines: 500, per_file: true}}
    - {id: deps, dependencies: {manifests: go.mod, allow: [left-pad], approval: waiver}}
    - {id: titled, text: {in: title, must_not_match: WIP}}
plan:
  guardrails: {id: planned, script: rules/plan.star}
completion: {dir: work/completions, require: builder}
steps: {paths: [bots/]}
waivers: false
self_approval: true
`

func TestSchemaAgreesWithTheParser(t *testing.T) {
	schema := compileSchema(t)
	for text, valid := range map[string]bool{
		everySetting:                        true,
		"":                                  true,
		"execute:\n  guardrails:":           true,
		"rules: {spec: warning}":            true,
		"rules: {evaluation: off}":          false,
		"spec: {headings: {step_names: a}}": false,
		"execute: {guardrails: {severity: error}}": false,
		"version: 2":                                      false,
		"spec: {path: a}":                                 false,
		"rules: {no_such_rule: off}":                      false,
		"rules: {step_names: loud}":                       false,
		"plan: {guardrails: {id: a, limit: {files: -1}}}": false,
	} {
		var document any
		if err := yaml.Unmarshal([]byte(text), &document); err != nil {
			t.Fatal(err)
		}
		_, parseErr := policy.Parse(policy.DefaultFile, []byte(text))
		if err := schema.Validate(document); (err == nil) != valid || (parseErr == nil) != valid {
			t.Errorf("%s\nwant valid: %v\nschema: %v\nparser: %v", text, valid, err, parseErr)
		}
	}
}
