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
func lockConflict(locks []lock) *ParentError {
	locks = slices.DeleteFunc(locks, func(k lock) bool { return k.imposed || k.at.isLocal() })
	for i, k := range locks {
		for _, earlier := range locks[:i] {
			if what := k.disputed(earlier); what != "" && !slices.Contains(k.ancestors, earlier.layer) {
				return &ParentError{k.at, fmt.Sprintf("it and %s lock %s in different ways; extend only one of them, or make them agree",
					report.Code(earlier.at.String()), report.Code(what))}
			}
		}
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
