package git

import (
	"sync"

	"github.com/gatepost-action/gatepost/internal/change"
	"github.com/gatepost-action/gatepost/internal/format/diff"
)

// lines answers from git's diff, and from contents where git gave no lines.
type lines struct {
	contents diff.Contents
	counts   map[string]change.Count
	patches  func() (map[string]change.Hunks, error) // by path
}

func (r *Repo) newLines(c *change.Change, revisions []string) *lines {
	patches := sync.OnceValues(func() (map[string]change.Hunks, error) {
		_, patches, err := r.patches(revisions)
		return patches, err
	})
	return &lines{contents: diff.Contents{Change: c}, counts: map[string]change.Count{}, patches: patches}
}

// countFrom takes patches that git has given already, and counts their lines.
func (l *lines) countFrom(patches map[string]change.Hunks) {
	l.patches = func() (map[string]change.Hunks, error) { return patches, nil }
	for path, hunks := range patches {
		l.counts[path] = hunks.Count()
	}
}

func (l *lines) Count(f change.File) (change.Count, error) {
	if count, ok := l.counts[f.Path]; ok {
		return count, nil
	}
	return l.contents.Count(f)
}

func (l *lines) Hunks(f change.File) (change.Hunks, error) {
	if count, ok := l.counts[f.Path]; ok {
		patches, err := l.patches()
		if hunks := patches[f.Path]; err != nil || hunks.Count() == count {
			return hunks, err
		}
	}
	return l.contents.Hunks(f)
}
