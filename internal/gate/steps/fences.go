package steps

import (
	"slices"
	"strings"
)

// A line is a line of an agent file, as far as fences care.
type line struct {
	start, end int
	mark       byte // '`' or '~' if the line is a fence
	length     int
	indent     int
	info       string
	endsStep   bool
	closable   bool // whether a later line could close it
}

func splitLines(text string, start int) []line {
	var lines []line
	for s := range strings.Lines(text[start:]) {
		l := line{start: start, end: start + len(s)}
		l.endsStep = strings.HasPrefix(strings.TrimSpace(s), "</step>")
		// A fence may follow the markers of a list item or a quotation.
		rest := strings.TrimLeft(s, " \t>-*+.)0123456789")
		if strings.HasPrefix(rest, "```") || strings.HasPrefix(rest, "~~~") {
			info := strings.TrimLeft(rest, rest[:1])
			if rest[0] == '~' || !strings.Contains(info, "`") {
				l.mark, l.length, l.indent = rest[0], len(rest)-len(info), len(s)-len(rest)
				l.info = strings.ToLower(strings.TrimSpace(info))
			}
		}
		lines, start = append(lines, l), l.end
	}
	longest := map[byte]int{}
	for i := range slices.Backward(lines) {
		if l := &lines[i]; l.mark != 0 {
			l.closable = longest[l.mark] >= l.length
			if l.info == "" {
				longest[l.mark] = max(longest[l.mark], l.length)
			}
		}
	}
	return lines
}

// closer returns the index of the line that closes the fence lines[0]: 0 if it was
// left open, and -1 if none was found.
// With care, it passes over the fences that belong to the content: those that
// are indented further and, as authors mean it, pairs inside a Markdown template.
func closer(lines []line, care bool) int {
	open, depth := lines[0], 0
	template := care && (open.info == "markdown" || open.info == "md")
	// Only markup quotes steps. Other code that runs past the end of one, up to the
	// start of more code, was left open.
	markup, leftStep := slices.Contains([]string{"", "markdown", "md", "xml", "html", "text"}, open.info), false
	for i, l := range lines[1:] {
		leftStep = leftStep || l.endsStep && !markup
		switch {
		case leftStep && l.mark == open.mark && l.length == open.length && l.info != "":
			return 0
		case l.mark != open.mark || l.length < open.length || care && l.indent > open.indent+3:
		case l.info == "" && depth == 0:
			return i + 1
		case l.info == "":
			depth--
		case template:
			depth++
		}
	}
	return -1
}
