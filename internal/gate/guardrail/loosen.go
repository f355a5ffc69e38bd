package guardrail

import (
	"fmt"
	"slices"

	"github.com/gatepost-action/gatepost/internal/change"
	"github.com/gatepost-action/gatepost/internal/gate"
	"github.com/gatepost-action/gatepost/internal/report"
)

// Loosens is like [gate.Gate.Loosens]; kind is what the messages call a guardrail. An edited check is listed unless it is
// clearly at least as strict.
func (k Checker) Loosens(old Settings, kind string) (list gate.Loosenings) {
	list.If(old.Unevaluated == FailUnevaluated && k.Unevaluated != FailUnevaluated, "lets undecided guardrails pass")
	for _, was := range old.Guardrails {
		name := "the " + kind + " " + report.Code(string(was.ID))
		i := slices.IndexFunc(k.Guardrails, func(g Guardrail) bool { return g.ID == was.ID })
		if i < 0 {
			list = append(list, "removes "+name)
			continue
		}
		is := k.Guardrails[i]
		list.If(was.Level() == report.Error && is.Level() != report.Error, "makes "+name+" a warning")
		list.If(slices.ContainsFunc(is.Unless, was.lacksExemption), "adds an exemption to "+name)
		before, after := k.deciders(k.Checks(was).Checks), k.deciders(k.Checks(is).Checks)
		switch {
		case before != nil && after == nil:
			list = append(list, "leaves "+name+" with nothing to decide it")
		case before == nil && after == nil && wordsOf(is.Description) != wordsOf(was.Description):
			list = append(list, "rewords "+name)
		case slices.ContainsFunc(before, func(d decider) bool { return !after.implies(d) }):
			list = append(list, fmt.Sprintf("alters %s, which said: %s", name, before.Reading()))
		}
	}
	return list
}

func (g Guardrail) lacksExemption(u Condition) bool {
	return !slices.ContainsFunc(g.Unless, func(own Condition) bool { return fmt.Sprintf("%q", own) == fmt.Sprintf("%q", u) })
}

// implies reports whether one of ds plainly fails whenever old does.
func (ds allOf) implies(old decider) bool {
	return slices.ContainsFunc(ds, func(d decider) bool {
		if d.Reading() == old.Reading() {
			return true
		}
		switch was := old.(type) {
		case *Forbid:
			is, ok := d.(*Forbid)
			return ok && includes(is.Selector, was.Selector) && (is.When == nil || was.When != nil && includes(*is.When, *was.When))
		case *Limit:
			is, ok := d.(*Limit)
			return ok && includes(is.Selector, was.Selector) && is.within(was.Size) && (was.PerFile || !is.PerFile)
		case *Require:
			is, ok := d.(*Require)
			return ok && is.implies(was)
		default:
			return false
		}
	})
}

func (r *Require) implies(old *Require) bool {
	dropped := func(was change.Selector) bool {
		return !slices.ContainsFunc(r.Then, func(is change.Selector) bool { return includes(withDefault(was), withDefault(is)) })
	}
	return includes(r.When, old.When) && (r.Above == nil || old.Above != nil && r.Above.within(*old.Above)) &&
		!slices.ContainsFunc(old.Then, dropped)
}

// includes reports whether a plainly picks all that b does.
func includes(a, b change.Selector) bool {
	lacks := func(status change.Status) bool { return !slices.Contains(a.Status, status) }
	// A wider selector also has more places to which a removed line may only have moved.
	if a.Removes != nil && (a.In != b.In || fmt.Sprintf("%q %q", a.Paths, a.Except) != fmt.Sprintf("%q %q", b.Paths, b.Except)) {
		return false
	}
	others := b.Expressions()
	for i, re := range a.Expressions() {
		if re != nil && (others[i] == nil || re.String() != others[i].String()) {
			return false
		}
	}
	return (a.Paths == nil || b.Paths != nil && a.Paths.Includes(b.Paths)) && b.Except.Includes(a.Except) &&
		(a.Status == nil || b.Status != nil && !slices.ContainsFunc(b.Status, lacks)) &&
		(a.In == "" || a.In == b.In)
}

// within reports whether s has each of other's maximums, or a lower one.
func (s Size) within(other Size) bool {
	own := s.measures(0, change.Count{})
	for i, m := range other.measures(0, change.Count{}) {
		if m.maximum != nil && (own[i].maximum == nil || *own[i].maximum > *m.maximum) {
			return false
		}
	}
	return true
}
