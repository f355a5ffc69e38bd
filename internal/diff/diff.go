// Package diff finds the lines that changed in a file for which git or GitHub
// gives none, as they do for anything that they take for binary or too large.
package diff

import (
	"fmt"
	"slices"
	"strings"

	"github.com/gatepost-action/gatepost/internal/change"
	"github.com/gatepost-action/gatepost/internal/textfile"
)

// A Delta is what happened inside one file.
type Delta struct {
	Count change.Count
	Added []change.Line
}

// maxSize is the largest file that GitHub serves.
const maxSize = 100 * change.MiB

// Contents implements [change.Lines] from a change's trees alone.
type Contents struct{ Change *change.Change }

// Count implements [change.Lines].
func (c Contents) Count(f change.File) (change.Count, error) {
	d, err := FromTrees(c.Change, f)
	return d.Count, err
}

// Added implements [change.Lines].
func (c Contents) Added(f change.File) ([]change.Line, error) {
	d, err := FromTrees(c.Change, f)
	return d.Added, err
}

// FromTrees compares the file's contents before and after the change.
func FromTrees(c *change.Change, f change.File) (Delta, error) {
	if f.Status == change.Renamed && !f.Edited {
		return Delta{}, nil
	}
	before, err := contents(c.Before, f.PathBefore())
	if err != nil {
		return Delta{}, err
	}
	after, err := contents(c.After, f.PathAfter())
	if err != nil {
		return Delta{}, err
	}
	d, err := Between(before, after)
	if err != nil {
		return Delta{}, fmt.Errorf("%s: %w", f.Path, err)
	}
	return d, nil
}

func contents(t change.Tree, path string) ([]byte, error) {
	if path == "" {
		return nil, nil
	}
	e, err := t.Stat(path)
	if err != nil || e.Kind == change.Submodule || e.Kind == change.Folder {
		return nil, err
	}
	return t.Read(e, maxSize)
}

// Between compares two versions of a file. A binary version has no lines.
func Between(before, after []byte) (Delta, error) {
	a, b := lines(before), lines(after)
	kept, err := commonLines(a, b)
	if err != nil {
		return Delta{}, err
	}
	var d Delta
	for i, line := range b {
		if !kept[i] {
			d.Added = append(d.Added, change.Line{Number: i + 1, Text: strings.TrimRight(line, "\r\n")})
		}
	}
	d.Count = change.Count{Additions: len(d.Added), Deletions: len(a) - (len(b) - len(d.Added))}
	return d, nil
}

// lines keeps endings, so that a changed ending is a changed line, as in git.
func lines(data []byte) []string {
	if textfile.IsBinary(data) {
		return nil
	}
	return slices.Collect(strings.Lines(textfile.Decode(data)))
}
