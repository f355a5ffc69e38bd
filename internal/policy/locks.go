package policy

import (
	"cmp"
	"fmt"
	"reflect"
	"slices"

	"github.com/gatepost-action/gatepost/internal/catalog"
	"github.com/gatepost-action/gatepost/internal/gate/guardrail"
	"github.com/gatepost-action/gatepost/internal/gate/spec"
	"github.com/gatepost-action/gatepost/internal/report"
	"github.com/gatepost-action/gatepost/internal/rule"
)

// validateLocks refuses a lock on nothing, as a misspelled one would hold nothing.
func (l *layer) validateLocks() error {
	if l.Locked == nil {
		return nil
	}
	known := catalog.Names()
	for _, s := range flatten(l.family()).Settings() {
		known = append(known, s.ID)
	}
	for _, name := range l.Locked {
		if !slices.Contains(known, name) {
			return &Error{l.at.String(), l.places["locked"].line, fmt.Sprintf(
				"%q is locked, but is not a guardrail, a rule or a gate; `gatepost policy show` lists them", name)}
		}
	}
	return nil
}

// builtIn returns the rules whose level the key "rules" decides: the catalog's, and the custom rules for specs.
func (p *Policy) builtIn() []rule.Info {
	rules := slices.DeleteFunc(catalog.Rules(), func(r rule.Info) bool { return r.Fixed })
	names := catalog.Names()
	for _, c := range p.Spec.Custom {
		if !slices.Contains(names, c.ID) { // or its level would be taken for that of its namesake
			rules = append(rules, spec.CustomRuleInfo(c.ID, cmp.Or(c.Severity, report.Error)))
		}
	}
	return rules
}

// A lock is what one layer holds against the others.
type lock struct {
	*layer
	base  *Policy  // the layer with its ancestors
	bound []*layer // every other layer
}

func (k lock) covers(id string, gate report.Gate) bool {
	return slices.Contains(k.Locked, id) || slices.Contains(k.Locked, string(gate))
}

// locksAmong returns the locks of the layers. Where two lock the same thing, the first holds it: an imposed layer comes
// before the rest, another repository's before a local one, and a parent before its child.
func locksAmong(layers []*layer) (locks []lock) {
	rank := func(l *layer) int { return slices.Index([]bool{l.imposed, !l.at.isLocal(), true}, true) }
	for _, l := range slices.SortedStableFunc(slices.Values(layers), func(a, b *layer) int { return rank(a) - rank(b) }) {
		if len(l.Locked) > 0 {
			bound := slices.DeleteFunc(slices.Clone(layers), func(other *layer) bool { return slices.Contains(l.family(), other) })
			locks = append(locks, lock{l, flatten(l.family()), bound})
		}
	}
	return locks
}

// applyLocks takes back what layers changed of anything locked.
func (p *Policy) applyLocks(locks []lock) {
	p.held = map[string]bool{}
	for _, k := range locks {
		p.holdRules(k)
		p.holdGuardrails(k)
		p.holdExemptions(k)
	}
}

// claim reports whether key was free, and marks it as held.
func (p *Policy) claim(key string) bool {
	free := !p.held[key]
	p.held[key] = true
	return free
}

// ignore records a line that has no effect, unless it has been recorded.
func (p *Policy) ignore(at place, what string, k lock) {
	f := report.Finding{
		Path: at.file, Line: at.line,
		Message: fmt.Sprintf("this is ignored, as %s locks %s", report.Code(k.at.String()), report.Code(what)),
		Hint:    "remove it, or ask the owners of that policy; only the severity of what is locked can be raised",
	}
	if !slices.ContainsFunc(p.ignored, func(old report.Finding) bool { return old.Path == f.Path && old.Line == f.Line }) {
		p.ignored = append(p.ignored, f)
	}
}

func strictness(level rule.Level) int { return -slices.Index(level.Choices(), string(level)) }

func (p *Policy) levelOf(r rule.Info) rule.Level {
	if severity, on := p.Levels().Of(r); on {
		return rule.Level(severity)
	}
	return rule.Off
}

func (p *Policy) placeOf(r rule.Info) place {
	return cmp.Or(p.places[rulesPrefix+r.ID], p.places[rulesPrefix+string(r.Gate)])
}

func (p *Policy) holdRules(k lock) {
	for _, r := range k.base.builtIn() {
		if !k.covers(r.ID, r.Gate) || !p.claim(rulesPrefix+r.ID) {
			continue
		}
		p.holdSettings(string(r.Gate), k)
		lowers := func(q *Policy) bool { return strictness(q.levelOf(r)) < strictness(k.base.levelOf(r)) }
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

func (p *Policy) holdSettings(gate string, k lock) {
	base, ok := k.base.settings()[gate]
	if !ok || !p.claim(gate) {
		return
	}
	p.settings()[gate].Set(base)
	for _, l := range k.bound {
		if own := l.settings()[gate]; !own.IsZero() && !reflect.DeepEqual(own.Interface(), base.Interface()) {
			p.ignore(l.places[gate], gate, k)
		}
	}
}

func (p *Policy) holdGuardrails(k lock) {
	for list, key := range guardrailKeys {
		for _, base := range k.base.guardrailLists()[list] {
			if !k.covers(idOf(base), report.GuardrailGate) || !p.claim(key+"."+idOf(base)) {
				continue
			}
			same := func(g guardrail.Guardrail) bool { return g.ID == base.ID }
			held := base
			for _, l := range k.bound {
				if i := slices.IndexFunc(l.guardrailLists()[list], same); i >= 0 {
					own := l.guardrailLists()[list][i]
					if own.Severity != "" && strictness(own.Severity) > strictness(held.Setting()) {
						held.Severity = own.Severity
					}
					if merged := own.Over(base); strictness(merged.Setting()) < strictness(base.Setting()) || !sameRule(merged, base) {
						p.ignore(place{own.File, own.Line}, idOf(base), k)
					}
				}
			}
			all := p.guardrailLists()[list]
			all[slices.IndexFunc(all, same)] = held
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
