package spec

import (
	"fmt"
	"slices"
	"strings"

	"github.com/gatepost-action/gatepost/internal/format/markdown"
	"github.com/gatepost-action/gatepost/internal/format/text"
	"github.com/gatepost-action/gatepost/internal/report"
	"github.com/gatepost-action/gatepost/internal/rule"
)

var noTodoMarkers = Rule{
	Info: rule.Info{
		ID: "no_todo_markers", Gate: Name, Default: report.Error,
		Summary: "No TODO markers remain in the spec's prose.",
		Doc:     "A marker is `TODO` in capitals. Code, HTML comments and phrases such as \"a todo app\" hold none.",
		Why:     "A TODO is a decision that nobody has made. An agent will make it without asking.",
		Example: example("TODO: pick a currency.", "Prices are in euros."),
	},
	Check: func(s *Spec) ([]report.Finding, error) {
		return s.findingsAt(markers(s.Doc.Prose, "TODO"), "a %s marker remains", "settle it, or move it to an issue or under out of scope"), nil
	},
}

// findingsAt reports each distinct token of a line. The spans are in order.
func (s *Spec) findingsAt(spans []markdown.Span, format, hint string) []report.Finding {
	type key struct {
		line  int
		token string
	}
	var findings []report.Finding
	seen := map[key]bool{}
	for _, span := range spans {
		if k := (key{s.Doc.LineAt(span.Start), span.In(s.Doc.Text)}); !seen[k] {
			seen[k] = true
			findings = append(findings, s.finding(k.line, fmt.Sprintf(format, report.Code(k.token)), hint))
		}
	}
	return findings
}

var (
	// markerWords may be listed together: "TODO/FIXME".
	markerWords = list("TODO, TBD, FIXME, HACK, XXX")
	listJoints  = []string{"/", " / ", ", or ", ", and ", ", ", " or ", " and ", "、"}
	// markerNouns follow any marker that is being talked about: "TBD placeholders".
	markerNouns = setOf(`marker markers comment comments placeholder placeholders token tokens tag tags keyword keywords
		annotation annotations string strings text style item items entry entries 注释 标记 占位 コメント マーカー プレースホルダ`)
	// quantifiers precede one: "no TBD".
	quantifiers = setOf("no any each every zero without non word literal contain contains containing")
	// todoNouns and todoLeads go with a TODO that is a task, a state or a comment in code.
	todoNouns = setOf(`list lists app apps application status state column lane file files stub stubs count tracking management
		列表 应用 事项 清单 状态 リスト アプリ 一覧 管理 アイテム 項目 機能 を`)
	todoLeads = setOf("a an the existing stale old new inline remove removes removed resolves resolved to from into")
	// laterStates share a sentence with a TODO that is a state.
	laterStates = list("DONE, DOING, IN_PROGRESS, IN PROGRESS, IN-PROGRESS, In Progress")
	// copulas give a marker as the value of something.
	copulas = setOf("is are still remains")
	// admissions own up to unfinished work in spite of their article.
	admissions = list("is a, 's a, ’s a, still a, remains a, left as a")
)

// markers returns where word stands in prose as a note of unfinished work.
func markers(prose, word string) []markdown.Span {
	var spans []markdown.Span
	for _, at := range indexes(prose, word) {
		span := markdown.Span{Start: at, End: at + len(word)}
		if around(prose, span).isNote(word) {
			spans = append(spans, span)
		}
	}
	return spans
}

// A surroundingText is the text on each side of a token, within its line or table cell.
type surroundingText struct{ before, after string }

func around(prose string, token markdown.Span) surroundingText {
	before, after := prose[max(token.Start-reach, 0):token.Start], prose[token.End:min(token.End+reach, len(prose))]
	if end := strings.IndexAny(after, "\n|"); end >= 0 {
		after = after[:end]
	}
	return surroundingText{before[strings.LastIndexAny(before, "\n|")+1:], after}
}

// isNote reports whether a marker word in this vicinity leaves work open.
func (s surroundingText) isNote(word string) bool {
	if word == "XXX" && s.inMask() {
		return false
	}
	whole := s.outsideList()
	before := strings.TrimRight(whole.before, " ")
	switch {
	case whole.inName(word) || whole.quoted():
		return false
	case hasAnyPrefix(strings.TrimLeft(withoutReference(whole.after), " "), []string{":", "："}):
		return true
	case whole != s && isWordByte(byteAt(before, len(before)-1)) && !whole.follows(copulas):
		return false // a sentence that lists markers
	default:
		return !whole.mentioned() && (word != "TODO" || !whole.namesTask())
	}
}

// outsideList widens the token over the markers that are listed with it.
func (s surroundingText) outsideList() surroundingText {
	for previous := (surroundingText{}); s != previous; {
		previous = s
		for _, joint := range listJoints {
			for _, word := range markerWords {
				s = surroundingText{strings.TrimSuffix(s.before, word+joint), strings.TrimPrefix(s.after, joint+word)}
			}
		}
	}
	return s
}

// inMask recognises "(XXX) XXX-XXXX" and "+44 XXX XXX".
func (s surroundingText) inMask() bool {
	const gaps = " ()-,:"
	return strings.HasSuffix(strings.TrimRight(s.before, gaps), "XX") || strings.HasPrefix(strings.TrimLeft(s.after, gaps), "XX")
}

// inName is [partOfName], except for "TODO-1: decide", and for TBD, which is as
// much a blank in "timeout=TBD" as it is alone.
func (s surroundingText) inName(word string) bool {
	if word == "TBD" {
		return isWordByte(byteAt(s.before, len(s.before)-1)) || isWordByte(byteAt(s.after, 0)) ||
			byteAt(s.after, 0) == '.' && isWordByte(byteAt(s.after, 1))
	}
	if rest := withoutReference(s.after); word == "TODO" && strings.HasPrefix(rest, ":") {
		return partOfName(s.before, rest)
	}
	return partOfName(s.before, s.after)
}

// partOfName recognises FR-XXX, TODO_LIST, context.TODO() and docs/TODO.md.
func partOfName(before, after string) bool {
	joined := func(next, beyond byte) bool {
		return isWordByte(next) || strings.IndexByte("-./=", next) >= 0 && isWordByte(beyond)
	}
	return joined(byteAt(before, len(before)-1), byteAt(before, len(before)-2)) || joined(byteAt(after, 0), byteAt(after, 1))
}

// withoutReference drops the "(kim)" or "-12" that begins the text after a marker.
func withoutReference(after string) string {
	if _, rest, closed := strings.Cut(after, ")"); closed && after[0] == '(' {
		return rest
	}
	return strings.TrimLeft(after, "-#0123456789")
}

// quoted reports whether the token stands between quotation marks.
func (s surroundingText) quoted() bool {
	within := func(opening, closing string) bool {
		return strings.LastIndex(s.before, opening) > strings.LastIndex(s.before, closing) && strings.Contains(s.after, closing)
	}
	return strings.Count(s.before, `"`)%2 == 1 && strings.Count(s.after, `"`)%2 == 1 ||
		strings.HasSuffix(s.before, "'") && strings.HasPrefix(s.after, "'") ||
		within("“", "”") || within("‘", "’") || within("「", "」")
}

// mentioned reports whether the words beside a token talk about it.
func (s surroundingText) mentioned() bool { return s.follows(quantifiers) || s.precedes(markerNouns) }

// namesTask reports whether a TODO is a thing that the spec describes.
func (s surroundingText) namesTask() bool {
	before, after := sentenceBefore(s.before), sentenceAfter(s.after)
	next := firstWord(text.Words(after))
	if s.precedes(todoNouns) {
		return true
	}
	if len(text.Words(before)) == 0 && !hasAnyPrefix(strings.TrimLeft(after, " "), []string{",", "/", "→", "->"}) {
		return false
	}
	lead := strings.ToLower(strings.TrimRight(before, " "))
	if slices.ContainsFunc(admissions, func(a string) bool { return strings.HasSuffix(lead, a) }) {
		return next == "in" || next == "at" // in the code, that is
	}
	return s.follows(todoLeads) || containsAny(before, laterStates) || containsAny(after, laterStates)
}

// follows reports whether one of the leads stands just before the token. It
// does not take the letter of "Plan A TODO" for an article.
func (s surroundingText) follows(leads set) bool {
	fields := strings.Fields(strings.TrimSuffix(sentenceBefore(s.before), "-"))
	last := lastWord(fields)
	return leads[last] || len(fields) == 1 && leads[strings.ToLower(last)]
}

// precedes reports whether one of the nouns stands just after the token, and is
// not the verb of "TODO list the owners".
func (s surroundingText) precedes(nouns set) bool {
	rest := strings.ToLower(strings.TrimLeft(withoutReference(s.after), " "))
	if isWordByte(byteAt(rest, 0)) {
		noun := firstWord(text.Words(rest))
		return nouns[noun] && !hasAnyPrefix(rest[len(noun):], []string{" the ", " all "})
	}
	for noun := range nouns { // Chinese and Japanese leave no space after it
		if strings.HasPrefix(rest, noun) {
			return true
		}
	}
	return false
}

func hasAnyPrefix(content string, prefixes []string) bool {
	return slices.ContainsFunc(prefixes, func(prefix string) bool { return strings.HasPrefix(content, prefix) })
}
