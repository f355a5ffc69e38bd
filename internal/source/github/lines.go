package github

import (
	"strings"

	"github.com/google/go-github/v60/github"

	"github.com/gatepost-action/gatepost/internal/change"
	"github.com/gatepost-action/gatepost/internal/format/diff"
	"github.com/gatepost-action/gatepost/internal/lazy"
)

// lines implements [change.Lines] from GitHub's list where it can, and otherwise by diffing the contents.
type lines struct {
	change *change.Change
	listed map[string]*github.CommitFile
	diffed lazy.Map[change.File, change.Hunks]
}

// sumIsBelow reports that the listed counts add up to less than total, although
// every edited file has counts. Then none of them can be trusted.
func (l *lines) sumIsBelow(total int) bool {
	for _, f := range l.change.Files {
		entry := l.listed[f.Path]
		if !hasDiff(entry) && (f.Status != change.Renamed || f.Edited) {
			return false
		}
		total -= entry.GetAdditions() + entry.GetDeletions()
	}
	return total > 0
}

func (l *lines) Count(f change.File) (change.Count, error) {
	if entry := l.listed[f.Path]; hasDiff(entry) && !f.Entered {
		return change.Count{Additions: entry.GetAdditions(), Deletions: entry.GetDeletions()}, nil
	}
	hunks, err := l.Hunks(f)
	return hunks.Count(), err
}

func (l *lines) Hunks(f change.File) (change.Hunks, error) {
	if hunks, ok := l.fromPatch(f); ok {
		return hunks, nil
	}
	return l.diffed.Get(f, func() (change.Hunks, error) { return diff.Contents{Change: l.change}.Hunks(f) })
}

// fromPatch trusts a patch only if it is whole, and lost no byte on its way through JSON.
// One with a NUL may be UTF-16 that .gitattributes had diffed as bytes.
func (l *lines) fromPatch(f change.File) (change.Hunks, bool) {
	entry := l.listed[f.Path]
	if !hasDiff(entry) || f.Entered || strings.ContainsAny(entry.GetPatch(), "\x00\uFFFD") {
		return nil, false
	}
	hunks := diff.ParsePatch(entry.GetPatch())
	return hunks, hunks.Count() == change.Count{Additions: entry.GetAdditions(), Deletions: entry.GetDeletions()}
}
