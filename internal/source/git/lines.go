package git

import (
	"bytes"
	"errors"
	"io/fs"
	"strings"
	"sync"

	"github.com/gatepost-action/gatepost/internal/change"
	"github.com/gatepost-action/gatepost/internal/format/diff"
	"github.com/gatepost-action/gatepost/internal/format/text"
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
	contents := diff.Contents{Change: &change.Change{Before: c.Before, After: c.After}}
	if len(revisions) == 1 { // the other side is the work tree
		contents.Change.After = asCommitted{c.After, c.Before, r}
	}
	return &lines{contents: contents, counts: map[string]change.Count{}, patches: patches}
}

// countFrom takes patches that git has given already, and counts their lines.
func (l *lines) countFrom(patches map[string]change.Hunks) {
	l.patches = func() (map[string]change.Hunks, error) { return patches, nil }
	for path, hunks := range patches {
		l.counts[path] = hunks.Count()
	}
}

func (l *lines) Count(f change.File) (change.Count, error) {
	if count, ok := l.counts[f.Path]; ok && !f.Entered {
		return count, nil
	}
	return l.contents.Count(f)
}

func (l *lines) Hunks(f change.File) (change.Hunks, error) {
	if count, ok := l.counts[f.Path]; ok && !f.Entered {
		patches, err := l.patches()
		if hunks := patches[f.Path]; err != nil || hunks.Count() == count {
			return hunks, err
		}
	}
	return l.contents.Hunks(f)
}

// asCommitted is the work tree with the line endings that git would store, where its settings convert them.
type asCommitted struct {
	change.Tree
	before change.Tree
	repo   *Repo
}

func (t asCommitted) Read(e change.Entry, limit int64) ([]byte, error) {
	data, err := t.Tree.Read(e, limit)
	if err != nil || e.ID != "" || !bytes.Contains(data, []byte("\r\n")) || text.IsBinary(data) {
		return data, err
	}
	if _, err := t.before.Stat(e.Path); errors.Is(err, fs.ErrNotExist) { // a new file has as many lines either way
		return data, nil
	}
	converted := bytes.ReplaceAll(data, []byte("\r\n"), []byte("\n"))
	id, err := t.repo.runWithInput(bytes.NewReader(data), "hash-object", "--stdin", "--path="+e.Path)
	if strings.TrimSpace(id) == change.BlobID(converted) {
		return converted, nil
	}
	return data, err
}
