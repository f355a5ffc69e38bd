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

// archiveStub returns the offset of the TBD that opens the purpose of a spec that OpenSpec has just archived, or -1.
// The tool itself goes on "- created by archiving…"; its agents write a description after the dash.
func (s *Spec) archiveStub() (offset int, byTool bool) {
	const shortestDescription = 8 // words
	i := slices.IndexFunc(s.Doc.Sections, func(section markdown.Section) bool { return strings.EqualFold(section.Title, "purpose") })
	if i < 0 {
		return -1, false
	}
	body := s.Doc.Sections[i].Body
	purpose := strings.TrimLeft(body.In(s.Doc.Prose), " \n")
	line, _, _ := strings.Cut(purpose, "\n")
	m := stubOpening().FindStringSubmatch(line)
	if m == nil {
		return -1, false
	}
	if byTool = m[1] != ""; byTool || s.dialect.ownWords != nil && len(strings.Fields(m[2])) >= shortestDescription {
		return body.End - len(purpose), byTool
	}
	return -1, false
}

var stubOpening = lazy.Regexp(`^TBD *[-–—] *(created by (?:archiving|syncing))?(.*)`)

// withoutSlots drops the placeholders that begin a line of the section that an agent fills in later, as it does the work.
func (s *Spec) withoutSlots(spans []markdown.Span) []markdown.Span {
	i := slices.IndexFunc(s.titles, func(t title) bool { return len(t.parts) > 0 && t.parts[0] == s.dialect.record })
	if i < 0 || s.dialect.record == "" || len(spans) == 0 || s.finished() {
		return spans
	}
	record := s.Doc.Sections[i].Body
	return slices.DeleteFunc(spans, func(span markdown.Span) bool {
		return record.Start <= span.Start && span.Start < record.End && strings.TrimSpace(around(s.Doc.Prose, span).before) == ""
	})
}
