package integrity

import (
	"iter"
	"slices"
	"strings"
	"unicode"

	"github.com/gatepost-action/gatepost/internal/change"
)

// Cues are the beginnings of what a rule looks for. A changed line that has one gives the rule cause to read the file.
// They may be too many, which costs a request, but never too few.
type cues []string

// in reports whether a line has a cue, other than in the middle of a word.
func (cs cues) in(line string) bool {
	return slices.ContainsFunc(cs, func(cue string) bool {
		for from := 0; ; from++ {
			i := strings.Index(line[from:], cue)
			if from += i; i < 0 {
				return false
			}
			if from == 0 || !isWordRune(rune(cue[0])) || !isWordRune(rune(line[from-1])) {
				return true
			}
		}
	})
}

func (cs cues) inAny(lines iter.Seq[change.Line]) bool { return change.AnyLine(lines, cs.in) }

func isWordRune(r rune) bool { return r == '_' || unicode.IsLetter(r) || unicode.IsDigit(r) }

// wordsOf returns the identifiers, numbers and words of a text.
func wordsOf(text string) []string {
	return strings.FieldsFunc(text, func(r rune) bool { return !isWordRune(r) })
}

// isRemark reports whether a line is blank, or by its look a comment.
func isRemark(line string) bool {
	line = strings.TrimSpace(line)
	switch {
	case line == "" || line == "*":
		return true
	case line[0] == '#':
		return !strings.HasPrefix(line, "#[")
	}
	return slices.Contains([]string{"//", "/*", "* ", "*/", "{/"}, line[:min(2, len(line))])
}

// countCode returns how many of the lines are not remarks.
func countCode(lines iter.Seq[change.Line]) (n int) {
	for line := range lines {
		if !isRemark(line.Text) {
			n++
		}
	}
	return n
}
