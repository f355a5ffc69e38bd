package bmad

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/gatepost-action/gatepost/internal/lazy"
)

var (
	leadIn = lazy.Regexp(`^(?:[*_]*[\[(]?[A-Za-z][A-Za-z /&-]{0,40}` +
		`(?:[\])][*_]*:?|[*_]*:[*_]*|\*\*(?: [-–—])?)|[A-Za-z]+)\s+(?:[-–—]\s+)?`)
	arrow      = lazy.Regexp(`^\s*(?:-+>|=>|→|[-–—(]?\s*(?i:renamed|moved) to)\s*`)
	joiner     = lazy.Regexp(`^\s*(?:,? and|[,&+])\s+`)
	gitLetters = map[string]Action{"A": Created, "M": Modified, "D": Deleted}
)

// entry returns the paths that a line lists, and what it says of them.
func (v vocabulary) entry(text string) ([]Claim, Action) {
	if strings.HasPrefix(text, "|") {
		return v.row(strings.Split(text, "|"))
	}
	var led Action
	first, rest, ok := cutPath(text)
	if !ok {
		lead := leadIn().FindString(text)
		led = cmp.Or(gitLetters[strings.TrimSpace(lead)], v.label(lead))
		if first, rest, ok = cutPath(text[len(lead):]); !ok || led == "" && !strings.Contains(lead, ":") {
			return nil, ""
		}
		if strings.HasPrefix(words(lead), "note") || !strings.ContainsAny(lead, ":])*") && strings.HasPrefix(words(rest)+" ", "from ") {
			return nil, "" // "Removed `a.go` from the build"
		}
	}
	paths := []Claim{{Path: first}}
	if sign := arrow().FindString(rest); sign != "" {
		to, after, ok := cutPath(rest[len(sign):])
		switch told := words(sign) != ""; {
		case ok && (told || led == Listed || path.Ext(to) == path.Ext(first)):
			paths, rest = []Claim{{Path: first, Action: Deleted}, {Path: beside(first, to), Action: Created}}, after
		case told:
			return paths, disclaimed
		}
	}
	for sign := joiner().FindString(rest); sign != ""; sign = joiner().FindString(rest) {
		next, after, ok := cutPath(rest[len(sign):])
		if !ok {
			break
		}
		if rest = after; beside(first, next) == next { // else it may be beside it, or at the root
			paths = append(paths, Claim{Path: next})
		}
	}
	if led == disclaimed {
		return paths, led
	}
	return paths, cmp.Or(v.note(rest), led)
}

// beside puts a name that has no folder into that of another path.
func beside(other, name string) string {
	if strings.Contains(strings.TrimSuffix(name, "/"), "/") {
		return name
	}
	folder, _ := path.Split(strings.TrimSuffix(other, "/"))
	return folder + name
}

// row reads the first cell that holds a path; the other cells are notes.
func (v vocabulary) row(cells []string) ([]Claim, Action) {
	for i, cell := range cells {
		if _, _, ok := cutPath(strings.TrimSpace(cell)); ok {
			paths, action := v.entry(strings.TrimSpace(cell))
			return paths, cmp.Or(action, v.note(strings.Join(slices.Delete(cells, i, i+1), "|")))
		}
	}
	return nil, ""
}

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
	disclaimingLabel = lazy.Regexp(`\b(?:` + disclaimers + `|referenced?|references|related|read only|reviewed|verified|analy[sz]ed|` +
		`examined|reused|expected|proposed|future|dependenc\w+|endpoints added|commands run|already|pre ?existing)\b|` +
		`^existing(?: files?| code| implementation)?$`)
	disclaimingNote = lazy.Regexp(`^(?:(?:existing|file|is|was|left|remains|interface) )*` +
		`(?:(?:` + disclaimers + `|already \w+|for reference|reference only)\b|(?:reference|referenced|existing|exists|pre ?existing|` +
		`read only|verified|verified only|reviewed|reused|ignored|optional|if needed|local only)$)`)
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
