package english

import (
	"slices"

	"github.com/gatepost-action/gatepost/internal/paths"
)

// A rule is the result of interpreting a statement. It is a ban on a part, perhaps only
// when another part happens; a requirement; or a permission.
type rule struct {
	event         // with exactly one part
	when   *part  // for a ban
	then   []part // for a requirement, of which the event is the trigger
	permit bool
}

func (r rule) part() part { return r.parts[0] }

// eachPart makes a rule of each of the event's parts.
func eachPart(r rule) ([]rule, bool) {
	rules := mapSlice(r.parts, func(p part) rule {
		r.parts = []part{p}
		return r
	})
	return rules, len(rules) == 1 || r.size == nil
}

// interpret turns a statement into rules.
func interpret(m meaning, topic []string) ([]rule, bool) {
	switch {
	case m.has(approved) && !m.has(dependency), len(m.when) > 1:
		return nil, false
	case m.has(only) || m.allowed != nil:
		return confinement(m, topic)
	case m.has(mutual):
		return mutualRequirement(m, topic)
	case m.then != nil && m.when != nil && m.sets == nil && m.amounts == nil && !m.has(ban):
		trigger := m.when[0]
		trigger.except = join(trigger.except, m.except)
		trigger.marks |= m.marks & exists
		return requirement(trigger, m.then, topic)
	case m.then != nil:
		if !m.has(ban) || m.when != nil {
			return nil, false
		}
		return requirement(m, m.then, topic)
	case m.when != nil && !m.has(ban):
		if !m.has(must) {
			return nil, false
		}
		trigger := m.when[0]
		trigger.except, m.except = join(trigger.except, m.except), nil
		return requirement(trigger, []meaning{m}, topic)
	case m.has(must) && !m.has(ban|may) && m.amounts == nil:
		if !m.has(whole) || m.has(together) || m.except != nil {
			return nil, false
		}
		return requirement(meaning{acts: touched}, []meaning{m}, topic)
	case m.has(may) && !m.has(ban) && (m.bound == 0 || m.bound == moreThan):
		return permission(m, topic)
	}
	return prohibition(m, topic)
}

func prohibition(m meaning, topic []string) ([]rule, bool) {
	if m.has(appendOnly) {
		m.acts = touched
	}
	if len(m.sets) == 1 && m.sets[0].has(existing) && m.sets[0].names == nil && m.sets[0].within == nil && m.within == nil && topic != nil {
		m.marks |= refersBack
	}
	if m.has(dependency) {
		if m.acts&^added != 0 || m.when != nil || m.except != nil {
			return nil, false
		}
		m.acts = touched
	}
	e, ok := resolve(m, topic)
	if !ok || e.marks&(entry|matching) != 0 || e.over != m.has(ban) && e.size != nil || e.size == nil && !m.has(ban) {
		return nil, false
	}
	first := e.parts[0]
	switch {
	case m.when != nil:
		return conditional(e, m.when[0], topic)
	case first.paths == nil && topic != nil && e.marks&whole == 0, e.marks&others != 0:
		return nil, false // it may be about the files last spoken of
	case m.has(dependency):
		return []rule{{event: e}}, len(e.parts) == 1 && first.except == nil && every(first.paths, paths.IsManifest)
	case e.size != nil:
		return eachPart(rule{event: e})
	case e.marks&together != 0 && e.marks&and != 0:
		return forbidTogether(e)
	case e.marks&together != 0, first.paths == nil && first.except == nil && first.code == nil && first.acts&modified != 0:
		return nil, false
	case m.has(appendOnly):
		return appendOnlyRules(m, e, topic)
	case m.has(onlyAct):
		if len(e.parts) > 1 || m.acts&(touched|stored) != 0 || first.paths == nil {
			return nil, false
		}
		e.parts[0].acts = anyAct &^ m.acts.narrow()
		e.parts[0].general = false
	}
	return eachPart(rule{event: e})
}

// appendOnlyRules reads "append-only": a folder gains only files, a file only lines.
func appendOnlyRules(m meaning, e event, topic []string) ([]rule, bool) {
	patterns := e.parts[0].paths
	if len(e.parts) > 1 || patterns == nil {
		return nil, false
	}
	if every(patterns, isFolder) {
		e.parts[0].acts &^= added
		return []rule{{event: e}}, true
	}
	m.marks, m.acts, m.bound, m.amounts = m.marks&^appendOnly, 0, moreThan, []amount{{lines: true, acts: deleted}}
	rules, ok := prohibition(m, topic)
	return rules, ok && !slices.ContainsFunc(patterns, isFolder) && !slices.ContainsFunc(patterns, isGlob)
}

// forbidTogether forbids two sets of files to change together.
func forbidTogether(e event) ([]rule, bool) {
	parts := e.parts
	if len(parts) == 1 {
		parts = parts[0].split()
	}
	if len(parts) != 2 || e.marks&or != 0 {
		return nil, false
	}
	for i, p := range parts {
		if p.acts == added|modified && e.marks&newFile == 0 {
			parts[i].acts = anyAct // "do not mix a.txt and b.txt"
		}
	}
	e.parts = []part{parts[0].without(parts[1])}
	when := parts[1].without(parts[0])
	return []rule{{event: e, when: &when}}, !overlapping(parts[0], parts[1])
}

// without takes out of p's folders the files that other names at any depth, so
// that no file is on both sides of a ban.
func (p part) without(other part) part {
	if p.acts&other.acts == 0 || !slices.ContainsFunc(p.paths, isFolder) {
		return p
	}
	for _, name := range other.paths {
		if isFile(name) && !anchored(name) && !covers(p.except, name) &&
			slices.ContainsFunc(p.paths, func(folder string) bool { return !covers(other.except, folder) }) {
			p.except = join(p.except, []string{name})
		}
	}
	return p
}

// overlapping reports whether one file could trigger a ban and break it too.
func overlapping(a, b part) bool {
	inside := func(a, b part) bool {
		return slices.ContainsFunc(a.paths, func(p string) bool { return (b.paths == nil || covers(b.paths, p)) && !covers(b.except, p) })
	}
	return a.acts&b.acts != 0 && (inside(a, b) || inside(b, a))
}

// split returns a part for each of p's paths.
func (p part) split() []part {
	return mapSlice(p.paths, func(pattern string) part {
		p.paths = []string{pattern}
		return p
	})
}

func conditional(e event, condition meaning, topic []string) ([]rule, bool) {
	when, ok := resolveTrigger(condition, topic)
	if !ok || e.size != nil || when.size != nil || len(when.parts) != 1 || len(e.parts) != 1 {
		return nil, false
	}
	trigger, banned := when.parts[0], &e.parts[0]
	if condition.acts == 0 && trigger.acts == added|modified {
		trigger.acts = anyAct
	}
	if e.marks&others != 0 {
		banned.except = join(trigger.paths, banned.except)
	}
	ok = trigger.paths != nil && (banned.paths != nil || banned.except != nil) && !overlapping(*banned, trigger)
	*banned, trigger = banned.without(trigger), trigger.without(*banned)
	return []rule{{event: e, when: &trigger}}, ok
}
