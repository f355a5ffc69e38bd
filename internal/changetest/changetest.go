// Package changetest makes trees and changes in memory, for the tests of gates.
package changetest

import (
	"fmt"
	"io/fs"
	"maps"
	"slices"
	"strings"

	"github.com/gatepost-action/gatepost/internal/change"
)

// A Tree maps paths to contents. Folders are implied.
type Tree map[string]string

// Submodule is the content that makes a path a submodule.
const Submodule = "\x00submodule"

const linkPrefix = "\x00link "

// Link returns the content that makes a path a link to target.
func Link(target string) string { return linkPrefix + target }

// Stat implements [change.Tree].
func (t Tree) Stat(path string) (change.Entry, error) {
	if content, ok := t[path]; ok {
		e := change.Entry{Path: path, ID: change.BlobID([]byte(strings.TrimPrefix(content, linkPrefix)))}
		switch {
		case content == Submodule:
			e.Kind = change.Submodule
		case strings.HasPrefix(content, linkPrefix):
			e.Kind = change.Link
		}
		return e, nil
	}
	for name := range t {
		if strings.HasPrefix(name, path+"/") {
			return change.Entry{Path: path, Kind: change.Folder}, nil
		}
	}
	return change.Entry{}, fmt.Errorf("%s: %w", path, fs.ErrNotExist)
}

// List implements [change.Tree].
func (t Tree) List() ([]string, error) { return slices.Sorted(maps.Keys(t)), nil }

// Read implements [change.Tree].
func (t Tree) Read(e change.Entry, limit int64) ([]byte, error) {
	content := strings.TrimPrefix(t[e.Path], linkPrefix)
	if int64(len(content)) > limit {
		return nil, &change.TooLargeError{Path: e.Path, Limit: limit}
	}
	return []byte(content), nil
}

// New returns the change between two whole trees, on a base that has not moved.
// A file that turns up unchanged under another name was renamed.
func New(before, after map[string]string) *change.Change {
	c := &change.Change{Before: Tree(before), After: Tree(after), Base: Tree(before), Lines: lines{before, after}}
	var gone []string
	for _, path := range slices.Sorted(maps.Keys(before)) {
		if content, ok := after[path]; !ok {
			gone = append(gone, path)
		} else if content != before[path] {
			c.Files = append(c.Files, change.File{Path: path, Status: change.Modified})
		}
	}
	for _, path := range slices.Sorted(maps.Keys(after)) {
		if _, ok := before[path]; ok {
			continue
		}
		file := change.File{Path: path, Status: change.Added}
		if i := slices.IndexFunc(gone, func(old string) bool { return before[old] == after[path] }); i >= 0 {
			file.OldPath, file.Status = gone[i], change.Renamed
			gone = slices.Delete(gone, i, i+1)
		}
		c.Files = append(c.Files, file)
	}
	for _, path := range gone {
		c.Files = append(c.Files, change.File{Path: path, Status: change.Deleted})
	}
	change.SortFiles(c.Files)
	return c
}

// lines compares files as bags of lines, so a line that only moves is no change.
type lines struct{ before, after Tree }

func (l lines) Count(f change.File) (change.Count, error) {
	surplus := map[string]int{}
	for line := range strings.Lines(l.after[f.PathAfter()]) {
		surplus[line]++
	}
	for line := range strings.Lines(l.before[f.PathBefore()]) {
		surplus[line]--
	}
	var count change.Count
	for _, n := range surplus {
		count.Additions += max(n, 0)
		count.Deletions += max(-n, 0)
	}
	return count, nil
}
