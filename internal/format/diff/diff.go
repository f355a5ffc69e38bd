// Package diff finds the lines that changed in a file: from a patch, or from the file's contents where git or GitHub
// gives no patch because it considers the file binary or too large. It also measures how alike two files are.
package diff

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/gatepost-action/gatepost/internal/change"
	"github.com/gatepost-action/gatepost/internal/format/text"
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

func (c Contents) Count(f change.File) (change.Count, error) {
	d, err := FromTrees(c.Change, f)
	return d.Count, err
}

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
	if err != nil || e.Kind == change.Folder {
		return nil, err
	}
	if e.Kind == change.Submodule { // git and GitHub count it as this one line
		return []byte("Subproject commit " + e.ID + "\n"), nil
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
			d.Added = append(d.Added, lineAt(i+1, line))
		}
	}
	d.Count = change.Count{Additions: len(d.Added), Deletions: len(a) - (len(b) - len(d.Added))}
	return d, nil
}

// lines splits a file into lines. Only UTF-16 is decoded, so that in any other file a line has changed exactly
// when git says so, whatever the encoding of its neighbours.
func lines(data []byte) []string {
	if text.IsBinary(data) {
		return nil
	}
	content := string(data)
	if text.IsUTF16(data) {
		content = text.DecodeVerbatim(data)
	}
	return slices.Collect(strings.Lines(content))
}

// lineAt decodes a line, and drops its ending and any byte order mark.
func lineAt(number int, raw string) change.Line {
	content := strings.TrimRight(raw, "\r\n")
	if number == 1 || !utf8.ValidString(content) {
		content = text.DecodeVerbatim([]byte(content))
	}
	return change.Line{Number: number, Text: content}
}

// AddedInPatch returns the lines that the hunks of one file's unified diff add.
func AddedInPatch(patch string) []change.Line {
	var added []change.Line
	number := 0 // of the next line at the head; 0 until the first hunk
	for line := range strings.Lines(patch) {
		switch {
		case strings.HasPrefix(line, "@@ "): // "@@ -3,2 +4,6 @@"
			_, after, _ := strings.Cut(line, "+")
			start := after[:max(strings.IndexAny(after, ", "), 0)]
			number, _ = strconv.Atoi(start)
		case number <= 0 || line[0] == '-' || line[0] == '\\':
		case line[0] == '+':
			added = append(added, lineAt(number, line[1:]))
			number++
		default:
			number++
		}
	}
	return added
}
