package policy

import (
	"cmp"
	"maps"
	"reflect"
	"slices"

	"go.yaml.in/yaml/v3"

	"github.com/gatepost-action/gatepost/internal/gate/guardrail"
	"github.com/gatepost-action/gatepost/internal/gate/spec"
	"github.com/gatepost-action/gatepost/internal/rule"
)

// flatten merges layers, the last on top, without regard to locks. Guardrails that are off stay in the lists.
func flatten(layers []*layer) *Policy {
	p := &Policy{Rules: map[rulesKey]rule.Level{}, places: map[string]place{}}
	for _, l := range layers {
		maps.Copy(p.Rules, l.Rules)
		maps.Copy(p.places, l.places)
		custom := overlay(p.Spec.Custom, l.Spec.Custom, func(c spec.Custom) string { return c.ID },
			func(own, _ spec.Custom) spec.Custom { return own })
		for name, settings := range p.settings() {
			mergeFields(settings, l.settings()[name])
		}
		p.Spec.Custom = custom
		p.Execute.Guardrails = overlay(p.Execute.Guardrails, l.Execute.Guardrails, idOf, guardrail.Guardrail.Over)
		p.Plan.Guardrails = overlay(p.Plan.Guardrails, l.Plan.Guardrails, idOf, guardrail.Guardrail.Over)
		p.Execute.Unevaluated = cmp.Or(l.Execute.Unevaluated, p.Execute.Unevaluated)
		p.Waivers = cmp.Or(l.Waivers, p.Waivers)
		if l.sets(selfApprovalKey) {
			p.SelfApproval = l.SelfApproval
		}
	}
	return p
}

func idOf(g guardrail.Guardrail) string { return string(g.ID) }

// overlay merges each of ours into the item of theirs that has its id, or else appends it.
func overlay[T any](theirs, ours []T, id func(T) string, over func(own, base T) T) []T {
	all := slices.Clone(theirs)
	for _, own := range ours {
		if i := slices.IndexFunc(theirs, func(t T) bool { return id(t) == id(own) }); i >= 0 {
			all[i] = over(own, theirs[i])
		} else {
			all = append(all, own)
		}
	}
	return all
}

// settings returns the settings of each gate of built-in rules, by its name, which is also its key.
func (p *Policy) settings() map[string]reflect.Value {
	all := map[string]reflect.Value{}
	for field, value := range reflect.ValueOf(&p.Gates).Elem().Fields() {
		if key := field.Tag.Get("yaml"); key != "-" && !slices.Contains(guardrailKeys, key) {
			all[key] = value
		}
	}
	return all
}

// mergeFields copies the fields that from sets. A map is merged by key, and a list replaced.
func mergeFields(into, from reflect.Value) {
	for i := range into.NumField() {
		switch old, value := into.Field(i), from.Field(i); {
		case value.IsZero() || !old.CanSet():
		case value.Kind() == reflect.Map:
			if old.IsNil() {
				old.Set(reflect.MakeMap(old.Type()))
			}
			for key, item := range value.Seq2() {
				old.SetMapIndex(key, item)
			}
		default:
			old.Set(value)
		}
	}
}

// The keys of a policy that are looked up by name.
const (
	extendsKey      = "extends"
	waiversKey      = "waivers"
	selfApprovalKey = "self_approval"
	unevaluatedKey  = "execute.unevaluated"
	rulesPrefix     = "rules."
	customKey       = "spec.custom"
)

// guardrailKeys are the keys of [Policy.guardrailLists].
var guardrailKeys = []string{"execute", "plan"}

// A place is a line of a layer.
type place struct {
	file string
	line int
}

func (p *Policy) sets(key string) bool { return p.places[key] != place{} }

// placesIn returns where a valid policy sets each key of its first two levels, as in "rules.spec".
func placesIn(file, content string) map[string]place {
	places := map[string]place{}
	var top map[string]yaml.Node
	_ = yaml.Unmarshal([]byte(content), &top) // an empty policy has no keys
	for key, node := range top {
		var inner map[string]yaml.Node
		if node.ShortTag() != "!!null" {
			places[key] = place{file, node.Line}
		}
		_ = node.Decode(&inner) // nor has a value that is no mapping
		for name, value := range inner {
			places[key+"."+name] = place{file, value.Line}
		}
	}
	return places
}
