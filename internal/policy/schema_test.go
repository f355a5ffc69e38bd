package policy_test

import (
	"encoding"
	"maps"
	"reflect"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/santhosh-tekuri/jsonschema/v6"
	"go.yaml.in/yaml/v3"

	"github.com/gatepost-action/gatepost/internal/format/data"
	"github.com/gatepost-action/gatepost/internal/gate/spec"
	"github.com/gatepost-action/gatepost/internal/policy"
	"github.com/gatepost-action/gatepost/internal/report"
)

func compileSchema(t *testing.T) *jsonschema.Schema {
	t.Helper()
	schema, err := jsonschema.NewCompiler().Compile("../../schemas/gatepost.schema.json")
	if err != nil {
		t.Fatal(err)
	}
	return schema
}

func TestSchemaMatchesTheCode(t *testing.T) {
	schema := compileSchema(t)
	matchSchema(t, "policy", schema, reflect.TypeFor[policy.Policy]())
	matchKeys(t, "rules", schema.Properties["rules"], report.IDs(policy.BuiltinRules()))
	var dialects []string
	for _, name := range schema.Properties["spec"].Properties["dialect"].Enum.Values {
		dialects = append(dialects, name.(string))
	}
	if want := spec.DialectNames(); !slices.Equal(dialects, want) {
		t.Errorf("the schema's dialects are %v, want %v", dialects, want)
	}
}

func matchSchema(t *testing.T, at string, schema *jsonschema.Schema, typ reflect.Type) {
	switch {
	case schema.Ref != nil:
		matchSchema(t, at, schema.Ref, typ)
	case reflect.PointerTo(typ).Implements(reflect.TypeFor[encoding.TextUnmarshaler]()): // written as one value
	case typ.Kind() == reflect.Pointer:
		matchSchema(t, at, schema, typ.Elem())
	case typ.Kind() == reflect.Slice:
		if len(schema.AnyOf) != 2 {
			t.Fatalf("%s must take a lone value or a list", at)
		}
		matchSchema(t, at, schema.AnyOf[0], typ.Elem())
		matchSchema(t, at+"[]", schema.AnyOf[1].Items2020, typ.Elem())
	case typ.Kind() == reflect.Struct:
		keys, fields := data.Fields(typ)
		matchKeys(t, at, schema, keys)
		for key, property := range schema.Properties {
			if property.Description == "" {
				t.Errorf("%s.%s has no description", at, key)
			}
			matchSchema(t, at+"."+key, property, fields[key].Type)
		}
	}
}

func matchKeys(t *testing.T, at string, schema *jsonschema.Schema, want []string) {
	if diff := cmp.Diff(slices.Sorted(slices.Values(want)), slices.Sorted(maps.Keys(schema.Properties))); diff != "" {
		t.Fatalf("%s (-code +schema):\n%s", at, diff)
	}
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
		everySetting:                 true,
		"":                           true,
		"execute:\n  guardrails:":    true,
		"version: 2":                 false,
		"spec: {path: a}":            false,
		"rules: {no_such_rule: off}": false,
		"rules: {step_names: loud}":  false,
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
