package steps

import (
	"slices"
	"strings"
)

// codeMask replaces each byte of code.
const codeMask = '`'

// A masker hides code and comments, in which tags are only examples. A Markdown parser cannot do this: it takes a tag
// line for an HTML block that swallows fences, and an indented tag for code.
type masker struct {
	text           string
	visible, prose []byte
	lastComment    int // the offset of the last "-->"
}

// mask returns two copies of text with the same offsets. In visible, comments and everything before start are blank. In
// prose, code is masked too.
func mask(text string, start int) (visible, prose string) {
	m := masker{text: text, visible: []byte(text), prose: []byte(text), lastComment: strings.LastIndex(text, "-->")}
	m.blank(0, start)
	lines := splitLines(text, start)
	// skipNested is turned off after its first failure, so that only one search runs to the end of the file.
	skipNested, done := true, start
	for i := 0; i < len(lines); i++ {
		switch l := lines[i]; {
		case l.end <= done:
		case l.closable && l.start >= done:
			n := closingFence(lines[i:], skipNested)
			if n < 0 {
				skipNested, n = false, closingFence(lines[i:], false)
			}
			i += n
			fill(m.prose[l.start:lines[i].end], codeMask)
		case l.mark == 0 || l.start < done:
			for i+1 < len(lines) && m.continues(lines[i+1]) {
				i++
			}
			done = m.inline(max(l.start, done), lines[i].end)
		}
	}
	return string(m.visible), string(m.prose)
}

// continues reports whether a code span may run on into l.
func (m *masker) continues(l line) bool {
	s := strings.TrimSpace(m.text[l.start:l.end])
	return l.mark == 0 && s != "" && !strings.ContainsAny(s[:1], "<#|-*0123456789") && !strings.HasSuffix(strings.ToLower(s), "</step>")
}

// inline masks a paragraph's code spans and comments. It returns where it stopped, which a comment can put past the end.
func (m *masker) inline(at, end int) int {
	last := map[int]int{} // where the last run of backticks of each length starts
	for i := at; i < end; {
		n := m.backticks(i)
		if n > 0 {
			last[n] = i
		}
		i += max(n, 1)
	}
	for at < end {
		switch n := m.backticks(at); {
		case m.text[at] == '\\':
			at += 2
		case n > 0 && last[n] > at:
			to := at + n
			for run := m.backticks(to); run != n; run = m.backticks(to) {
				to += max(run, 1)
			}
			fill(m.prose[at:to+n], codeMask)
			at = to + n
		case at < m.lastComment && strings.HasPrefix(m.text[at:], "<!--"):
			to := at + strings.Index(m.text[at:], "-->") + len("-->")
			m.blank(at, to)
			at = to
		default:
			at += max(n, 1)
		}
	}
	return at
}

func (m *masker) backticks(at int) int {
	return len(m.text) - at - len(strings.TrimLeft(m.text[at:], "`"))
}

func (m *masker) blank(from, to int) {
	fill(m.visible[from:to], ' ')
	fill(m.prose[from:to], ' ')
}

func fill(text []byte, with byte) {
	for i, b := range text {
		if b != '\n' {
			text[i] = with
		}
	}
}

// A line is a line of an agent file, with what is needed to match code fences.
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

// closingFence returns the index of the line that closes the fence at lines[0]. It returns 0 if the author left the
// fence open, and -1 if no line closes it. With skipNested, it ignores fences that are part of the content: those that
// are indented further, and pairs inside a Markdown template, which authors mean as nested.
func closingFence(lines []line, skipNested bool) int {
	open, depth := lines[0], 0
	template := skipNested && (open.info == "markdown" || open.info == "md")
	// Only a markup block can quote steps. Any other block that passes a </step> and reaches a new opening fence was left open.
	markup, leftStep := slices.Contains([]string{"", "markdown", "md", "xml", "html", "text"}, open.info), false
	for i, l := range lines[1:] {
		leftStep = leftStep || l.endsStep && !markup
		switch {
		case leftStep && l.mark == open.mark && l.length == open.length && l.info != "":
			return 0
		case l.mark != open.mark || l.length < open.length || skipNested && l.indent > open.indent+3:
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
