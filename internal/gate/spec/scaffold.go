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

// isArchiveStub reports whether text begins with what OpenSpec writes as a new spec's purpose when it archives or syncs a change.
func isArchiveStub(text string) bool {
	rest, ok := strings.CutPrefix(text, "TBD")
	return ok && strings.HasPrefix(strings.TrimLeft(rest, " -–—"), "created by ")
}
