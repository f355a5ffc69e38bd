package english

import (
	"cmp"
	"slices"
)

// A meaning is what a phrase says. A longer phrase means the sum of its parts,
// which is why the active, passive and nominal forms of a rule come out alike.
type meaning struct {
	marks mark
	acts  act
	bound bound
	value int // of a number that has no unit yet

	names   []string // patterns that the files match
	within  []string // folders that they lie in
	except  []string // patterns that are left out
	allowed []string // the only patterns that are allowed
	kinds   []string // nouns such as "migrations", which the paths must confirm
	code    []string // text on added lines

	amounts    []amount
	sets       []meaning // finished sets of files
	when       []meaning // the events that make a rule apply
	then       []meaning // the events that must come with it
	statements []meaning
}

// plus adds two meanings. It fails on a double negative, and on bounds that differ.
func (m meaning) plus(n meaning) (meaning, bool) {
	if m.marks&n.marks&ban != 0 || m.bound != 0 && n.bound != 0 && m.bound != n.bound {
		return m, false
	}
	return meaning{
		marks: m.marks | n.marks, acts: m.acts | n.acts, bound: cmp.Or(m.bound, n.bound), value: m.value + n.value,
		names: join(m.names, n.names), within: join(m.within, n.within), except: join(m.except, n.except),
		allowed: join(m.allowed, n.allowed), kinds: join(m.kinds, n.kinds), code: join(m.code, n.code),
		amounts: join(m.amounts, n.amounts), sets: join(m.sets, n.sets),
		when: join(m.when, n.when), then: join(m.then, n.then), statements: join(m.statements, n.statements),
	}, true
}

// join never writes to its arguments, which other parses share.
func join[T any](a, b []T) []T {
	if len(a) == 0 {
		return slices.Clip(b)
	}
	return append(slices.Clip(a), b...)
}

// has reports whether m has any of the marks.
func (m meaning) has(marks mark) bool { return m.marks&marks != 0 }

// A mark is one fact about a phrase.
type mark uint64

const (
	// Whether a statement forbids, requires or allows. A ban outweighs the modal in "no file may".
	ban mark = 1 << iota
	must
	may

	// The kind of statement.
	only        // "only X may change"
	onlyAct     // "X may only be added"
	appendOnly  // "X is append-only"
	mutual      // "X and Y change together"
	dependency  // it is about packages, not files
	approved    // "unless the task names it"
	sameSubject // its subject is that of the statement before
	ifFirst     // its condition comes first
	ifClause    // a condition with a verb of its own
	noFurther   // "do not go beyond it", which only repeats a confinement
	exists      // "must have", which a file that is already there satisfies

	// Lists.
	and
	or

	// Scope.
	whole      // the pull request is named
	together   // "in the same pull request"
	total      // "in total"
	perFile    // "per file"
	inLines    // "the number of lines"
	ofCode     // "lines of code"
	quotedText // "the string"

	// Sets of files.
	newFile    // "new"
	existing   // "existing"
	singular   // "file"
	plural     // "files"
	pronoun    // "anything"
	refersBack // "them"
	others     // "anything else"
	changeNoun // "changes to"
	entry      // "an entry in": it can be asked for, but not forbidden
	matching   // "a corresponding"
	each       // "each"
	determiner // "a", "the", "any"
	atRoot     // "at the repository root"
	directly   // "directly in"
	inward     // "to"
	outward    // "from"
)

// An act is a set of things that can be done to a file or a line.
type act uint8

const (
	added act = 1 << iota
	modified
	deleted
	renamed
	edited  // any act when it stands alone, but only modified in "edit or delete"
	touched // any act
	stored  // "commit": added or modified, unless the object says more

	anyAct = added | modified | deleted | renamed
)

// general reports whether a names no act in particular.
func (a act) general() bool { return a&anyAct == 0 || a&touched != 0 }

// exact spells a out in the four statuses.
func (a act) exact() act {
	if a&touched != 0 || a == edited {
		return anyAct
	}
	if a&edited != 0 {
		a |= modified
	}
	if a&stored != 0 {
		a |= added | modified
	}
	return a & anyAct
}

// narrow is like exact, but "edit" is no more than modified.
func (a act) narrow() act {
	if a == edited {
		return modified
	}
	return a.exact()
}

// A bound relates an amount to its number.
type bound uint8

const (
	atMost bound = iota + 1
	lessThan
	moreThan
	atLeast
)

// An amount is a number of files or lines, and what is done to them.
type amount struct {
	value  int
	lines  bool
	acts   act
	ofCode bool
}
