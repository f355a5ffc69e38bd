// Package english reads a guardrail's description into checks.
//
// It is a small compiler. A description is split into sentences of tokens; the
// grammar finds every parse of each; a parse's statements are resolved into
// rules; and the rules are lowered to checks. A wrong reading is far worse than
// none, so each stage refuses what it is not sure of.
package english

import (
	"reflect"
	"slices"

	"github.com/gatepost-action/gatepost/internal/gate/guardrail"
	"github.com/gatepost-action/gatepost/internal/report"
)

// maxLength is several times the longest description that is a rule.
const maxLength = 4096

// Read returns the checks that a description states.
func Read(description string) guardrail.Reading {
	if len(description) > maxLength {
		return guardrail.Reading{Unread: []string{description}, Why: "the description is too long to read"}
	}
	sentences := split(description)
	nothing := func(why string) guardrail.Reading {
		return guardrail.Reading{Unread: texts(sentences), Why: why}
	}
	r := reader{parser: parser{grammar: grammar(), steps: maxSteps}}
	var unread []sentence
	var whys []string
	for _, s := range sentences {
		if why := r.read(s); why != "" {
			unread, whys = append(unread, s), append(whys, why)
			r.topic = subject(s)
		}
	}
	if r.steps <= 0 {
		return nothing("the description is too involved to read")
	}
	checks, ok := lower(r.rules)
	switch {
	case !ok:
		return nothing("what it allows cannot be squared with what it forbids")
	case checks == nil && whys != nil:
		return nothing(whys[0])
	case checks == nil:
		return nothing("it neither forbids nor requires anything")
	}
	for i, s := range unread {
		if !harmless(s, r.rules) {
			return nothing(whys[i] + ", in a sentence that may qualify the rest")
		}
	}
	return guardrail.Reading{Checks: checks, Unread: texts(unread)}
}

func texts(sentences []sentence) []string {
	var all []string
	for _, s := range sentences {
		all = append(all, s.text)
	}
	return all
}

// A reader takes in a description sentence by sentence.
type reader struct {
	parser
	discourse
}

// A discourse is what has been said so far.
type discourse struct {
	rules []rule
	topic []string // the paths that "them" would mean
	last  meaning  // the latest statement
}

// read adds the rules of a sentence, or says why it cannot.
func (r *reader) read(s sentence) (why string) {
	parses := r.sentence(s.tokens)
	stopped := "reading stopped at " + report.Code(s.tokens[min(r.reached, len(s.tokens)-1)].text)
	if parses == nil {
		return stopped
	}
	var readings []discourse
	for _, parse := range parses {
		if d, ok := r.after(parse.statements, s.continues); ok {
			readings = append(readings, d)
		}
	}
	if readings == nil {
		return stopped + " (no check says exactly that)"
	}
	if !every(readings[1:], func(d discourse) bool { return slices.EqualFunc(d.rules, readings[0].rules, sameRule) }) {
		return stopped + " (the sentence has more than one meaning)"
	}
	r.discourse = readings[0]
	return ""
}

// after returns the discourse with the statements of one more sentence.
func (d discourse) after(statements []meaning, continues bool) (discourse, bool) {
	for i, m := range statements {
		last := d.last
		if m.has(ditto) {
			if last.when != nil || last.then != nil || last.home != nil || last.has(only) || last.code != nil ||
				slices.ContainsFunc(last.amounts, func(a amount) bool { return a.value > 0 }) {
				return d, false
			}
			m.sets, m.within, m.except, m.amounts, m.bound = last.sets, last.within, last.except, last.amounts, last.bound
			m.marks |= last.marks & (anaphor | atRoot | directly)
		}
		if (last.has(only) || last.home != nil) && (restates(m) || m.marks == ban|anaphor|straying && m.when == nil && m.then == nil && m.except == nil && m.within == nil) {
			continue
		}
		if m.has(straying) {
			return d, false
		}
		// A condition at either end of a sentence may govern all of it.
		conditional := m.when != nil || m.then != nil
		if (i > 0 || continues) && last.has(fronted) && !conditional ||
			i > 0 && conditional && !m.has(fronted) && last.when == nil && last.then == nil && last.has(ban) && m.has(ban) {
			return d, false
		}
		rules, ok := interpret(m, d.topic)
		if !ok {
			return d, false
		}
		d.rules, d.last, d.topic = join(d.rules, rules), m, nil
		if r := rules[0]; len(rules) == 1 && r.then == nil && r.when == nil {
			d.topic = r.part().paths
		}
	}
	return d, true
}

// restates reports whether m is "leave everything else alone", which adds
// nothing to a confinement.
func restates(m meaning) bool {
	return m.has(ban) && m.acts.general() && m.when == nil && m.then == nil && m.except == nil && m.within == nil && m.amounts == nil &&
		len(m.sets) == 1 && m.sets[0].has(others) && m.sets[0].except == nil
}

func sameRule(a, b rule) bool {
	x, _ := a.check()
	y, _ := b.check()
	return a.permit == b.permit && same(x, y)
}

func same(a, b guardrail.Check) bool { return reflect.DeepEqual(a, b) }
