package policy

import (
	"cmp"
	"reflect"
	"slices"

	"github.com/gatepost-action/gatepost/internal/gate/guardrail"
	"github.com/gatepost-action/gatepost/internal/gate/spec"
	"github.com/gatepost-action/gatepost/internal/report"
	"github.com/gatepost-action/gatepost/internal/rule"
)

func strictness(level rule.Level) int { return -slices.Index(level.Choices(), string(level)) }

// strictnessOf ranks an error that the policy sets above one by default, which follows the house and excuses unread files.
func (p *Policy) strictnessOf(r rule.Info) int {
	if p.levelOf(r) == rule.Level(report.Error) && p.Levels().Sets(r) {
		return strictness(p.levelOf(r)) + 1
	}
	return strictness(p.levelOf(r))
}

func (p *Policy) levelOf(r rule.Info) rule.Level {
	if severity, on := p.Levels().Of(r); on {
		return rule.Level(severity)
	}
	return rule.Off
}

func (p *Policy) placeOf(r rule.Info) place {
	return cmp.Or(p.places[rulesPrefix+r.ID], p.places[rulesPrefix+string(r.Gate)])
}

// holdRules keeps each locked rule at the lock's level or above, under the lock's settings for its gate.
func (p *Policy) holdRules(k lock) {
	for _, r := range k.base.builtIn() {
		if !k.covers(r.ID, r.Gate) {
			continue
		}
		p.claim(rulesPrefix + r.ID)
		p.holdSettings(r.Gate, k)
		lowers := func(q *Policy) bool { return q.strictnessOf(r) < k.base.strictnessOf(r) }
		for _, l := range k.bound {
			if l.Levels().Sets(r) && lowers(l.Policy) {
				p.ignore(l.placeOf(r), r.ID, k)
			}
		}
		if !lowers(p) {
			continue
		}
		p.spreadGate(r.Gate)
		delete(p.Rules, rulesKey(r.ID))
		if p.places[rulesPrefix+r.ID] = k.base.placeOf(r); k.base.Levels().Sets(r) {
			p.Rules[rulesKey(r.ID)] = k.base.levelOf(r)
		}
	}
}

// spreadGate replaces a gate's level by one for each of its rules, so that a single rule can go back to its default.
func (p *Policy) spreadGate(gate report.Gate) {
	for _, r := range p.builtIn() {
		if r.Gate == gate && p.Levels().Sets(r) {
			p.Rules[rulesKey(r.ID)], p.places[rulesPrefix+r.ID] = p.levelOf(r), p.placeOf(r)
		}
	}
	delete(p.Rules, rulesKey(gate))
	delete(p.places, rulesPrefix+string(gate))
}

func (p *Policy) holdSettings(gate report.Gate, k lock) {
	merged := p.Spec.Custom
	if base, ok := k.base.settings()[string(gate)]; ok && p.claim(string(gate)) {
		p.settings()[string(gate)].Set(base)
		for _, l := range k.bound {
			if !sameSettings(gate, flatten(append(k.family(), l)), k.base) {
				p.ignore(l.places[string(gate)], string(gate), k)
			}
		}
	}
	if gate == spec.Name {
		p.holdCustomSeverities(merged, k)
	}
}

// holdCustomSeverities gives each custom spec rule the higher of its severities in the lock and among the merged rules.
func (p *Policy) holdCustomSeverities(merged []spec.Custom, k lock) {
	has := func(rules []spec.Custom, id string, severity report.Severity) bool {
		return slices.ContainsFunc(rules, func(c spec.Custom) bool { return c.ID == id && cmp.Or(c.Severity, report.Error) == severity })
	}
	p.Spec.Custom = slices.Clone(p.Spec.Custom)
	for i, c := range p.Spec.Custom {
		isHeld := has(k.base.Spec.Custom, c.ID, report.Error)
		if isHeld || has(merged, c.ID, report.Error) {
			p.Spec.Custom[i].Severity = report.Error
		}
		for _, l := range k.bound {
			if isHeld && has(l.Spec.Custom, c.ID, report.Warning) {
				p.ignore(l.places[string(spec.Name)], c.ID, k)
			}
		}
	}
}

// sameSettings reports whether two policies set up a gate alike, but for the severities and lines of custom rules.
func sameSettings(gate report.Gate, a, b *Policy) bool {
	plain := func(p *Policy) reflect.Value {
		q := &Policy{Gates: p.Gates}
		q.Spec.Custom = nil
		for _, c := range p.Spec.Custom {
			c.Severity = ""
			c.SetLine(0)
			q.Spec.Custom = append(q.Spec.Custom, c)
		}
		return q.settings()[string(gate)]
	}
	first := plain(a)
	return !first.IsValid() || reflect.DeepEqual(first.Interface(), plain(b).Interface()) // some gates have no settings
}

// holdGuardrails keeps each locked guardrail as the lock has it, at that severity or above.
func (p *Policy) holdGuardrails(k lock) {
	for list, key := range guardrailKeys {
		for _, base := range k.base.guardrailLists()[list] {
			if !k.covers(idOf(base), report.GuardrailGate) {
				continue
			}
			same := func(g guardrail.Guardrail) bool { return g.ID == base.ID }
			lowers := func(g guardrail.Guardrail) bool { return strictness(g.Setting()) < strictness(base.Setting()) }
			isFirst := !base.Empty() && p.claim(key+"."+idOf(base)) // an amendment has only a severity to hold
			for _, l := range k.bound {
				if i := slices.IndexFunc(l.guardrailLists()[list], same); i >= 0 {
					if own := l.guardrailLists()[list][i].Over(base); lowers(own) || isFirst && !sameRule(own, base) {
						p.ignore(place{own.File, own.Line}, idOf(base), k)
					}
				}
			}
			merged := &p.guardrailLists()[list][slices.IndexFunc(p.guardrailLists()[list], same)]
			severity := merged.Severity
			if lowers(*merged) {
				severity = base.Severity
			}
			if isFirst {
				*merged = base
			}
			merged.Severity = severity
		}
	}
}

// sameRule reports whether two guardrails differ in nothing but severity.
func sameRule(a, b guardrail.Guardrail) bool {
	a.Severity = b.Severity
	first, firstErr := Items([]guardrail.Guardrail{a}, "")
	second, secondErr := Items([]guardrail.Guardrail{b}, "")
	return first == second && cmp.Or(firstErr, secondErr) == nil
}

// holdExemptions keeps the settings that could open any lock at least as strict as the locking layer has them.
func (p *Policy) holdExemptions(k lock) {
	hold := func(key string, isStrict func(*Policy) bool) bool {
		for _, l := range k.bound {
			if isStrict(k.base) && l.sets(key) && !isStrict(l.Policy) {
				p.ignore(l.places[key], key, k)
			}
		}
		return isStrict(k.base)
	}
	if hold(unevaluatedKey, func(q *Policy) bool { return q.Execute.Unevaluated == guardrail.FailUnevaluated }) {
		p.Execute.Unevaluated = guardrail.FailUnevaluated
	}
	if hold(selfApprovalKey, func(q *Policy) bool { return !q.SelfApproval }) {
		p.SelfApproval = false
	}
	if hold(waiversKey, func(q *Policy) bool { return !q.AllowsWaivers() }) {
		p.Waivers = new(false)
	}
}
