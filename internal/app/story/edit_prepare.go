package story

import (
	"slices"
	"strings"

	"github.com/gatepost-action/gatepost/internal/format/bmad"
	"github.com/gatepost-action/gatepost/internal/format/markdown"
	"github.com/gatepost-action/gatepost/internal/format/text"
)

// skeleton returns a new story with empty sections.
func skeleton(key string) string {
	return "# Story " + key + `

Status: drafted

## Story

<!-- Who wants what, and why. -->

## Acceptance Criteria

<!-- A numbered list of what must hold once the story is done. -->

## Tasks / Subtasks

<!-- One check box a task, with the files that it touches in backticks. -->

## Dev Notes

<!-- What the builder should know, and how the work is tested. -->

## Dev Agent Record

### File List
`
}

// noFiles is the placeholder in a Gap Analysis until the story names a file.
const noFiles = "The story names no files yet."

// gapAnalysisEdits returns the edits that give a story a Gap Analysis: none if it has one.
func gapAnalysisEdits(s *bmad.Story, locate locator) []text.Edit {
	doc := s.Doc
	section, present := findSection(doc, "gap analysis", func(markdown.Span) bool { return true })
	placeholder := present && strings.TrimSpace(section.Body.In(doc.Text)) == noFiles
	if section.Filled && !placeholder {
		return nil
	}
	content := gapAnalysisText(s, locate)
	switch {
	case placeholder && content == noFiles:
		return nil
	case placeholder:
		start := section.Body.Start + strings.Index(section.Body.In(doc.Text), noFiles)
		return []text.Edit{{Start: start, End: start + len(noFiles), New: content}}
	case present:
		return []text.Edit{insertAtTop(doc, section, content)}
	}
	if record, ok := recordOf(s); ok {
		start := doc.LineSpan(record.Line).Start
		return []text.Edit{{Start: start, End: start, New: heading(record.Level, "Gap Analysis") + "\n\n" + content + "\n\n"}}
	}
	return []text.Edit{insertAfter(doc, lastLine(doc, len(doc.Text)), "## Gap Analysis\n\n"+content)}
}

func gapAnalysisText(s *bmad.Story, locate locator) string {
	var named, lines []string
	for _, task := range s.Tasks {
		named = append(named, task.Paths...)
	}
	for _, claim := range s.Claims(locate.exists) {
		if claim.Action != bmad.Deleted {
			named = append(named, claim.Path)
		}
	}
	for _, name := range named {
		path, exists := locate(name)
		line := "❌ " + name + " is missing"
		if exists {
			line = "✅ " + path + " exists"
		}
		if !slices.Contains(lines, line) {
			lines = append(lines, line)
		}
	}
	if len(lines) == 0 {
		return noFiles
	}
	return "The files that this story names, when it was prepared:\n\n" + codeBlock(lines)
}
