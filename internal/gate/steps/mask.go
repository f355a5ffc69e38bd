package steps

import "strings"

// opaque stands for each byte of code.
const opaque = '`'

// A masker hides what only shows tags. A Markdown parser will not do: to it, a
// tag line opens an HTML block that swallows fences, and an indented tag is code.
type masker struct {
	text        string
	said, prose []byte
	lastComment int // the offset of the last "-->"
}

// mask returns two copies of text with the same offsets. Said lacks comments and
// all before start; prose also lacks code.
func mask(text string, start int) (said, prose string) {
	m := masker{text: text, said: []byte(text), prose: []byte(text), lastComment: strings.LastIndex(text, "-->")}
	m.blank(0, start)
	lines := splitLines(text, start)
	// Care is dropped once it fails, so that only one search runs to the end.
	care, done := true, start
	for i := 0; i < len(lines); i++ {
		switch l := lines[i]; {
		case l.end <= done:
		case l.closable && l.start >= done:
			n := closer(lines[i:], care)
			if n < 0 {
				care, n = false, closer(lines[i:], false)
			}
			i += n
			fill(m.prose[l.start:lines[i].end], opaque)
		case l.mark == 0 || l.start < done:
			for i+1 < len(lines) && m.continues(lines[i+1]) {
				i++
			}
			done = m.inline(max(l.start, done), lines[i].end)
		}
	}
	return string(m.said), string(m.prose)
}

// continues reports whether a code span may run on into l.
func (m *masker) continues(l line) bool {
	s := strings.TrimSpace(m.text[l.start:l.end])
	return l.mark == 0 && s != "" && !strings.ContainsAny(s[:1], "<#|-*0123456789") && !strings.HasSuffix(strings.ToLower(s), "</step>")
}

// inline hides the code spans and comments of a paragraph, and returns where it
// stopped: a comment may outlast the paragraph.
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
			fill(m.prose[at:to+n], opaque)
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
	fill(m.said[from:to], ' ')
	fill(m.prose[from:to], ' ')
}

func fill(text []byte, with byte) {
	for i, b := range text {
		if b != '\n' {
			text[i] = with
		}
	}
}
