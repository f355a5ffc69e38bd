package policy_test

import (
	"fmt"
	"reflect"
	"strings"
	"testing"

	"github.com/gatepost-action/gatepost/internal/policy"
)

type enum interface{ Choices() []string }

// enumsIn adds to found the enums that a setting of type t can hold.
func enumsIn(t reflect.Type, found map[string]enum) {
	switch t.Kind() {
	case reflect.Map:
		enumsIn(t.Key(), found)
		enumsIn(t.Elem(), found)
	case reflect.Pointer, reflect.Slice:
		enumsIn(t.Elem(), found)
	case reflect.Struct:
		for field := range t.Fields() {
			if tag := field.Tag.Get("yaml"); tag != "" && tag != "-" {
				enumsIn(field.Type, found)
			}
		}
	default:
		if e, ok := reflect.TypeAssert[enum](reflect.Zero(t)); ok {
			found[t.Name()] = e
		}
	}
}

func TestEveryEnumAcceptsCapitals(t *testing.T) {
	templates := map[string]string{
		"Level":       "rules: {no_todo_markers: %s}",
		"DialectName": "spec: {dialect: %s}",
		"sectionRule": "spec: {headings: {%s: [Ziele]}}",
		"Unevaluated": "execute: {unevaluated: %s}",
		"Severity":    "spec: {custom: [{id: a, must_match: x, severity: %s}]}",
		"Region":      item("forbid: {adds: x, in: %s}"),
		"Scope":       item("dependencies: {scope: %s}"),
		"Status":      item("forbid: {status: %s}"),
		"Approval":    item("dependencies: {approval: %s}"),
		"TextSource":  item("text: {in: %s, must_not_match: x}"),
		"Role":        "completion: {require: [%s]}",
	}
	enums := map[string]enum{}
	enumsIn(reflect.TypeFor[policy.Policy](), enums)
	choices := map[string][]string{"Role": {"builder", "inspector", "reviewer", "fixer"}}
	for name, e := range enums {
		choices[name] = e.Choices()
	}
	if len(choices) != len(templates) {
		t.Fatalf("the policy has the enums %q; give each one template", choices)
	}
	for name, values := range choices {
		for _, value := range values {
			want, err := policy.Parse("p.yml", fmt.Appendf(nil, templates[name], value))
			if err != nil {
				t.Fatalf("%s %s: %v", name, value, err)
			}
			for _, spelled := range []string{strings.ToUpper(value[:1]) + value[1:], strings.ToUpper(value)} {
				if got, err := policy.Parse("p.yml", fmt.Appendf(nil, templates[name], spelled)); err != nil || !reflect.DeepEqual(got, want) {
					t.Errorf("%s %s is not read as %s: %v", name, spelled, value, err)
				}
			}
		}
	}
}
