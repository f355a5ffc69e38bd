package bmad

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/gatepost-action/gatepost/internal/lazy"
)

var (
	leadIn     = lazy.Regexp(`^(?:[*_]*[\[(]?[A-Za-z][A-Za-z /&-]{0,40}(?:[\])][*_]*:?|[*_]*:[*_]*|\*\*(?: [-–—])?)|[A-Za-z]+)\s+(?:[-–—]\s+)?`)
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
