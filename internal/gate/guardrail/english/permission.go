package english

import "slices"

// permission reads a statement that allows something.
func permission(m meaning, topic []string) ([]rule, bool) {
	if m.has(dependency) || m.code != nil || slices.ContainsFunc(m.amounts, func(a amount) bool { return a.value > 0 }) {
		return nil, false
	}
	acts := m.acts
	for _, set := range m.sets {
		acts |= set.acts
	}
	if acts == 0 {
		m.acts = touched
	}
	e, ok := resolve(m, topic)
	if !ok || e.marks&(entry|together) != 0 {
		return nil, false
	}
	for i := range e.parts {
		// Permission to edit is not permission to delete.
		if p := &e.parts[i]; acts == edited && e.size == nil && p.acts&modified != 0 {
			p.acts = modified
		}
	}
	return eachPart(rule{event: e, permit: true})
}

// applyPermission narrows r by a permission. It fails if they conflict, or if no check
// can say what is left.
func applyPermission(r, permit rule) (rule, bool) {
	p, q := r.part(), permit.part()
	if permit.marks&others != 0 {
		return r, r.size == nil && r.then == nil && p.paths != nil
	}
	inside := q.paths != nil && (p.paths == nil || coversAll(p.paths, q.paths))
	around := q.paths == nil || p.paths != nil && coversAll(q.paths, p.paths)
	switch {
	case r.marks&dependency != 0, q.except != nil:
		return r, false
	case q.paths != nil && coversAll(p.except, q.paths):
		return r, true
	case !inside && !around:
		return r, !slices.ContainsFunc(join(p.paths, q.paths), isGlob) &&
			!slices.ContainsFunc(q.paths, func(s string) bool { return covers(p.paths, s) || !anchored(s) && isFile(s) })
	case r.size != nil && around:
		return r, limitIgnores(r, permit)
	case permit.size != nil:
		return r, p.acts&modified == 0
	case !around: // an exception for some of the files
		if q.general || p.acts&^q.acts == 0 {
			p.except = join(p.except, q.paths)
		} else if p.acts&q.acts != 0 {
			return r, false
		}
	case p.acts&q.acts == 0, q.paths != nil && !inside && r.then == nil:
		return r, true
	case p.general && p.code == nil && q.acts&modified == 0:
		p.acts &^= q.acts
	default:
		return r, false
	}
	r.parts = []part{p}
	return r, true
}

// limitIgnores reports whether a limit already ignores what is permitted.
func limitIgnores(limit, permit rule) bool {
	acts, size := permit.part().acts, limit.size
	if permit.size != nil {
		acts = anyAct
		if permit.size.Additions != nil {
			acts = added
		} else if permit.size.Deletions != nil {
			acts = deleted
		}
	} else if acts&limit.part().acts == 0 {
		return true
	}
	return size.Lines == nil && size.Files == nil &&
		(acts == deleted && size.Deletions == nil || acts == added && size.Additions == nil)
}
