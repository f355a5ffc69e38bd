package spec

import (
	"slices"
	"strings"

	"github.com/gatepost-action/gatepost/internal/format/markdown"
	"github.com/gatepost-action/gatepost/internal/format/text"
	"github.com/gatepost-action/gatepost/internal/report"
)

const followUp = "[follow-up]"

// Heuristic is the built-in [Fixer]. It appends a heading and a stub for each section whose absence blocks, and turns
// blocking TODO markers into "[follow-up]". It changes no other byte.
func Heuristic(d Draft, r *report.Report) ([]byte, error) {
	doc := markdown.ParseLenient(text.Decode(d.Data))
	var edits []text.Edit
	if blocks(r, noTodoMarkers.ID) {
		for _, marker := range markers(doc.Prose, "TODO") {
			edit := text.Edit{Start: marker.Start, End: marker.End, New: followUp}
			if wouldLink(doc, marker) {
				edit.New += `\`
			}
			edits = append(edits, edit)
		}
	}
	if sections := missingSections(r); len(sections) > 0 && !endsOpen(doc.Text) {
		added := blankLineAfter(doc.Text) + strings.Join(sections, "\n")
		edits = append(edits, text.Edit{Start: len(doc.Text), End: len(doc.Text), New: added})
	}
	return text.Apply(d.Data, edits)
}

func blocks(r *report.Report, rule string) bool {
	return slices.ContainsFunc(r.Results, func(result report.Result) bool { return result.Rule == rule && result.Fails() })
}

// missingSections returns a heading and a stub for each section whose absence blocks.
func missingSections(r *report.Report) (sections []string) {
	for _, tp := range topics {
		if blocks(r, tp.rule) {
			sections = append(sections, "## "+tp.heading+"\n\n"+stub+"\n")
		}
	}
	return sections
}

// blankLineAfter returns the line breaks that content needs to end in a blank line.
func blankLineAfter(content string) string {
	switch {
	case content == "" || strings.HasSuffix(content, "\n\n"):
		return ""
	case strings.HasSuffix(content, "\n"):
		return "\n"
	}
	return "\n\n"
}

// endsOpen reports whether text ends inside a fence, a comment or some other
// block that would swallow a heading. Only the author knows where that should close.
func endsOpen(content string) bool {
	doc := markdown.Parse(content + "\n\n## End")
	return len(doc.Sections) == 0 || doc.Sections[len(doc.Sections)-1].Line != doc.LineAt(len(doc.Text))
}

// wouldLink reports whether replacing a marker would form a link, "[follow-up](ana)", or a link definition,
// "[follow-up]: soon", which would hide text from readers.
func wouldLink(doc *markdown.Document, marker markdown.Span) bool {
	line := doc.LineSpan(doc.LineAt(marker.Start))
	after := doc.Text[marker.End:line.End]
	target, colon := strings.CutPrefix(after, ":")
	if !colon {
		return strings.HasPrefix(after, "(")
	}
	if strings.TrimSpace(doc.Prose[line.Start:marker.Start]) != "" {
		return false
	}
	// A definition is one word or <some words>, and perhaps a title.
	fields := strings.FieldsFunc(target, func(r rune) bool { return r == ' ' || r == '\t' })
	return len(fields) < 2 || fields[0][0] == '<' || strings.ContainsAny(fields[1][:1], `"'(`)
}
