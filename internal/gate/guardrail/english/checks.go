package english

import (
	"reflect"
	"slices"

	"github.com/gatepost-action/gatepost/internal/change"
	"github.com/gatepost-action/gatepost/internal/gate/guardrail"
)

// toChecks applies the permissions among the rules to the other rules, and returns those as checks, or else why not.
func toChecks(rules []rule) (checks []guardrail.Check, why string) {
	for _, r := range rules {
		if r.permit {
			continue
		}
		ok := true
		for _, permit := range rules {
			if ok && permit.permit {
				r, ok = applyPermission(r, permit)
			}
		}
		if !ok {
			return nil, "what it allows cannot be squared with what it forbids"
		}
		check, valid := r.check()
		if !valid {
			return nil, "no check of paths and added lines says exactly what it does"
		}
		if !slices.ContainsFunc(checks, func(c guardrail.Check) bool { return reflect.DeepEqual(c, check) }) {
			checks = append(checks, check)
		}
	}
	return checks, ""
}

func (r rule) check() (guardrail.Check, bool) {
	s, ok := r.part().selector(r.then != nil)
	switch {
	case r.marks&dependency != 0:
		d := &guardrail.Dependencies{Manifests: s.Paths}
		if r.marks&approved == 0 {
			d.Approval = guardrail.ApprovalByWaiver
		}
		return guardrail.Check{Dependencies: d}, ok
	case r.then != nil:
		require := &guardrail.Require{When: s, Above: r.size}
		for _, p := range r.then {
			if p.acts == added|modified || p.acts == added && p.withinFiles {
				p.acts = anyAct // which leaves it to the check's default
			}
			then, valid := p.selector(true)
			require.Then, ok = append(require.Then, then), ok && valid
		}
		return guardrail.Check{Require: require}, ok && require.Validate() == nil
	case r.size != nil:
		limit := &guardrail.Limit{Selector: s, Size: *r.size, PerFile: r.each}
		return guardrail.Check{Limit: limit}, ok && limit.Validate() == nil
	}
	var when *change.Selector
	if r.when != nil {
		trigger, valid := r.when.selector(false)
		when, ok = &trigger, ok && valid
	}
	return guardrail.Check{Forbid: &guardrail.Forbid{Selector: s, When: when}}, ok
}

// selector converts p. Unless captures is set, as in a requirement, {name} becomes a wildcard.
func (p part) selector(captures bool) (change.Selector, bool) {
	if !captures {
		p.paths, p.except = mapSlice(p.paths, captureAsWildcard), mapSlice(p.except, captureAsWildcard)
	}
	paths, pathsOK := parsePatterns(p.paths)
	except, exceptOK := parsePatterns(p.except)
	s := change.Selector{Paths: paths, Except: except}
	for i, status := range []change.Status{change.Added, change.Modified, change.Deleted, change.Renamed} {
		if p.acts != anyAct && p.acts&(added<<i) != 0 {
			s.Status = append(s.Status, status)
		}
	}
	// "Do not remove tests" is broken by an edit too, which no status tells from any other edit.
	isKnowable := !p.withinFiles || p.acts&modified != 0 || p.acts == renamed
	ok := pathsOK && exceptOK && isKnowable && (p.code == nil || p.banCode(&s))
	return s, ok
}
