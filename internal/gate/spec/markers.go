package spec

import (
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/gatepost-action/gatepost/internal/format/markdown"
	"github.com/gatepost-action/gatepost/internal/format/text"
	"github.com/gatepost-action/gatepost/internal/lazy"
	"github.com/gatepost-action/gatepost/internal/report"
	"github.com/gatepost-action/gatepost/internal/rule"
)

var noTodoMarkers = Rule{
	Info: rule.Info{
		ID: "no_todo_markers", Gate: Name, Default: report.Error,
		Summary: "No TODO markers remain in the spec's prose.",
		Doc: "A marker is `TODO` in capitals. Code, HTML comments and phrases such as \"a todo app\" hold none. Nor does a " +
			"sentence that cites one: \"the TODO in cart.go\".",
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
	markerWords    = list("TODO, TBD, FIXME, HACK, XXX")
	listSeparators = []string{"/", " / ", ", or ", ", and ", ", ", " or ", " and ", "、"}
	// markerNouns follow a marker that the sentence is only discussing: "TBD placeholders".
	markerNouns = setOf(`marker markers comment comments placeholder placeholders token tokens tag tags keyword keywords
		annotation annotations string strings text style item items entry entries 注释 标记 占位 コメント マーカー プレースホルダ`)
	// quantifiers precede such a marker: "no TBD".
	quantifiers = setOf("no any each every zero without non word literal contain contains containing")
	// todoNouns follow, and todoPrefixes precede, a TODO that means a task, a state, a comment in code, or "all" in Spanish.
	todoNouns = setOf(`list lists app apps application status state column lane file files stub stubs count tracking management el lo o
		列表 应用 事项 清单 状态 リスト アプリ 一覧 管理 アイテム 項目 機能 を`)
	todoPrefixes = setOf("a an the existing stale old new inline remove removes removed resolves resolved to from into")
	// citingWords precede a TODO that stands in the code: "tracked by TODO(tax) in cart.go".
	citingWords = setOf("by as see per that this")
	// otherStates show that a TODO in the same sentence is a workflow state.
	otherStates = list("DONE, DOING, IN_PROGRESS, IN PROGRESS, IN-PROGRESS, In Progress")
	// linkingVerbs make a marker the value of something: "the limit is TODO/TBD".
	linkingVerbs = setOf("is are still remains")
	// unfinishedPhrases mark unfinished work, although they end in an article: "there is a TODO".
	unfinishedPhrases = list("is a, 's a, ’s a, still a, remains a, left as a")
)

// codeLocation matches the words after a TODO that say where in the code it stands: "in limits.go:14", "at line 14".
var codeLocation = lazy.Regexp("^ *(?:in|at|on|from) +(?:`|lines? \\d|[\\w/-]+\\.[a-z]{1,5}\\b)")

// markers returns the places in prose where word marks unfinished work.
func markers(prose, word string) []markdown.Span {
	var spans []markdown.Span
	for _, at := range indexes(prose, word) {
		span := markdown.Span{Start: at, End: at + len(word)}
		if around(prose, span).isMarker(word) {
			spans = append(spans, span)
		}
	}
	return spans
}

// A surroundingText is the text on each side of a token, within its line or table cell.
type surroundingText struct{ before, after string }

func around(prose string, token markdown.Span) surroundingText {
	before, after := prose[max(token.Start-maxContext, 0):token.Start], prose[token.End:min(token.End+maxContext, len(prose))]
	if end := strings.IndexAny(after, "\n|"); end >= 0 {
		after = after[:end]
	}
	return surroundingText{before[strings.LastIndexAny(before, "\n|")+1:], after}
}

// isMarker reports whether word marks unfinished work, given the text around it.
func (s surroundingText) isMarker(word string) bool {
	if word == "XXX" && s.inNumberMask() {
		return false
	}
	whole := s.aroundList()
	before := strings.TrimRight(whole.before, " ")
	switch {
	case whole.inName(word) || whole.quoted():
		return false
	case hasAnyPrefix(strings.TrimLeft(withoutReference(whole.after), " "), []string{":", "："}):
		return true
	case whole != s && isWordByte(byteAt(before, len(before)-1)) && !whole.follows(linkingVerbs):
		return false // a sentence that lists markers
	default:
		return !whole.isDiscussed() && (word != "TODO" || !whole.namesTask())
	}
}

// aroundList returns the text around the whole list of markers that the token is part of: "TODO/FIXME".
func (s surroundingText) aroundList() surroundingText {
	for previous := (surroundingText{}); s != previous; {
		previous = s
		for _, separator := range listSeparators {
			for _, word := range markerWords {
				s = surroundingText{strings.TrimSuffix(s.before, word+separator), strings.TrimPrefix(s.after, separator+word)}
			}
		}
	}
	return s
}

// inNumberMask recognises "(XXX) XXX-XXXX" and "+44 XXX XXX".
func (s surroundingText) inNumberMask() bool {
	const gaps = " ()-,:"
	return strings.HasSuffix(strings.TrimRight(s.before, gaps), "XX") || strings.HasPrefix(strings.TrimLeft(s.after, gaps), "XX")
}

// inName is [partOfName], with two exceptions: "TODO-1: decide" is a marker, and so is the TBD in "timeout=TBD".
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

// partOfName recognises FR-XXX, TODO_LIST, MÉTODO, context.TODO() and docs/TODO.md.
func partOfName(before, after string) bool {
	joined := func(next, beyond byte) bool {
		return isWordByte(next) || strings.IndexByte("-./=", next) >= 0 && isWordByte(beyond)
	}
	previous, _ := utf8.DecodeLastRuneInString(before)
	return unicode.Is(unicode.Latin, previous) || joined(byteAt(before, len(before)-1), byteAt(before, len(before)-2)) ||
		joined(byteAt(after, 0), byteAt(after, 1))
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

// isDiscussed reports whether the words beside a token talk about it.
func (s surroundingText) isDiscussed() bool { return s.follows(quantifiers) || s.precedes(markerNouns) }

// namesTask reports whether a TODO is a thing that the spec describes.
func (s surroundingText) namesTask() bool {
	before, after := sentenceBefore(s.before), sentenceAfter(s.after)
	next := firstWord(text.Words(withoutReference(after)))
	if s.precedes(todoNouns) {
		return true
	}
	if len(text.Words(before)) == 0 && !hasAnyPrefix(strings.TrimLeft(after, " "), []string{",", "/", "→", "->"}) {
		return false
	}
	preceding := strings.ToLower(strings.TrimRight(before, " "))
	if slices.ContainsFunc(unfinishedPhrases, func(a string) bool { return strings.HasSuffix(preceding, a) }) {
		return next == "in" || next == "at" // "a TODO in main.go" cites a comment in code
	}
	return s.follows(todoPrefixes) || containsAny(before, otherStates) || containsAny(after, otherStates) ||
		endsNounPhrase(before) || s.follows(citingWords) && codeLocation().MatchString(withoutReference(s.after))
}

// endsNounPhrase recognises the words before a TODO that is a thing: "the handler's", "a long-standing".
func endsNounPhrase(before string) bool {
	words := strings.Fields(strings.ToLower(before))
	if isPossessed(before) {
		return len(words) > 1 && todoPrefixes[words[len(words)-2]]
	}
	for len(words) > 0 && strings.Contains(strings.Trim(lastWord(words), "-"), "-") {
		if words = words[:len(words)-1]; todoPrefixes[lastWord(words)] {
			return true
		}
	}
	return false
}

// follows reports whether one of the words is just before the token. The "A" of "Plan A TODO" does not count as an article.
func (s surroundingText) follows(words set) bool {
	fields := strings.Fields(strings.TrimSuffix(sentenceBefore(s.before), "-"))
	last := lastWord(fields)
	return words[last] || len(fields) == 1 && words[strings.ToLower(last)]
}

// precedes reports whether one of the nouns is just after the token. A verb, as in "TODO list the owners", does not count.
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
