package english

import "slices"

func resolveTrigger(m meaning, topic []string) (event, bool) {
	e, ok := resolve(m, topic)
	// "If A and B change" needs both, which no selector can say.
	both := e.marks&and != 0 && e.marks&(ifClause|together) != 0
	return e, ok && !both && e.marks&(entry|others|dependency|matching) == 0 && (e.size == nil || e.over && !e.each)
}

func requirement(trigger meaning, needs []meaning, topic []string) ([]rule, bool) {
	e, ok := resolveTrigger(trigger, topic)
	if !ok {
		return nil, false
	}
	captures := slices.ContainsFunc(e.parts[0].paths, capture().MatchString)
	isNew := e.parts[0].acts == added
	r := rule{event: e}
	for _, need := range needs {
		then, ok := resolve(need, nil)
		if !ok || then.size != nil || then.marks&(others|dependency|existing) != 0 {
			return nil, false
		}
		// A counterpart for each file can be found only with a capture.
		oneForEach := then.marks&matching != 0 && !namesFiles(then) && (isNew || e.marks&(changeNoun|each) == each) ||
			e.marks&exists != 0 && e.marks&(changeNoun|whole) == 0
		if !captures && oneForEach || e.marks&exists != 0 && captures && !isNew {
			return nil, false
		}
		parts := then.parts
		switch list := then.marks & (and | or); {
		case list == and:
			parts = nil
			for _, p := range then.parts {
				parts = append(parts, p.split()...)
			}
			if slices.ContainsFunc(need.sets, func(set meaning) bool { return len(set.names) > 1 && len(set.within) > 1 }) {
				return nil, false
			}
		case list == and|or, len(parts) > 1, list == 0 && len(parts[0].paths) > 1:
			return nil, false
		}
		if !every(then.parts, func(p part) bool { return p.paths != nil && p.code == nil }) {
			return nil, false
		}
		r.then = append(r.then, parts...)
	}
	for i, p := range r.parts {
		r.parts[i] = p.withoutCounterparts(r.then)
	}
	return eachPart(r)
}

// namesFiles reports whether e is a change to particular files, which serves
// for any number of triggers.
func namesFiles(e event) bool {
	isExactFile := func(pattern string) bool { return isFile(pattern) && !isGlob(pattern) }
	return e.marks&changeNoun != 0 && every(e.parts, func(p part) bool { return every(p.paths, isExactFile) })
}

// withoutCounterparts keeps {name}.test.js, which {name}.js matches too, from
// needing a counterpart of its own.
func (p part) withoutCounterparts(needs []part) part {
	for _, need := range needs {
		for _, pattern := range need.paths {
			counterpart := captureAsWildcard(pattern)
			if counterpart != pattern && covers(p.paths, counterpart) && !covers(p.except, counterpart) &&
				!slices.ContainsFunc(p.paths, func(q string) bool { return covers([]string{counterpart}, captureAsWildcard(q)) }) {
				p.except = join(p.except, []string{counterpart})
			}
		}
	}
	return p
}

// mutualRequirement reads "A and B change together" and "…, and vice versa".
func mutualRequirement(m meaning, topic []string) ([]rule, bool) {
	m.marks &^= mutual
	var parts []part
	if m.when != nil {
		rules, ok := interpret(m, topic)
		if !ok || len(rules) != 1 || len(rules[0].then) != 1 || rules[0].size != nil {
			return nil, false
		}
		parts = []part{rules[0].part(), rules[0].then[0]}
	} else {
		e, ok := resolve(m, topic)
		if !ok || len(e.parts) != 1 || e.marks&(and|or) != and {
			return nil, false
		}
		parts = e.parts[0].split()
	}
	var rules []rule
	for i, p := range parts {
		rules = append(rules, rule{event: event{parts: []part{p}}, then: slices.Delete(slices.Clone(parts), i, i+1)})
	}
	return rules, len(parts) > 1 && every(parts, func(p part) bool { return p.general })
}
