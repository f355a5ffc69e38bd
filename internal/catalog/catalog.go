// Package catalog lists the gates, and through them every built-in rule.
package catalog

import (
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/gatepost-action/gatepost/internal/gate"
	"github.com/gatepost-action/gatepost/internal/gate/agentrun"
	"github.com/gatepost-action/gatepost/internal/gate/completion"
	"github.com/gatepost-action/gatepost/internal/gate/integrity"
	"github.com/gatepost-action/gatepost/internal/gate/spec"
	"github.com/gatepost-action/gatepost/internal/gate/steps"
	"github.com/gatepost-action/gatepost/internal/gate/wave"
	"github.com/gatepost-action/gatepost/internal/rule"
	"github.com/gatepost-action/gatepost/internal/spelling"
)

// Gates has a field for each gate, in the order of the report. The tag is the key of its settings in the policy, or "-"
// if it has none. Adding a field is all that it takes to add a gate.
type Gates struct {
	Spec       spec.Gate       `yaml:"spec"`    // The spec gate.
	Execute    Guardrails      `yaml:"execute"` // Guardrails on the diff.
	Plan       PlanGuardrails  `yaml:"plan"`    // Guardrails on a plan.
	Integrity  integrity.Gate  `yaml:"-"`
	Completion completion.Gate `yaml:"completion"` // The completion gate.
	Steps      steps.Gate      `yaml:"steps"`      // The steps gate.
}

// All returns the fields as a list.
func (g Gates) All() (all []gate.Gate) {
	for _, field := range reflect.ValueOf(g).Fields() {
		all = append(all, field.Interface().(gate.Gate))
	}
	return all
}

// Rules describes every built-in rule: those of the gates, and those that only one command runs.
func Rules() []rule.Info {
	var rules []rule.Info
	for _, g := range (Gates{}).All() {
		rules = append(rules, g.Rules()...)
	}
	rules = slices.Concat(rules, wave.Rules(), agentrun.Rules(), []rule.Info{PolicyValid, PolicyLoosened, PolicyLocked, Evaluation})
	firstOfGate := func(r rule.Info) int {
		return slices.IndexFunc(rules, func(other rule.Info) bool { return other.Gate == r.Gate })
	}
	return slices.SortedStableFunc(slices.Values(rules), func(a, b rule.Info) int { return firstOfGate(a) - firstOfGate(b) })
}

// Names returns the names of the gates and the ids of their rules.
func Names() (names []string) {
	for _, r := range Rules() {
		if !slices.Contains(names, string(r.Gate)) {
			names = append(names, string(r.Gate))
		}
		names = append(names, r.ID)
	}
	return names
}

// UnknownName returns the error for a name that is not among [Names].
func UnknownName(name string) error {
	remedy := "`gatepost rules` lists them"
	nearest, ok := spelling.Nearest(name, Names())
	if longer := slices.DeleteFunc(Names(), func(known string) bool { return !strings.HasPrefix(known, name) }); len(longer) == 1 {
		nearest, ok = longer[0], true
	}
	if ok {
		remedy = fmt.Sprintf("did you mean %q?", nearest)
	}
	return fmt.Errorf("%q is not a built-in rule or a gate; %s", name, remedy)
}
