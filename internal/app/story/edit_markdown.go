package story

import (
	"strings"
	"unicode"

	"github.com/gatepost-action/gatepost/internal/format/markdown"
	"github.com/gatepost-action/gatepost/internal/format/text"
)

// A locator says where in the tree a named file is, and whether it exists.
type locator func(named string) (path string, exists bool)

func (locate locator) exists(named string) bool {
	_, exists := locate(named)
	return exists
}

// insertAfter inserts a paragraph below a line, with a blank line on each side.
func insertAfter(doc *markdown.Document, line int, content string) text.Edit {
	end := doc.LineSpan(line).End
	next, _, _ := strings.Cut(strings.TrimPrefix(doc.Text[end:], "\n"), "\n")
	if strings.TrimSpace(next) != "" {
		content += "\n"
	}
	return text.Edit{Start: end, End: end, New: "\n\n" + content}
}

// insertAtTop inserts a paragraph below the title of a section.
func insertAtTop(doc *markdown.Document, s markdown.Section, content string) text.Edit {
	line := max(s.Line, doc.LineAt(s.Body.Start-1))
	if !s.IsLabel() && !strings.HasPrefix(strings.TrimSpace(doc.Line(s.Line)), "#") && strings.Trim(doc.Line(line), "=- \t") != "" {
		line++ // the title's underline
	}
	return insertAfter(doc, line, content)
}

// lastLine returns the last line before an offset that is not blank.
func lastLine(doc *markdown.Document, offset int) int {
	return doc.LineAt(len(strings.TrimRight(doc.Text[:offset], " \t\n")))
}

// heading returns a title at a section's level.
func heading(level int, title string) string {
	if level > 6 {
		return "**" + title + ":**"
	}
	return strings.Repeat("#", level) + " " + title
}

// findSection returns the first section whose body suits and whose title has words, given in lower case, at its start or
// after one other word. That leaves out a task whose title only mentions them.
func findSection(doc *markdown.Document, words string, suits func(body markdown.Span) bool) (markdown.Section, bool) {
	for i, s := range doc.Sections {
		storyTitle := i == 0 && s.Level == 1
		before, _, found := strings.Cut(strings.ToLower(s.Title), words)
		if found && suits(s.Body) && !storyTitle && len(strings.Fields(before)) <= 1 && !strings.Contains(before, ":") {
			return s, true
		}
	}
	return markdown.Section{}, false
}

// codeBlock fences lines, so that nothing in them is markup, a TODO marker or a path that the spec gate would look for.
// Each line must begin with text of ours, so that it cannot close the fence.
func codeBlock(lines []string) string {
	var b strings.Builder
	for _, line := range lines {
		b.WriteString(oneLine(line) + "\n")
	}
	return "```text\n" + b.String() + "```"
}

func oneLine(s string) string {
	return strings.Join(strings.FieldsFunc(s, func(r rune) bool { return unicode.IsSpace(r) || unicode.IsControl(r) }), " ")
}
