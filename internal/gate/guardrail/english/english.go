// Package english reads a guardrail's description into checks.
//
// It is a small compiler. A description is split into sentences of tokens; the
// grammar finds every parse of each; a parse's statements are resolved into
// rules; and the rules are converted to checks. A wrong reading is far worse than
// none, so each stage refuses what it is not sure of.
package english

import (
	"reflect"
	"slices"

	"github.com/gatepost-action/gatepost/internal/gate/guardrail"
	"github.com/gatepost-action/gatepost/internal/report"
)

// maxLength is several times the length of any real description.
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
	checks, why := toChecks(r.rules)
	switch {
	case why != "":
		return nothing(why)
	case checks == nil && whys != nil:
		return nothing(whys[0])
	case checks == nil:
		return nothing("it neither forbids nor requires anything")
	}
	for i, s := range unread {
		if !leavesRulesIntact(s, r.rules) {
			return nothing(whys[i] + ", in a sentence that may qualify the rest")
		}
	}
	return guardrail.Reading{Checks: checks, Unread: texts(unread)}
}

func texts(sentences []sentence) []string {
	return mapSlice(sentences, func(s sentence) string { return s.text })
}

// A reader reads a description sentence by sentence.
type reader struct {
	parser
	state
}

// A state is what the sentences so far have said.
type state struct {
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
	var readings []state
	for _, parse := range parses {
		if d, ok := r.after(parse.statements, s.continues); ok {
			readings = append(readings, d)
		}
	}
	if readings == nil {
		return stopped + " (no check says exactly that)"
	}
	if !every(readings[1:], func(d state) bool { return slices.EqualFunc(d.rules, readings[0].rules, sameRule) }) {
		return stopped + " (the sentence has more than one meaning)"
	}
	r.state = readings[0]
	return ""
}

// after returns d with the statements of one more sentence added.
func (d state) after(statements []meaning, continues bool) (state, bool) {
	for i, m := range statements {
		last := d.last
		if m.has(sameSubject) {
			if last.when != nil || last.then != nil || last.allowed != nil || last.has(only) || last.code != nil ||
				slices.ContainsFunc(last.amounts, func(a amount) bool { return a.value > 0 }) {
				return d, false
			}
			m.sets, m.within, m.except, m.amounts, m.bound = last.sets, last.within, last.except, last.amounts, last.bound
			m.marks |= last.marks & (refersBack | atRoot | directly)
		}
		if (last.has(only) || last.allowed != nil) && restates(m) {
			continue
		}
		if m.has(noFurther) {
			return d, false
		}
		// A condition at either end of a sentence may govern all of it.
		conditional := m.when != nil || m.then != nil
		if (i > 0 || continues) && last.has(ifFirst) && !conditional ||
			i > 0 && conditional && !m.has(ifFirst) && last.when == nil && last.then == nil && last.has(ban) && m.has(ban) {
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

// restates reports whether m is "leave everything else alone" or "do not go beyond it", which add nothing to a confinement.
func restates(m meaning) bool {
	leavesOthers := m.has(ban) && m.acts.general() && m.amounts == nil && len(m.sets) == 1 && m.sets[0].has(others) && m.sets[0].except == nil
	return (leavesOthers || m.marks == ban|refersBack|noFurther) && m.when == nil && m.then == nil && m.except == nil && m.within == nil
}

func sameRule(a, b rule) bool {
	x, _ := a.check()
	y, _ := b.check()
	return a.permit == b.permit && reflect.DeepEqual(x, y)
}
