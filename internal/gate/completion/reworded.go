package completion

import (
	"path"
	"slices"
	"strings"

	"github.com/gatepost-action/gatepost/internal/format/bmad"
	"github.com/gatepost-action/gatepost/internal/lazy"
)

// reworded returns the entries of a File List that only spell an old entry in a new way. Each old entry that left the
// list stands for one at most, so a list that grows always claims something new.
func (s *storyCase) reworded(now, old []bmad.Claim) (same []bmad.Claim, _ error) {
	without := func(list, others []bmad.Claim) []bmad.Claim {
		listed := map[string]bool{}
		for _, c := range others {
			listed[c.Path] = true
		}
		return slices.DeleteFunc(slices.Clone(list), func(c bmad.Claim) bool { return listed[c.Path] })
	}
	dropped := without(old, now)
	for _, c := range without(now, old) {
		i := slices.IndexFunc(dropped, func(was bmad.Claim) bool { return s.rewords(was, c) })
		if i < 0 {
			continue
		}
		before, err := s.before()
		if err != nil {
			return nil, err
		}
		// An entry that was true must stay true.
		if s.has(c.Path) || s.resolve(dropped[i].Path, before.paths, matchExactly) == nil {
			same, dropped = append(same, c), slices.Delete(dropped, i, i+1)
		}
	}
	return same, nil
}

// rewords reports whether an entry moves an old one to another folder, or renames a file that is no longer there.
func (f *StoryFiles) rewords(was, now bmad.Claim) bool {
	if (was.Action == bmad.Deleted) != (now.Action == bmad.Deleted) {
		return false
	}
	return path.Base(was.Path) == path.Base(now.Path) || replacesOneWord(was.Path, now.Path) && !f.has(was.Path)
}

var pathWord = lazy.Regexp(`[\pL\pN]+`)

// replacesOneWord reports whether a search and replace of one word turns was into now.
func replacesOneWord(was, now string) bool {
	before, after := pathWord().FindAllString(was, -1), pathWord().FindAllString(now, -1)
	for i := range min(len(before), len(after)) {
		if before[i] != after[i] {
			return strings.ReplaceAll(was, before[i], after[i]) == now
		}
	}
	return false
}
