// Package changetest makes trees and changes in memory, for the tests of gates.
package changetest

import (
	"maps"
	"slices"
	"strings"

	"github.com/gatepost-action/gatepost/internal/change"
	"github.com/gatepost-action/gatepost/internal/format/diff"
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
	e, err := change.MemoryTree(t).Stat(path)
	if target, ok := strings.CutPrefix(t[path], linkPrefix); ok {
		e.Kind, e.ID = change.Link, change.BlobID([]byte(target))
	}
	if t[path] == Submodule {
		e.Kind = change.Submodule
	}
	return e, err
}

// List implements [change.Tree].
func (t Tree) List() ([]string, error) { return change.MemoryTree(t).List() }

// Read implements [change.Tree].
func (t Tree) Read(e change.Entry, limit int64) ([]byte, error) {
	return change.MemoryTree{e.Path: strings.TrimPrefix(t[e.Path], linkPrefix)}.Read(e, limit)
}

// New returns the change between two whole trees, on a base that has not moved.
// A file that turns up unchanged under another name was renamed.
func New(before, after map[string]string) *change.Change {
	c := &change.Change{Before: Tree(before), After: Tree(after), Base: Tree(before)}
	c.Lines = diff.Contents{Change: c}
	c.Links = func() ([]string, error) {
		isFile := func(path string) bool { return !strings.HasPrefix(before[path], linkPrefix) }
		return slices.DeleteFunc(slices.Sorted(maps.Keys(before)), isFile), nil
	}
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
