package instructions

import (
	"cmp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/gatepost-action/gatepost/internal/format/markdown"
	"github.com/gatepost-action/gatepost/internal/lazy"
	"github.com/gatepost-action/gatepost/internal/report"
)

var (
	abbreviation = lazy.Regexp(`(?i)(?:\b(?:e\.?g|i\.e|vs|cf|incl|approx|max|min)|\.\.)\.$`)
	// newRule matches a line that begins a rule of its own, although the line before it has no full stop.
	newRule = lazy.Regexp(`^[\s>]*(?:\*\*|__|\p{So}|(?:Never|NEVER|Always|ALWAYS|Do not|Do NOT|DO NOT|Don't|Use|Avoid|Prefer) )`)
)

// escapable is the punctuation that formatters put a backslash before.
const escapable = `\*_#<>[]|~$`

// sentences cuts a block at full stops, but never inside code or parentheses.
func sentences(doc *markdown.Document, block markdown.Span) (all []Sentence) {
	var text strings.Builder
	line, depth := 0, 0
	end := func() {
		if words := strings.Join(strings.Fields(text.String()), " "); words != "" {
			all = append(all, Sentence{words, line})
		}
		text.Reset()
		line, depth = 0, 0
	}
	code, _ := slices.BinarySearchFunc(doc.Code, block.Start, func(c markdown.CodeSpan, at int) int { return cmp.Compare(c.Start, at) })
	for at := block.Start; at < block.End; at++ {
		shown := doc.Prose[at]
		switch {
		case code < len(doc.Code) && doc.Code[code].Start <= at:
			span := doc.Code[code]
			text.WriteString(report.Code(span.Text))
			line, at, code = cmp.Or(line, span.Line), max(at, span.End)-1, code+1
		case shown == markdown.Opaque, shown == ' ' && doc.Text[at] != ' ' && doc.Text[at] != '\t': // markup
		case shown == ' ' || shown == '\n':
			if depth == 0 && (endsSentence(text.String(), doc.Prose[at:block.End]) || shown == '\n' && startsRule(doc, at+1, text.String())) {
				end()
			}
			text.WriteByte(' ')
		case shown == '\\' && at+1 < block.End && strings.IndexByte(escapable, doc.Text[at+1]) >= 0:
			at++
			text.WriteByte(doc.Text[at])
			line = cmp.Or(line, doc.LineAt(at))
		default:
			depth = max(depth+strings.Count(doc.Prose[at:at+1], "(")-strings.Count(doc.Prose[at:at+1], ")"), 0)
			text.WriteByte(shown)
			line = cmp.Or(line, doc.LineAt(at))
		}
	}
	end()
	return all
}

// endsSentence reports whether text is a whole sentence. A full stop inside a quotation or parentheses counts before a capital letter.
func endsSentence(text, rest string) bool {
	if inner := strings.TrimRight(text, `)"”`); len(inner) < len(text) && strings.HasSuffix(inner, ".") {
		if next, _ := utf8.DecodeRuneInString(strings.TrimLeft(rest, " \n")); unicode.IsUpper(next) {
			text = inner
		}
	}
	return text != "" && strings.ContainsAny(text[len(text)-1:], ".!?") && !abbreviation().MatchString(text[max(len(text)-8, 0):])
}

// startsRule reports whether the line at an offset is more than the rest of the sentence before it.
func startsRule(doc *markdown.Document, at int, before string) bool {
	lastWord := before[strings.LastIndexByte(before, ' ')+1:]
	return newRule().MatchString(doc.Line(doc.LineAt(at))) && !strings.HasSuffix(before, ",") &&
		!slices.Contains([]string{"a", "an", "the", "and", "or", "is", "are", "to", "of", "in", "you", "must", "should", "do"}, lastWord)
}
