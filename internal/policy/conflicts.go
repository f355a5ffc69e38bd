package policy

import (
	"fmt"
	"slices"

	"github.com/gatepost-action/gatepost/internal/report"
	"github.com/gatepost-action/gatepost/internal/rule"
)

// checkLocks fails if two unrelated parents from other repositories, both imposed or both not, lock one thing in different
// ways. If the earlier one won, a child could escape a lock by listing a parent of its own making first.
func (a *ancestry) checkLocks(imposed bool) {
	locks := slices.DeleteFunc(locksAmong(a.layers), func(k lock) bool { return k.imposed != imposed || k.at.isLocal() })
	for i, k := range locks {
		for _, earlier := range locks[:i] {
			if what := k.disputed(earlier); what != "" && !slices.Contains(k.ancestors, earlier.layer) {
				cause := fmt.Sprintf("it and %s lock %s in different ways; extend only one of them, or make them agree",
					report.Code(earlier.at.String()), report.Code(what))
				a.failed = append(a.failed, &ParentError{k.at, cause})
				return
			}
		}
	}
}

// disputed returns the name of a gate or a guardrail that both locks hold and that they set differently, or "". Severities
// are no dispute, as the higher one applies.
func (k lock) disputed(other lock) string {
	for _, r := range k.base.builtIn() {
		if k.covers(r.ID, r.Gate) && other.holdsPartOf(r.Gate) && !sameSettings(r.Gate, k.base, other.base) {
			return string(r.Gate)
		}
	}
	for list := range guardrailKeys {
		for _, a := range k.base.guardrailLists()[list] {
			for _, b := range other.base.guardrailLists()[list] {
				bothHold := a.ID == b.ID && k.covers(idOf(a), report.GuardrailGate) && other.covers(idOf(b), report.GuardrailGate)
				if bothHold && !a.Empty() && !b.Empty() && !sameRule(a, b) {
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
