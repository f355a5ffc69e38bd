// Package diff finds the lines that changed in a file: from a patch, or from the file's contents where git or GitHub
// gives no patch because it considers the file binary or too large. It also measures how alike two files are.
package diff

import (
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/gatepost-action/gatepost/internal/change"
	"github.com/gatepost-action/gatepost/internal/format/text"
)

// MaxSize is the largest file that GitHub serves.
const MaxSize = 100 * change.MiB

// Contents implements [change.Lines] from a change's trees alone.
type Contents struct{ Change *change.Change }

func (c Contents) Count(f change.File) (change.Count, error) {
	hunks, err := c.Hunks(f)
	return hunks.Count(), err
}

func (c Contents) Hunks(f change.File) (change.Hunks, error) {
	if f.Status == change.Renamed && !f.Edited {
		return nil, nil
	}
	before, err := Read(c.Change.Before, f.PathBefore())
	if err != nil {
		return nil, err
	}
	after, err := Read(c.Change.After, f.PathAfter())
	if err != nil {
		return nil, err
	}
	hunks, err := Between(before, after)
	if err != nil {
		return hunks, fmt.Errorf("%s: %w", f.Path, err)
	}
	return hunks, nil
}

// Read returns what git would diff at a path. An empty path has nothing.
func Read(t change.Tree, path string) ([]byte, error) {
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
	return t.Read(e, MaxSize)
}

// Between compares two versions of a file. A binary version has no lines.
func Between(before, after []byte) (change.Hunks, error) {
	a, b := lines(before), lines(after)
	keptA, keptB, err := commonLines(a, b)
	if err != nil {
		return change.Hunks{{At: 1, Removed: surplus(a, b), Added: surplus(b, a)}}, err
	}
	var hunks change.Hunks
	for x, y := 0, 0; x < len(a) || y < len(b); x, y = x+1, y+1 {
		h := change.Hunk{At: y + 1}
		for ; x < len(a) && !keptA[x]; x++ {
			h.Removed = append(h.Removed, lineAt(x+1, a[x]))
		}
		for ; y < len(b) && !keptB[y]; y++ {
			h.Added = append(h.Added, lineAt(y+1, b[y]))
		}
		if h.Removed != nil || h.Added != nil {
			hunks = append(hunks, h)
		}
	}
	return hunks, nil
}

// surplus returns the lines that one side has more often than the other.
func surplus(side, other []string) (lines []change.Line) {
	left := make(map[string]int, len(other))
	for _, line := range other {
		left[line]++
	}
	for i, line := range side {
		if left[line]--; left[line] < 0 {
			lines = append(lines, lineAt(i+1, line))
		}
	}
	return lines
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
	if number == 1 && strings.HasPrefix(content, "\ufeff") || !utf8.ValidString(content) {
		content = text.DecodeVerbatim([]byte(content))
	}
	return change.Line{Number: number, Text: content}
}
