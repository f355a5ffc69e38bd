package git

import (
	"strings"
	"sync"

	"github.com/gatepost-action/gatepost/internal/change"
	"github.com/gatepost-action/gatepost/internal/format/diff"
)

// patchFormat has one line of context, since with none git places some hunks differently from GitHub.
var patchFormat = []string{"-U1", "--indent-heuristic", "--submodule=short", "--src-prefix=a/", "--dst-prefix=b/"}

// lines answers from git's diff, and from contents where git gave no lines.
type lines struct {
	contents diff.Contents
	counts   map[string]change.Count
	patches  func() (map[string]string, error) // by path
}

func (r *Repo) newLines(c *change.Change, revisions []string) *lines {
	patches := sync.OnceValues(func() (map[string]string, error) {
		out, err := r.diff(revisions, patchFormat...)
		return splitPatch(out), err
	})
	return &lines{contents: diff.Contents{Change: c}, counts: map[string]change.Count{}, patches: patches}
}

// countFrom takes patches that git has given already, and counts their lines.
func (l *lines) countFrom(patches map[string]string) {
	l.patches = func() (map[string]string, error) { return patches, nil }
	for path, patch := range patches {
		l.counts[path] = change.Count{Additions: strings.Count(patch, "\n+"), Deletions: strings.Count(patch, "\n-")}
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
		// A patch with a NUL may be UTF-16 that .gitattributes had diffed as bytes.
		patch := patches[f.Path]
		if hunks := diff.ParsePatch(patch); err != nil || hunks.Count() == count && !strings.Contains(patch, "\x00") {
			return hunks, err
		}
	}
	return l.contents.Hunks(f)
}
