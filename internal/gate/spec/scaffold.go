package spec

import (
	"slices"
	"strings"

	"github.com/gatepost-action/gatepost/internal/format/markdown"
	"github.com/gatepost-action/gatepost/internal/lazy"
)

// commentAsText matches a requirement's or scenario's name, or a step such as **WHEN**, that is only a comment.
var commentAsText = lazy.Regexp(`^ *(?:#{3,4} +[\pL ]+[:：]|[-*] +\*\*[\p{Lu}\p{Lo} ]+:?\*\*:?) *(<!--.*-->) *$`)

// commentBlanks returns the comments that a template left where the spec's own text should be.
func (s *Spec) commentBlanks() []markdown.Span {
	if s.dialect.ownWords == nil || !strings.Contains(s.Doc.Text, "<!--") {
		return nil
	}
	var spans []markdown.Span
	for line := 1; line <= len(s.Doc.LineStarts); line++ {
		span := s.Doc.LineSpan(line)
		if m := commentAsText().FindStringSubmatchIndex(span.In(s.Doc.Text)); m != nil {
			comment := markdown.Span{Start: span.Start + m[2], End: span.Start + m[3]}
			inProse := strings.Trim(s.Doc.Prose[span.Start:comment.Start], " `") != ""
			if inProse && strings.TrimSpace(comment.In(s.Doc.Prose)) == "" && !s.continuesAfter(line) {
				spans = append(spans, comment)
			}
		}
	}
	for _, section := range s.Doc.Sections {
		at := strings.Index(section.Body.In(s.Doc.Text), "<!--")
		if at >= 0 && !section.Filled && slices.Contains(s.dialect.ownWords, strings.ToLower(section.Title)) {
			start := section.Body.Start + at
			spans = append(spans, markdown.Span{Start: start, End: s.Doc.LineSpan(s.Doc.LineAt(start)).End})
		}
	}
	return spans
}

// continuesAfter reports whether the next line is indented further, and so holds the rest of a list item.
func (s *Spec) continuesAfter(line int) bool {
	indent := func(line string) int { return len(line) - len(strings.TrimLeft(line, " \t")) }
	return line < len(s.Doc.LineStarts) && indent(s.Doc.Line(line+1)) > indent(s.Doc.Line(line)) &&
		strings.TrimSpace(s.Doc.LineSpan(line+1).In(s.Doc.Prose)) != ""
}

// isArchiveStub reports whether a placeholder is the "TBD - created by archiving…" that OpenSpec writes as a new spec's
// purpose. Its agents write a description of the spec after the dash instead.
func (s *Spec) isArchiveStub(token markdown.Span) bool {
	const shortestDescription = 8 // words
	line := s.Doc.Prose[token.End:s.Doc.LineSpan(s.Doc.LineAt(token.Start)).End]
	rest := strings.TrimLeft(line, " -–—")
	if token.In(s.Doc.Prose) != "TBD" || rest == strings.TrimLeft(line, " ") {
		return false
	}
	beginsPurpose := func(section markdown.Section) bool {
		return strings.EqualFold(section.Title, "purpose") && section.Body.Start <= token.Start &&
			strings.TrimSpace(s.Doc.Prose[section.Body.Start:token.Start]) == ""
	}
	return strings.HasPrefix(rest, "created by ") || slices.Contains(s.dialect.ownWords, "purpose") &&
		len(strings.Fields(rest)) >= shortestDescription && slices.ContainsFunc(s.Doc.Sections, beginsPurpose)
}
