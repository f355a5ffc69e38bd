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
	closable   bool // whether a later line could close it
}

func splitLines(text string, start int) []line {
	var lines []line
	for s := range strings.Lines(text[start:]) {
		l := line{start: start, end: start + len(s)}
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

// closer returns the index of the line that closes the fence lines[0], or -1.
// With care, it passes over the fences that belong to the content: those that
// are indented further and, as authors mean it, pairs inside a Markdown template.
func closer(lines []line, care bool) int {
	open, depth := lines[0], 0
	template := care && (open.info == "markdown" || open.info == "md")
	for i, l := range lines[1:] {
		switch {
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
