package english

import "slices"

// confinement forbids what lies outside the allowed paths.
func confinement(m meaning, topic []string) ([]rule, bool) {
	if m.when != nil || m.then != nil || m.amounts != nil {
		return nil, false
	}
	if m.has(only) {
		var ok bool
		if m, ok = onlyAsAllowed(m); !ok {
			return nil, false
		}
	}
	// In "only src/, except *.md" the exception may widen or narrow.
	if slices.ContainsFunc(m.except, func(p string) bool { return isGlob(p) || covers(m.allowed, p) }) {
		return nil, false
	}
	e, ok := resolve(m, topic)
	if !ok || len(e.parts) != 1 || e.marks&(entry|others|together) != 0 {
		return nil, false
	}
	p := &e.parts[0]
	p.except = join(m.allowed, p.except)
	// "Files must live in src/" and "a.txt must be added to b/" confine nothing.
	confines := p.paths == nil && (p.general || e.marks&newFile != 0 || e.marks&changeNoun != 0 && p.acts&(added|deleted) == p.acts) ||
		p.paths != nil && every(p.paths, func(q string) bool { return isGlob(q) || isFolder(q) })
	return []rule{{event: e}}, confines && !slices.ContainsFunc(p.paths, func(q string) bool { return covers(m.allowed, q) })
}

func onlyAsAllowed(m meaning) (meaning, bool) {
	for _, set := range m.sets {
		paths, ok := patternsOf(set)
		if !ok || paths == nil || set.except != nil || set.has(newFile|existing|directly|entry) || !set.acts.general() ||
			set.names != nil && set.within != nil {
			return m, false
		}
		m.allowed, m.acts = join(m.allowed, paths), m.acts|set.acts
	}
	if m.acts == 0 {
		if m.acts = stored; m.within == nil {
			m.acts = touched
		}
	}
	m.sets = []meaning{{}}
	if m.acts == added {
		m.sets[0].marks = newFile
	}
	return m, !m.has(ban)
}
