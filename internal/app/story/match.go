package story

import (
	"strings"
	"unicode"

	"github.com/gatepost-action/gatepost/internal/lazy"
)

var (
	taskNumber   = lazy.Regexp(`^[\s*_]*(?:(?:sub)?task\s*#?(\d+(?:\.\d+)*)\b|(\d+(?:\.\d+)+)\b|(\d+)[.:)]\s)`)
	criteriaNote = lazy.Regexp(`\(acs?[\s:#\d][^)]*\)`)
)

// A wording is a task's text without what agents drop when they quote it: case,
// markup, punctuation and the note of its acceptance criteria.
type wording struct {
	number string // "2.1" of "Task 2.1: Charge cards"
	words  string
}

func wordingOf(text string) wording {
	var w wording
	text = criteriaNote().ReplaceAllString(strings.ToLower(text), "")
	if m := taskNumber().FindStringSubmatch(text); m != nil {
		w.number, text = m[1]+m[2]+m[3], text[len(m[0]):]
	}
	w.words = strings.Join(strings.FieldsFunc(text, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsNumber(r) }), " ")
	return w
}

// matches reports whether w, from an artifact, is a task's words or only its number.
func (w wording) matches(task wording) bool {
	if w.words == "" {
		return w.number != "" && w.number == task.number
	}
	return w.words == task.words && (w.number == "" || task.number == "" || w.number == task.number)
}

// mayMatch is looser than names. It serves refutations, where a miss would tick
// a task that an inspector found undone.
func (w wording) mayMatch(task wording) bool {
	if w.number != "" && task.number != "" {
		return w.number == task.number || w.words != "" && w.words == task.words
	}
	a, b := " "+w.words+" ", " "+task.words+" "
	return w.words != "" && task.words != "" && (strings.Contains(a, b) || strings.Contains(b, a))
}
