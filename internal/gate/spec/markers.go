package spec

import (
	"fmt"
	"slices"
	"strings"

	"github.com/gatepost-action/gatepost/internal/markdown"
	"github.com/gatepost-action/gatepost/internal/report"
)

var noTodoMarkers = Rule{
	ID:       "no_todo_markers",
	Doc:      "No TODO markers remain in the spec's prose.",
	Severity: report.Error,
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
	// markerNouns follow a word that is being talked about: "TODO comments".
	markerNouns = setOf(`marker markers comment comments placeholder placeholders token tokens list lists app apps application
		item items entry entries tag tags keyword keywords status state column annotation annotations`)
	// determiners precede one: "a TODO".
	determiners = setOf("a an no any each every")
	// fellows share a sentence with one that names a state or a kind of comment.
	fellows       = list("DONE, DOING, IN_PROGRESS, IN PROGRESS, IN-PROGRESS, FIXME")
	unspacedNouns = list("列表, 应用, 注释, 标记, リスト, アプリ, コメント")
	openingQuotes = list(`", ', “, ‘, 「`)
	closingQuotes = list(`", ', ”, ’, 」`)
)

// markers returns where word stands in prose as a note of unfinished work.
func markers(prose, word string) []markdown.Span {
	var spans []markdown.Span
	for _, at := range indexes(prose, word) {
		before, after := prose[:at], prose[at+len(word):]
		if !partOfName(before, after) && !mentioned(before, after) {
			spans = append(spans, markdown.Span{Start: at, End: at + len(word)})
		}
	}
	return spans
}

// partOfName recognises FR-XXX, TODO_LIST, context.TODO() and docs/TODO.md.
func partOfName(before, after string) bool {
	joined := func(next, beyond byte) bool {
		return isWordByte(next) || strings.IndexByte("-./=", next) >= 0 && isWordByte(beyond)
	}
	return joined(byteAt(before, len(before)-1), byteAt(before, len(before)-2)) || joined(byteAt(after, 0), byteAt(after, 1))
}

// mentioned reports whether the text around a word talks about it.
func mentioned(before, after string) bool {
	before, after = sentenceBefore(before), sentenceAfter(after)
	before = before[strings.LastIndexByte(before, '\n')+1:]
	after, _, _ = strings.Cut(after, "\n")
	trimmed := strings.TrimLeft(after, " ")
	switch {
	case slices.ContainsFunc(openingQuotes, func(q string) bool { return strings.HasSuffix(before, q) }) && hasAnyPrefix(after, closingQuotes):
		return true
	case hasAnyPrefix(trimmed, []string{":", "：", "("}):
		return false
	default:
		next, _, _ := strings.Cut(strings.ToLower(trimmed), " ")
		return markerNouns[strings.TrimRight(next, ".,;:)")] || hasAnyPrefix(trimmed, unspacedNouns) ||
			endsInDeterminer(before) || containsAny(before, fellows) || containsAny(after, fellows)
	}
}

// endsInDeterminer does not take the letter of "Plan A TBD" for an article.
func endsInDeterminer(before string) bool {
	fields := strings.Fields(before)
	last := lastWord(fields)
	return determiners[last] || len(fields) == 1 && determiners[strings.ToLower(last)]
}

func hasAnyPrefix(text string, prefixes []string) bool {
	return slices.ContainsFunc(prefixes, func(prefix string) bool { return strings.HasPrefix(text, prefix) })
}
