package bmad

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/gatepost-action/gatepost/internal/lazy"
)

var (
	entryPrefix = lazy.Regexp(`^(?:[*_]*[\[(]?[A-Za-z][A-Za-z /&-]{0,40}` +
		`(?:[\])][*_]*:?|[*_]*:[*_]*|\*\*(?: [-–—])?)|[A-Za-z]+)\s+(?:[-–—]\s+)?`)
	arrow      = lazy.Regexp(`^\s*(?:-+>|=>|→|[-–—(]?\s*(?i:renamed|moved) to)\s*`)
	joiner     = lazy.Regexp(`^\s*(?:,? and|[,&+])\s+`)
	gitLetters = map[string]Action{"A": Created, "M": Modified, "D": Deleted}
)

// entry returns the paths that a line lists, and what it says of them.
func (r actionReader) entry(text string) ([]Claim, Action) {
	if strings.HasPrefix(text, "|") {
		return r.row(strings.Split(text, "|"))
	}
	var prefixAction Action
	first, rest, ok := cutPath(text)
	if !ok {
		prefix := entryPrefix().FindString(text)
		prefixAction = cmp.Or(gitLetters[strings.TrimSpace(prefix)], r.label(prefix))
		if first, rest, ok = cutPath(text[len(prefix):]); !ok || prefixAction == "" && !strings.Contains(prefix, ":") {
			return nil, ""
		}
		if strings.HasPrefix(words(prefix), "note") || !strings.ContainsAny(prefix, ":])*") && strings.HasPrefix(words(rest)+" ", "from ") {
			return nil, "" // "Removed `a.go` from the build"
		}
	}
	paths := []Claim{{Path: first}}
	if sign := arrow().FindString(rest); sign != "" {
		to, after, ok := cutPath(rest[len(sign):])
		switch explicit := words(sign) != ""; {
		case ok && (explicit || prefixAction == Listed || path.Ext(to) == path.Ext(first)):
			paths, rest = []Claim{{Path: first, Action: Deleted}, {Path: inFolderOf(first, to), Action: Created}}, after
		case explicit, rest[len(sign):] == "": // the new name may be on the next line
			return paths, disclaimed
		}
	}
	for sign := joiner().FindString(rest); sign != ""; sign = joiner().FindString(rest) {
		next, after, ok := cutPath(rest[len(sign):])
		if !ok {
			break
		}
		if rest = after; inFolderOf(first, next) == next { // a bare name could be in first's folder or at the root
			paths = append(paths, Claim{Path: next})
		}
	}
	if prefixAction == disclaimed {
		return paths, prefixAction
	}
	return paths, cmp.Or(r.note(rest), prefixAction)
}

// inFolderOf returns name in the folder of other, unless name has a folder of its own.
func inFolderOf(other, name string) string {
	if strings.Contains(strings.TrimSuffix(name, "/"), "/") {
		return name
	}
	folder, _ := path.Split(strings.TrimSuffix(other, "/"))
	return folder + name
}

// row reads the first cell that holds a path; the other cells are notes.
func (r actionReader) row(cells []string) ([]Claim, Action) {
	for i, cell := range cells {
		if _, _, ok := cutPath(strings.TrimSpace(cell)); ok {
			paths, action := r.entry(strings.TrimSpace(cell))
			return paths, cmp.Or(action, r.note(strings.Join(slices.Delete(cells, i, i+1), "|")))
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

// An actionReader finds the action in the words around a path.
type actionReader struct {
	// In a finished story "CREATE:" reports work that was done. In any other it is an instruction.
	finished bool
}

func (r actionReader) word(word string) Action {
	for _, row := range actionWords {
		past, command := strings.Contains(" "+row.past+" ", " "+word+" "), strings.Contains(" "+row.command+" ", " "+word+" ")
		switch {
		case past, command && r.finished:
			return row.action
		case command:
			return disclaimed
		}
	}
	return ""
}

// label returns what a label says of the files under it, or "".
func (r actionReader) label(text string) Action {
	said := words(codeSpan().ReplaceAllString(text, ""))
	if disclaimingLabel().MatchString(said) {
		return disclaimed
	}
	var action Action
	for word := range strings.FieldsSeq(said) {
		switch a := r.word(word); {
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
func (r actionReader) note(text string) Action {
	var action Action
	for _, clause := range clauseBreak().Split(codeSpan().ReplaceAllString(text, " code "), -1) {
		said := words(clause)
		if disclaimingNote().MatchString(said) && (action == "" || strings.Contains(said, "ignored")) {
			return disclaimed
		}
		a := r.word(strings.TrimPrefix(strings.TrimSuffix(said, " file"), "file "))
		if removalNote().MatchString(said) {
			a = Deleted
		}
		if a == Deleted && strings.Contains(text, strings.TrimSpace(clause)+": ") {
			continue // "Removed: an old helper"
		}
		// After "Modified", a bare "delete" is the name of something in the file.
		if action == "" || a == Deleted && said != "delete" && said != "remove" {
			action = a
		}
	}
	return action
}
