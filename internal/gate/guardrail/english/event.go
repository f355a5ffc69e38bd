package english

import (
	"slices"

	"github.com/gatepost-action/gatepost/internal/gate/guardrail"
	"github.com/gatepost-action/gatepost/internal/paths"
)

// An event is a meaning with its references resolved: what happens to which
// files, and how much of it.
type event struct {
	marks mark // of the phrase and of all its sets
	parts []part
	size  *guardrail.Size
	over  bool // the event is that size is exceeded, not that it is kept to
	each  bool // size is for each file
}

// A part is some files and what happens to them.
type part struct {
	paths, except []string
	acts          act
	general       bool // no act in particular was named
	withinFiles   bool // it is about things such as tests, of which a file holds several
	code          []string
	asText        bool // code was called a string, a text or a word
}

// resolve works out the event that m describes. The topic is what "them" means.
func resolve(m meaning, topic []string) (event, bool) {
	if m.sets == nil {
		m.sets = []meaning{{}}
	}
	if m.within != nil || m.names != nil || m.has(atRoot|refersBack) {
		set := m.sets[0]
		if len(m.sets) > 1 || set.within != nil && m.within != nil && !slices.Equal(set.within, m.within) || set.names != nil && m.names != nil {
			return event{}, false
		}
		if m.within != nil {
			set.within = nil
		}
		set, _ = set.plus(meaning{within: m.within, names: m.names, marks: m.marks & (atRoot | directly | refersBack | inward | outward)})
		m.sets = []meaning{set}
	}
	m, ok := attachExceptions(m)
	if !ok {
		return event{}, false
	}
	e := event{marks: m.marks}
	for _, set := range m.sets {
		e.marks |= set.marks
	}
	// "At least one file" is simply "a file".
	if a := m.amounts; len(a) == 1 && !a[0].lines && (m.bound == atLeast && a[0].value == 1 || m.bound == moreThan && a[0].value == 0) {
		m.acts, m.amounts = m.acts|a[0].acts, nil
	}
	verb := m.acts
	if m.amounts != nil {
		if verb, ok = e.measure(m); !ok {
			return e, false
		}
	}
	if m.code != nil {
		if m.amounts != nil || verb&^(added|stored) != 0 {
			return e, false
		}
		verb = touched
	}
	for _, set := range m.sets {
		p, ok := resolvePart(set, verb, topic)
		if !ok {
			return e, false
		}
		p.code, p.asText = m.code, m.has(quotedText)
		if slices.ContainsFunc(m.amounts, func(a amount) bool { return a.ofCode }) && !slices.ContainsFunc(p.paths, isFile) {
			p.except = slices.Concat(p.except, paths.Locks, prose)
		}
		if last := len(e.parts) - 1; last >= 0 && e.parts[last].acts == p.acts && e.parts[last].withinFiles == p.withinFiles &&
			p.paths != nil && e.parts[last].paths != nil &&
			slices.Equal(e.parts[last].except, p.except) {
			e.parts[last].paths = join(e.parts[last].paths, p.paths)
		} else {
			e.parts = append(e.parts, p)
		}
	}
	return e, true
}

func resolvePart(set meaning, verb act, topic []string) (part, bool) {
	if set.within == nil && (set.has(refersBack) || set.names == nil && set.kinds != nil) {
		if set.within = topic; topic == nil {
			return part{}, false
		}
	}
	patterns, ok := patternsOf(set)
	p := part{paths: patterns, except: set.except}
	p.withinFiles = set.kinds != nil && set.names == nil && !set.has(singular|plural) && among(set.kinds[len(set.kinds)-1], partsOfFiles)
	if set.names == nil && set.has(atRoot) {
		p.except = join(p.except, []string{"/*/"})
	}
	if set.names == nil && set.has(directly) {
		for _, folder := range set.within {
			p.except = join(p.except, []string{below(folder) + "*/"})
		}
	}
	acts := verb
	switch {
	case set.has(entry):
		return part{paths: patterns, except: p.except, acts: anyAct, general: true}, ok && verb&(deleted|renamed) == 0
	case set.acts != 0 && verb.general():
		acts = set.acts
	case set.acts != 0:
		return p, false // "delete changes to"
	case verb == 0 && (patterns == nil || slices.ContainsFunc(patterns, isFile)) && !set.has(others):
		acts = stored // "no *.pem files" does not forbid deleting one
	case verb == 0:
		acts = touched
	}
	if set.has(inward|outward) && acts&renamed != 0 {
		// Only a move out of a folder can be selected, and only as a deletion.
		ok = ok && set.has(outward) && acts&deleted != 0
		acts &^= renamed
	}
	if set.has(outward) && acts&deleted == 0 {
		return p, false
	}
	if set.names == nil && !set.has(singular|plural) && !acts.general() && slices.ContainsFunc(set.within, isFile) {
		return p, false // "remove anything from a.txt" is about its lines
	}
	p.acts, p.general = acts.exact(), acts.general() && acts != stored
	if set.has(newFile) && !set.has(changeNoun) {
		p.acts, p.general = p.acts&added, false
	}
	if set.has(existing) {
		p.acts &^= added
	}
	return p, ok && p.acts != 0
}

// measure sets the event's size, and returns the acts that select its files.
func (e *event) measure(m meaning) (act, bool) {
	set := m.sets[0]
	e.size, e.over = &guardrail.Size{}, m.bound == moreThan || m.bound == atLeast
	if m.bound == 0 || len(m.sets) > 1 && e.marks&(singular|perFile) != 0 || len(m.amounts) > 1 && e.over && m.has(and) {
		return 0, false
	}
	selecting := touched
	for _, a := range m.amounts {
		limit, acts := a.value, (a.acts|m.acts)&^stored
		if m.bound == lessThan || m.bound == atLeast {
			limit--
		}
		// With no word of change it is the length of a file or the size of a
		// folder, which a diff tells only for what is new.
		if limit < 0 || acts == 0 && e.marks&(whole|changeNoun|newFile) == 0 {
			return 0, false
		}
		field := &e.size.Files
		switch {
		case a.lines:
			if field = lineMeasure(e.size, acts); field == nil {
				return 0, false
			}
			one := set.has(singular|each) && !set.has(changeNoun) || acts == 0 && set.has(newFile)
			e.each = e.marks&perFile != 0 || one
			several := set.has(plural) || set.kinds != nil || slices.ContainsFunc(set.names, func(n string) bool { return isGlob(n) && isFile(n) })
			if limit > 0 && !e.each && several && e.marks&(whole|total|changeNoun) == 0 ||
				limit > 0 && acts == 0 && set.has(singular|plural) && !set.has(newFile|changeNoun|perFile) {
				return 0, false // the limit could be for each file or for all of them
			}
			e.each = e.each && limit > 0
		case !acts.general():
			if selecting = acts; len(m.amounts) > 1 {
				return 0, false
			}
		case e.marks&perFile != 0:
			return 0, false
		}
		if *field != nil {
			return 0, false
		}
		*field = &limit
	}
	return selecting, true
}

func lineMeasure(size *guardrail.Size, acts act) **int {
	switch {
	case acts == added:
		return &size.Additions
	case acts == deleted:
		return &size.Deletions
	case acts&anyAct == 0 || acts&anyAct == added|deleted:
		return &size.Lines
	}
	return nil
}
