package spec

import (
	"slices"
	"strings"

	"github.com/gatepost-action/gatepost/internal/markdown"
	"github.com/gatepost-action/gatepost/internal/report"
)

var noPlaceholderTokens = Rule{
	ID:       "no_placeholder_tokens",
	Doc:      "No TBD, XXX, <PLACEHOLDER> or template token remains in the spec's prose.",
	Severity: report.Error,
	Check: func(s *Spec) ([]report.Finding, error) {
		return s.findingsAt(placeholders(s.Doc.Prose, s.dialect.tokens),
			"the placeholder %s is not filled in", "replace it with the real content, or put it in backticks if it is meant literally"), nil
	},
}

const longestToken = 100

// placeholders returns the blanks in prose, in order and none inside another.
func placeholders(prose string, tokens []string) []markdown.Span {
	spans := slices.Concat(markers(prose, "TBD"), markers(prose, "XXX"))
	for _, at := range indexes(prose, "<") {
		if length := angleBlank(prose[:at], prose[at:]); length > 0 {
			spans = append(spans, markdown.Span{Start: at, End: at + length})
		}
	}
	for _, token := range tokens {
		for _, at := range indexes(prose, token) {
			spans = append(spans, markdown.Span{Start: at, End: at + tokenLength(prose[at:], token)})
		}
	}
	slices.SortStableFunc(spans, func(a, b markdown.Span) int { return a.Start - b.Start })
	var outer []markdown.Span
	for _, span := range spans {
		if len(outer) == 0 || span.Start >= outer[len(outer)-1].End {
			outer = append(outer, span)
		}
	}
	return outer
}

// tokenLength extends a token that begins text to its closing bracket, if it
// lacks one and that is near.
func tokenLength(text, token string) int {
	line, _, _ := strings.Cut(text[:min(len(text), longestToken)], "\n")
	if strings.ContainsAny(token, `]}"`) {
		return len(token)
	}
	return max(strings.IndexAny(line, "]>")+1, len(token))
}

// angleBlank returns the length of the <FEATURE NAME> that begins text, or 0.
// Type arguments, parts of a pattern and the values of options are not blanks.
func angleBlank(before, text string) int {
	const shortest = 3 // <T> and <ID> are notation
	name, rest, closed := strings.Cut(text[1:min(len(text), longestToken)], ">")
	if !closed || len(name) < shortest || name[0] < 'A' || name[0] > 'Z' || strings.Trim(name, "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_- ") != "" {
		return 0
	}
	if partOfName(before, rest) || strings.HasPrefix(lastWord(strings.Fields(sentenceBefore(before))), "--") {
		return 0
	}
	return len(name) + len("<>")
}
