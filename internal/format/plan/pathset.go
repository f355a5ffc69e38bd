package plan

import (
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
)

// A PathSet holds declared paths. Each stands for itself and all below it.
type PathSet struct {
	names    map[string]bool
	parents  map[string]bool // the folders above names
	patterns []string
}

// NewPathSet returns the paths that tasks declare.
func NewPathSet(tasks ...*Task) *PathSet {
	s := &PathSet{names: map[string]bool{}, parents: map[string]bool{}}
	for _, t := range tasks {
		s.add(t)
	}
	return s
}

// Sorted returns the paths as they were declared.
func (s *PathSet) Sorted() []string { return slices.Sorted(maps.Keys(s.names)) }

// paths returns the paths that the task declares, with both ends of a rename.
func (t *Task) paths() []string {
	var paths []string
	for _, f := range t.Files {
		if f.OldPath != "" {
			paths = append(paths, f.OldPath)
		}
		paths = append(paths, f.Path)
	}
	return paths
}

func (s *PathSet) add(t *Task) {
	for _, name := range t.paths() {
		s.names[name] = true
		if isPattern(name) {
			s.patterns = append(s.patterns, name)
		}
		for dir := path.Dir(name); dir != "."; dir = path.Dir(dir) {
			s.parents[dir] = true
		}
	}
}

// Covers reports whether the set accounts for a path.
func (s *PathSet) Covers(name string) bool {
	for ; name != "." && name != "/" && name != ""; name = path.Dir(name) {
		if s.names[name] || slices.ContainsFunc(s.patterns, func(p string) bool { return matches(p, name) }) {
			return true
		}
	}
	return false
}

// overlaps reports whether a declared path shares a file with the set.
func (s *PathSet) overlaps(name string) bool {
	if isPattern(name) {
		for other := range s.names {
			if matches(name, other) {
				return true
			}
		}
	}
	return s.parents[name] || s.Covers(name)
}

func isPattern(name string) bool { return strings.ContainsAny(name, "*{") }

// matches takes brackets literally, as web frameworks put them in file names.
func matches(pattern, name string) bool {
	return doublestar.MatchUnvalidated(strings.ReplaceAll(pattern, "[", `\[`), name)
}
