package policy

import (
	"fmt"
	"reflect"
	"slices"

	"github.com/gatepost-action/gatepost/internal/report"
	"github.com/gatepost-action/gatepost/internal/rule"
)

// lockConflict returns an error if two unrelated parents from other repositories lock one thing in different ways. If the
// earlier one won, a child could escape a lock by listing a parent of its own making first.
func lockConflict(layers []*layer) *ParentError {
	var locks []lock
	for _, l := range layers {
		if len(l.Locked) == 0 || l.imposed || l.at.isLocal() {
			continue
		}
		k := lock{layer: l, base: flatten(l.family())}
		for _, earlier := range locks {
			if slices.Contains(l.ancestors, earlier.layer) {
				continue
			}
			if what := k.disputed(earlier); what != "" {
				return &ParentError{l.at, fmt.Sprintf("it and %s lock %s in different ways; extend only one of them, or make them agree",
					report.Code(earlier.at.String()), report.Code(what))}
			}
		}
		locks = append(locks, k)
	}
	return nil
}

// disputed returns the name of a rule, gate or guardrail that both locks hold and that they set differently, or "".
func (k lock) disputed(other lock) string {
	for _, r := range k.base.builtIn() {
		if !k.covers(r.ID, r.Gate) {
			continue
		}
		if other.covers(r.ID, r.Gate) && k.base.levelOf(r) != other.base.levelOf(r) {
			return r.ID
		}
		own, ok := k.base.settings()[string(r.Gate)]
		if ok && other.holdsPartOf(r.Gate) && !reflect.DeepEqual(own.Interface(), other.base.settings()[string(r.Gate)].Interface()) {
			return string(r.Gate)
		}
	}
	for list := range guardrailKeys {
		for _, a := range k.base.guardrailLists()[list] {
			for _, b := range other.base.guardrailLists()[list] {
				bothHold := a.ID == b.ID && k.covers(idOf(a), report.GuardrailGate) && other.covers(idOf(b), report.GuardrailGate)
				if bothHold && (a.Setting() != b.Setting() || !sameRule(a, b)) {
					return idOf(a)
				}
			}
		}
	}
	return ""
}

// holdsPartOf reports whether the lock covers a rule of the gate, and so the gate's settings.
func (k lock) holdsPartOf(gate report.Gate) bool {
	return slices.ContainsFunc(k.base.builtIn(), func(r rule.Info) bool { return r.Gate == gate && k.covers(r.ID, gate) })
}
