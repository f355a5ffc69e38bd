package spec

import (
	"slices"
	"strings"
	"unicode"

	"github.com/gatepost-action/gatepost/internal/format/markdown"
	"github.com/gatepost-action/gatepost/internal/format/text"
)

// An intent is what a spec means by mentioning a path.
type intent int

const (
	asserts     intent = iota // it is there
	allows                    // it may be there, or be yet to come, or belong to a user
	plans                     // it will be, or will cease to be
	illustrates               // it is an example
)

// intentOf reads the words around a path.
func (s *Spec) intentOf(code markdown.CodeSpan) intent {
	prose := s.Doc.Prose
	start, end := min(code.Block.Start, code.Start), max(code.Block.End, code.End)
	before := strings.ToLower(prose[max(start, code.Start-reach):code.Start])
	before = sentenceBefore(strings.ReplaceAll(before, "e.g.", "e.g"))
	after := strings.ToLower(sentenceAfter(prose[code.End:end]))
	near := withoutAsides(before[max(len(before)-reach/2, 0):])
	switch {
	case plannedAfter(after):
		return plans
	case containsAny(near, examples) || containsAny(after, absences) || containsAny(near, pasts) || isStep(s.Doc.Text[start:end]):
		return illustrates
	case citesLine(code.Text):
		return asserts
	}
	if said, governed := intentOfVerb(text.Words(before)); governed {
		return said
	}
	switch {
	case containsAny(before+after, planUnspaced):
		return plans
	case runTimeWords.hasAny(lastWords(text.Words(before), 3)), containsAny(near, elsewhere), containsAny(before, deliverables),
		hasAnyPrefix(strings.TrimLeft(after, "` "), arrows), isSampleRow(s.Doc.Text[max(start, code.Start-reach):code.Start]):
		return allows
	}
	lead := sentenceBefore(strings.TrimRight(code.Lead.In(prose), " \n"))
	switch {
	case announcesPlans(lead):
		return plans
	case isSampleTitle(lead):
		return illustrates
	}
	listed := !strings.ContainsFunc(before, unicode.IsLetter) && !isWordByte(byteAt(strings.TrimLeft(after, "` "), 0))
	return s.intentOfSection(code.Section, listed)
}

// isSampleRow recognises a table row of test data by a quoted literal in an earlier cell.
func isSampleRow(before string) bool {
	return strings.Contains(before, "\"` |")
}

// withoutAsides drops what closed parentheses hold: their cues are not about what follows.
func withoutAsides(content string) string {
	opening, closing := strings.LastIndexByte(content, '('), strings.LastIndexByte(content, ')')
	if opening < closing {
		return content[:max(opening, 0)] + content[closing+1:]
	}
	return content
}

// citesLine recognises a line number, which only a file that exists can have.
func citesLine(code string) bool {
	_, line, _ := strings.Cut(strings.Replace(code, "#L", ":", 1), ":")
	return '1' <= byteAt(line, 0) && byteAt(line, 0) <= '9'
}

func lastWords(words []string, n int) []string { return words[max(len(words)-n, 0):] }

func isSampleTitle(content string) bool {
	said := text.Words(content)
	return len(said) <= 3 && sampleTitles[firstWord(said)]
}

// isStep recognises a step of a scenario, whose files are those of a supposed run.
func isStep(block string) bool {
	keyword, bold := strings.CutPrefix(strings.ToLower(block[:min(len(block), len("**given**"))]), "**")
	return bold && hasAnyPrefix(keyword, steps)
}

// intentOfVerb finds the verb that governs a path among the words that lead up to it.
func intentOfVerb(before []string) (said intent, governed bool) {
	const stateReach = 4 // farther off, "the added flag" is about something else
	for i, word := range slices.Backward(before) {
		switch {
		case editVerbs[word]:
			return asserts, true
		case (planVerbs[word] || planStates[word]) && denials.hasAny(lastWords(before[:i], 1)):
			if hasAnyPrefix(word, keptVerbs) {
				return asserts, true // "do not delete"
			}
			return allows, true // "never create"
		case word == "new" && len(before)-i > 2 && !targets[lastWord(before)] && !fileNouns[lastWord(before)] && !fillers[lastWord(before)] && !containers[lastWord(before)]:
			return asserts, true // in "the new handler calls", the handler is what is new
		case planVerbs[word] || planStates[word] && len(before)-i <= stateReach:
			return intentOfObject(word, before[i+1:]), true
		}
	}
	return asserts, false
}

// intentOfObject tells by the words between a planning verb and a path whether the
// path is what is planned. Adding to a file and removing from one need it to be there.
func intentOfObject(verb string, between []string) intent {
	last := lastWord(between)
	if last == "the" || last == "file" {
		last = lastWord(between[:len(between)-1])
	}
	inPlace := inPlaceVerbs[verb] && !fileNouns.hasAny(between)
	switch {
	case links[last], inPlace && (containers[last] || last == "to"):
		return asserts
	case last == "to" && inPlaceVerbs[verb], containers[last], links.hasAny(between) && !targets[last]:
		return allows
	}
	return plans
}

// plannedAfter recognises "(new)", "— delete" and "will be created".
func plannedAfter(after string) bool {
	rest := text.Words(after)
	for len(rest) > 0 && fillers[rest[0]] {
		rest = rest[1:]
	}
	word := firstWord(rest)
	if planStates[word] && !takesObject(after, word) || planVerbs[word] && !slices.ContainsFunc(rest[1:], func(w string) bool { return !fillers[w] }) {
		return true
	}
	// Another cell, or an aside, may go on to describe the file.
	setOff := strings.TrimLeft(after, "` ")
	return word == "new" && (strings.HasPrefix(after, "   ") || !isWordByte(byteAt(setOff, 0)) && byteAt(setOff, 0) != ',') ||
		strings.HasPrefix(setOff, "(") && planVerbs[word] && word != "add"
}

// takesObject recognises a state that is about a part of the file: "`a/b.go`: added a flag".
func takesObject(after, state string) bool {
	object, active := strings.CutPrefix(strings.TrimLeft(after, "`:|-–— "), state+" ")
	next := firstWord(text.Words(object))
	return active && inPlaceVerbs[state] && isWordByte(byteAt(strings.TrimLeft(object, "`, "), 0)) &&
		!links[next] && !containers[next] && !targets[next] && !strings.HasPrefix(after, "   ")
}

// announcesPlans recognises a title or lead-in such as "Files to create".
func announcesPlans(content string) bool {
	said := text.Words(content)
	if (planVerbs.hasAny(said) || planStates.hasAny(said)) && !editVerbs.hasAny(said) {
		// In "Remove the flag from these files", the files stay.
		object := said
		if i := slices.IndexFunc(said, func(word string) bool { return links[word] || containers[word] || word == "to" }); i > 0 {
			object = said[:i]
		}
		return len(said) == 1 || fileNouns.hasAny(object) || planVerbs[lastWord(said)] || planStates[lastWord(said)]
	}
	return containsAny(content, planUnspaced) && containsAny(content, fileUnspaced) || slices.Contains(planUnspaced, strings.Join(said, ""))
}

// intentOfSection reads the titles over a path, short of the spec's own. A path
// that is merely listed among tests may be a test that is yet to be written.
func (s *Spec) intentOfSection(i int, listed bool) intent {
	for ; i >= 0 && !s.titles[i].ofSpec; i = s.Doc.Sections[i].Parent {
		name := s.Doc.Sections[i].Title
		name = name[:min(len(name), reach)]
		switch first := firstWord(text.Words(name)); {
		case announcesPlans(name):
			return plans
		case first == "example" || first == "examples" || first == "future":
			return illustrates
		case containsAny(strings.ToLower(name), elsewhere), listed && containsAny(strings.ToLower(name), testLists):
			return allows
		}
	}
	return asserts
}
