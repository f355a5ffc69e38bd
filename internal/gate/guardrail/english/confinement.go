package english

import "slices"

// confinement forbids what lies outside the allowed paths.
func confinement(m meaning, topic []string) ([]rule, bool) {
	if m.when != nil || m.then != nil || m.amounts != nil {
		return nil, false
	}
	if m.has(only) {
		var ok bool
		if m, ok = onlyAsHome(m); !ok {
			return nil, false
		}
	}
	// In "only src/, except *.md" the exception may widen or narrow.
	if slices.ContainsFunc(m.except, func(p string) bool { return isGlob(p) || covers(m.home, p) }) {
		return nil, false
	}
	e, ok := resolve(m, topic)
	if !ok || len(e.parts) != 1 || e.marks&(entry|others|together) != 0 {
		return nil, false
	}
	p := &e.parts[0]
	p.except = join(m.home, p.except)
	// "Files must live in src/" and "a.txt must be added to b/" confine nothing.
	sound := p.paths == nil && (p.general || e.marks&fresh != 0 || e.marks&nominal != 0 && p.acts&(added|deleted) == p.acts) || p.paths != nil && every(p.paths, func(q string) bool { return isGlob(q) || isFolder(q) })
	return []rule{{event: e}}, sound && !slices.ContainsFunc(p.paths, func(q string) bool { return covers(m.home, q) })
}

func onlyAsHome(m meaning) (meaning, bool) {
	for _, set := range m.sets {
		paths, ok := patternsOf(set)
		if !ok || paths == nil || set.except != nil || set.has(fresh|existing|directly|entry) || !set.acts.general() ||
			set.names != nil && set.within != nil {
			return m, false
		}
		m.home, m.acts = join(m.home, paths), m.acts|set.acts
	}
	if m.acts == 0 {
		if m.acts = stored; m.within == nil {
			m.acts = touched
		}
	}
	m.sets = []meaning{{}}
	if m.acts == added {
		m.sets[0].marks = fresh
	}
	return m, !m.has(ban)
}
