package bmad

import (
	"strings"

	"github.com/gatepost-action/gatepost/internal/lazy"
)

// disclaimed marks what a File List names without claiming to have touched it.
const disclaimed Action = "disclaimed"

// actionWords gives the action of a word in a label or a note.
var actionWords = []struct {
	action        Action
	past, command string
}{
	{Created, "new created added", "create add"},
	{Modified, "modified updated changed edited", "modify update edit"},
	{Deleted, "deleted removed", "delete remove"},
	{Listed, "renamed moved", "rename move"},
}

const disclaimers = `un(?:changed|modified|touched)|no (?:\w+ )?(?:changes?|modifications?|edits?)|` +
	`not (?:yet |to |be )*(?:modif|chang|creat|touch|edit|commit|track|need|implement|requir|in git|in repo)\w*|(?:do not|don t) \w+|` +
	`(?:to|will|should) be \w+|to (?:create|modify|update|delete|change|add)|planned|deferred|skipped|reverted|git ?ignored|untracked`

var (
	disclaimingLabel = lazy.Regexp(`\b(?:` + disclaimers + `|referenced?|references|related|read only|reviewed|verified|analy[sz]ed|examined|reused|` +
		`expected|proposed|future|dependenc\w+|endpoints added|commands run|already|pre ?existing)\b|^existing(?: files?| code| implementation)?$`)
	disclaimingNote = lazy.Regexp(`^(?:(?:existing|file|is|was|left|remains|interface) )*(?:(?:` + disclaimers + `|already \w+|for reference|reference only)\b|` +
		`(?:reference|referenced|existing|exists|pre ?existing|read only|verified|verified only|reviewed|reused|ignored|optional|if needed|local only)$)`)
	removalNote = lazy.Regexp(`^(?:file )?(?:deleted|removed) (?:in|as|after|because|since|during|entirely|completely)\b`)
	clauseBreak = lazy.Regexp(`[()\[\],;:|—–#]|\s-+\s|\.\s`)
	codeSpan    = lazy.Regexp("`[^`]*`")
)

// A vocabulary reads the words around a path.
type vocabulary struct {
	// finished says that "CREATE:" reports work; until then it orders it.
	finished bool
}

func (v vocabulary) word(word string) Action {
	for _, row := range actionWords {
		past, command := strings.Contains(" "+row.past+" ", " "+word+" "), strings.Contains(" "+row.command+" ", " "+word+" ")
		switch {
		case past, command && v.finished:
			return row.action
		case command:
			return disclaimed
		}
	}
	return ""
}

// label returns what a label says of the files under it, or "".
func (v vocabulary) label(text string) Action {
	said := words(codeSpan().ReplaceAllString(text, ""))
	if disclaimingLabel().MatchString(said) {
		return disclaimed
	}
	var action Action
	for word := range strings.FieldsSeq(said) {
		switch a := v.word(word); {
		case a == "" || a == action:
		case action == "":
			action = a
		case a == Deleted || action == Deleted: // no telling which files should exist
			return disclaimed
		default:
			action = Listed
		}
	}
	return action
}

// note returns what the words beside a path say of the file, or "". Only a whole
// clause counts: "removed an import" does not delete the file.
func (v vocabulary) note(text string) Action {
	var action Action
	for _, clause := range clauseBreak().Split(codeSpan().ReplaceAllString(text, " code "), -1) {
		said := words(clause)
		if disclaimingNote().MatchString(said) && (action == "" || strings.Contains(said, "ignored")) {
			return disclaimed
		}
		a := v.word(strings.TrimPrefix(strings.TrimSuffix(said, " file"), "file "))
		if removalNote().MatchString(said) {
			a = Deleted
		}
		if a == Deleted && strings.Contains(text, strings.TrimSpace(clause)+": ") {
			continue // "Removed: an old helper"
		}
		if action == "" || a == Deleted {
			action = a
		}
	}
	return action
}
