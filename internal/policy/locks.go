package policy

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/gatepost-action/gatepost/internal/catalog"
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
	family := flatten(l.family())
	family.dropAmendments() // a layer cannot lock a check that it does not know
	for _, s := range family.Settings() {
		known = append(known, s.ID)
	}
	for _, name := range l.Locked {
		if !slices.Contains(known, name) {
			return &Error{l.at.String(), l.places["locked"].line, fmt.Sprintf(
				"%q is locked, but is not a rule, a gate, or a guardrail of this file or its parents; correct it, or remove it", name)}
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

// locksAmong returns the locks of the layers. Where two lock the same thing, it has the higher of their severities, and
// all else from the first: an imposed layer comes before the rest, another repository's before a local one, and a parent
// before its child.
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
		Message: fmt.Sprintf("this is ignored, as %s locks %s", report.Code(k.at.atAnyRef()), report.Code(what)),
		Hint:    "remove it, or ask the owners of that policy; only the severity of what is locked can be raised",
	}
	if !slices.ContainsFunc(p.ignored, func(old report.Finding) bool { return old.Path == f.Path && old.Line == f.Line }) {
		p.ignored = append(p.ignored, f)
	}
}
