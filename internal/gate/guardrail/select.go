package guardrail

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"github.com/gatepost-action/gatepost/internal/change"
	"github.com/gatepost-action/gatepost/internal/format/code"
	"github.com/gatepost-action/gatepost/internal/format/diff"
	"github.com/gatepost-action/gatepost/internal/format/text"
	"github.com/gatepost-action/gatepost/internal/paths"
)

// A match is a selected file, with its lines that match the selector's adds and removes.
type match struct {
	change.File
	added, removed []change.Line
}

// A search applies all of a selector to a change: what it says of paths and statuses, and of content.
type search struct {
	change.Selector
	c *change.Change
}

// selectFiles returns the files of c that s selects. With an error, it returns only those that are certain.
func selectFiles(c *change.Change, s change.Selector) ([]change.File, error) {
	if !s.ReadsContent() {
		return s.PickAmong(c.Files)
	}
	matches, err := search{s, c}.among(c.Files)
	var files []change.File
	for _, m := range matches {
		files = append(files, m.File)
	}
	return files, err
}

func (s search) among(files []change.File) (matches []match, err error) {
	picked, err := s.PickAmong(files)
	for _, f := range picked {
		m, ok, failure := s.match(f)
		if err = worseError(err, failure); ok {
			matches = append(matches, m)
		}
	}
	if s.Removes == nil || matches == nil {
		return matches, err
	}
	if failure := s.dropMovedLines(matches); failure != nil {
		return nil, worseError(err, failure)
	}
	return slices.DeleteFunc(matches, func(m match) bool { return len(m.removed) == 0 }), err
}

func (s search) match(f change.File) (m match, ok bool, err error) {
	m.File = f
	if s.Adds != nil {
		if m.added, err = s.addedLines(f, s.Adds); m.added == nil {
			return m, false, err
		}
	}
	if s.Removes != nil {
		if m.removed, err = s.removedLines(f); m.removed == nil {
			return m, false, err
		}
	}
	if s.Contains == nil && s.Lacks == nil {
		return m, true, err
	}
	content, isText, err := s.read(s.c.After, f.PathAfter())
	return m, isText && (s.Contains == nil || s.Contains.MatchString(content)) && (s.Lacks == nil || !s.Lacks.MatchString(content)), err
}

// addedLines returns those that match. A file that is moved to where lines are looked at brings all its lines.
func (s search) addedLines(f change.File, re *change.Regexp) ([]change.Line, error) {
	if f.Status == change.Deleted || !s.looksAt(f.Path) {
		return nil, nil
	}
	if f = s.Sees(f); f.Status == change.Renamed && !s.looksAt(f.OldPath) {
		f = f.AsEntered()
	}
	hunks, err := s.hunks(f)
	before, after := sidesOf(f, hunks)
	lines, failure := s.onlyIn(after, before, re)
	return lines, cmp.Or(err, failure)
}

// removedLines returns those that match. A file that is moved from where lines are looked at takes all its lines along.
func (s search) removedLines(f change.File) ([]change.Line, error) {
	if s.Sees(f).Status == change.Added || !s.looksAt(f.PathBefore()) {
		return nil, nil
	}
	var hunks change.Hunks
	var err error
	if f.Status == change.Renamed && (!s.Covers(f) || !s.looksAt(f.Path)) {
		var content string
		content, _, err = s.read(s.c.Before, f.OldPath)
		hunks, _ = diff.Between([]byte(content), nil) // with one side empty, nothing is reshuffled
		f = change.File{Path: f.OldPath, Status: change.Deleted}
	} else {
		hunks, err = s.hunks(f)
	}
	before, after := sidesOf(f, hunks)
	lines, failure := s.onlyIn(before, after, s.Removes)
	return lines, cmp.Or(err, failure)
}

func (s search) looksAt(path string) bool { return s.In != change.InCode || paths.IsSource(path) }

// dropMovedLines takes out each removed line that is added again within the selector's paths, however it is indented.
// Lines that moved within their own file go first, so that the blame falls on the file that lost one.
func (s search) dropMovedLines(matches []match) error {
	type place struct{ path, text string }
	inFile, anywhere := map[place]int{}, map[string]int{}
	for _, f := range s.c.Files {
		if !s.Covers(f) {
			continue
		}
		lines, err := s.addedLines(f, s.Removes)
		if err != nil {
			return err
		}
		for _, line := range lines {
			inFile[place{f.Path, strings.TrimSpace(line.Text)}]++
			anywhere[strings.TrimSpace(line.Text)]++
		}
	}
	for _, sameFile := range []bool{true, false} {
		for i, m := range matches {
			matches[i].removed = slices.DeleteFunc(m.removed, func(line change.Line) bool {
				at := place{m.Path, strings.TrimSpace(line.Text)}
				if anywhere[at.text] == 0 || sameFile && inFile[at] <= 0 {
					return false
				}
				inFile[at]--
				anywhere[at.text]--
				return true
			})
		}
	}
	return nil
}

func (s search) hunks(f change.File) (change.Hunks, error) {
	if f.Submodule || f.Status == change.Renamed && !f.Edited {
		return nil, nil
	}
	hunks, err := s.c.Lines.Hunks(f)
	if errors.Is(err, change.ErrReshuffled) { // which lines moved is unknown, but not which are new or gone
		err = nil
	}
	return hunks, err
}

// onlyIn returns the lines that match and that one side alone has.
func (s search) onlyIn(here, there side, re *change.Regexp) (found []change.Line, _ error) {
	if s.In == change.InCode && code.Knows(paths.LanguageOf(here.path)) {
		return s.codeOnlyIn(here, there, re)
	}
	for line := range here.changed() {
		if re.MatchString(line.Text) {
			found = append(found, line)
		}
	}
	return found, nil
}

const maxSearchedSize = 16 * change.MiB

// read returns a file's text, in which only a line feed ends a line, as in a diff. What is deleted, binary, a submodule or
// a link to nowhere has none.
func (s search) read(tree change.Tree, path string) (content string, isText bool, err error) {
	if path == "" {
		return "", false, nil
	}
	if s.c.Predicted {
		return "", false, change.UnavailableError("the files are not written yet")
	}
	data, err := change.ReadFile(tree, path, maxSearchedSize)
	if _, isLarge := errors.AsType[*change.TooLargeError](err); isLarge && paths.IsBinary(path) || errors.Is(err, change.ErrNotFile) {
		return "", false, nil
	}
	if err != nil || text.IsBinary(data) {
		return "", false, err
	}
	return strings.ReplaceAll(strings.ReplaceAll(text.DecodeVerbatim(data), "\r\n", "\n"), "\r", " "), true, nil
}
