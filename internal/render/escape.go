package render

import (
	"slices"
	"strings"

	"github.com/gatepost-action/gatepost/internal/lazy"
	"github.com/gatepost-action/gatepost/internal/report"
)

// maxTextBytes keeps one enormous message from crowding out all the others.
const maxTextBytes = 2000

// A span is a stretch of report text: prose, or a name.
type span struct {
	text string
	code bool
}

// inline returns Markdown that shows report text as written, with its code spans and no other markup. It can start a line.
func inline(text string) string {
	var b, name strings.Builder
	flush := func() {
		b.WriteString(fenced(name.String()))
		name.Reset()
	}
	for _, s := range spans(strings.TrimSpace(Cut(Visible(text), maxTextBytes))) {
		switch {
		case s.code:
			// Spans that touch become one, or their fences would run together.
			name.WriteString(s.text)
		case s.text != "":
			flush()
			b.WriteString(escape(s.text, b.Len() == 0))
		}
	}
	flush()
	return b.String()
}

// code returns a code span that shows a name.
func code(name string) string {
	return fenced(Cut(Visible(name), maxTextBytes))
}

func fenced(name string) string {
	if name == "" {
		return ""
	}
	// A backtick is legal in a mail address, so an autolinker may read one
	// straight through the fence unless there is a space in the way.
	address := strings.Contains(name, "@") && strings.Contains(name, ".")
	if (padded(name) || address) && !strings.Contains(name, "`") {
		name = " " + name + " "
	}
	return report.Code(name)
}

// padded reports whether Markdown would drop a space from each end of a code span.
func padded(s string) bool {
	return strings.HasPrefix(s, " ") && strings.HasSuffix(s, " ") && strings.Trim(s, " ") != ""
}

// spans undoes [report.Code]: a run of backticks opens a name, and the next run
// of the same length closes it. A run without a partner is prose.
func spans(text string) []span {
	var runs [][2]int
	for i := range len(text) {
		switch {
		case text[i] != '`':
		case i > 0 && text[i-1] == '`':
			runs[len(runs)-1][1]++
		default:
			runs = append(runs, [2]int{i, i + 1})
		}
	}
	partner, next := make([]int, len(runs)), map[int]int{}
	for i, run := range slices.Backward(runs) {
		length := run[1] - run[0]
		partner[i], next[length] = next[length], i
	}

	var out []span
	done := 0
	for i, open := range runs {
		if open[0] < done || partner[i] == 0 {
			continue
		}
		closing := runs[partner[i]]
		name := text[open[1]:closing[0]]
		if padded(name) && strings.Contains(name, "`") {
			name = name[1 : len(name)-1]
		}
		out = append(append(out, prose(text[done:open[0]])...), span{name, true})
		done = closing[1]
	}
	return append(out, prose(text[done:])...)
}

// autolinked matches a word that GitHub acts on: a mention or mail address, math, an issue reference, a URL or an emoji
// code. Most are found after the Markdown is parsed, when backslashes are gone, so only a code span stops them.
var autolinked = lazy.Regexp(`(?i)[!-~]*(?:[@$]|#\d|gh-\d|://|www\.|:[\w+-]+:)[!-~]*`)

// prose splits text so that its autolinked words become code spans.
func prose(text string) []span {
	var out []span
	done := 0
	for _, match := range autolinked().FindAllStringIndex(text, -1) {
		word := strings.TrimLeft(text[match[0]:match[1]], `("'`)
		start := match[1] - len(word)
		word = strings.TrimRight(word, `)"'.,;`)
		if strings.Count(word, ":") == 1 {
			word = strings.TrimSuffix(word, ":")
		}
		out = append(out, span{text[done:start], false}, span{word, true})
		done = start + len(word)
	}
	return append(out, span{text[done:], false})
}

// escape puts a backslash before inline markup and, at the start of a line, before list markers, rules and table rows.
func escape(text string, startsLine bool) string {
	marker := -1
	if startsLine {
		marker = len(text) - len(strings.TrimLeft(text, "0123456789"))
	}
	var b strings.Builder
	for i, r := range text {
		if strings.ContainsRune("\\`*_[]<>&~|#", r) || i == marker && strings.ContainsRune("-+=:.)", r) {
			b.WriteByte('\\')
		}
		b.WriteRune(r)
	}
	return b.String()
}
