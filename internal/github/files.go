package github

import (
	"fmt"
	"strings"
	"unicode/utf8"

	"github.com/google/go-github/v60/github"

	"github.com/gatepost-action/gatepost/internal/change"
	"github.com/gatepost-action/gatepost/internal/diff"
	"github.com/gatepost-action/gatepost/internal/report"
)

// addFiles gives a change that has its trees the files and lines of GitHub's list.
func addFiles(c *change.Change, listed []*github.CommitFile, objects *store) error {
	l := &lines{change: c, listed: make(map[string]*github.CommitFile, len(listed))}
	index := make(map[string]int, len(listed))
	for _, entry := range listed {
		f, err := fileOf(entry, c.Before)
		if err != nil {
			return err
		}
		if i, twice := index[f.Path]; twice {
			if c.Files[i].Status == f.Status { // the pages shifted, so another file may be missing
				return fmt.Errorf("GitHub listed %s twice; re-run the job", report.Code(f.Path))
			}
			// Removed and added at once: its type changed, and neither half has its lines.
			c.Files[i] = change.File{Path: f.Path, Status: change.Modified, Submodule: f.Submodule || c.Files[i].Submodule}
			delete(l.listed, f.Path)
			continue
		}
		index[f.Path], l.listed[f.Path] = len(c.Files), entry
		c.Files = append(c.Files, f)
		if f.Status == change.Added {
			objects.patches[entry.GetSHA()] = entry.GetPatch()
		}
	}
	change.SortFiles(c.Files)
	c.Lines = l
	return nil
}

func fileOf(entry *github.CommitFile, before change.Tree) (change.File, error) {
	f := change.File{Path: entry.GetFilename(), Status: change.Modified, Submodule: isSubmodule(entry)}
	switch entry.GetStatus() {
	case "added", "copied":
		f.Status = change.Added
	case "removed":
		f.Status = change.Deleted
	case "renamed":
		f.Status, f.OldPath, f.Edited = change.Renamed, entry.GetPreviousFilename(), true
		if !counted(entry) {
			// A pure rename and an edited binary or huge file look alike in the list.
			old, err := before.Stat(f.OldPath)
			if err != nil {
				return f, fmt.Errorf("comparing %s with its old path: %w", report.Code(f.Path), err)
			}
			f.Edited, f.Submodule = old.ID != entry.GetSHA(), old.Kind == change.Submodule
		}
	}
	return f, nil
}

// isSubmodule reads the line that stands for a submodule in a patch, as the list
// gives no modes.
func isSubmodule(entry *github.CommitFile) bool {
	const line = "Subproject commit "
	return strings.HasSuffix(entry.GetPatch(), line+entry.GetSHA()) || entry.GetDeletions() == 1 && strings.HasPrefix(entry.GetPatch(), "@@ -1 +0,0 @@\n-"+line)
}

// counted reports whether GitHub diffed a file. It gives 0/0 and no patch for
// what it takes to be binary or too large.
func counted(entry *github.CommitFile) bool {
	return entry.GetAdditions()+entry.GetDeletions() > 0 || entry.GetPatch() != ""
}

// lines answers from GitHub's list where it can, and else from the contents.
type lines struct {
	change *change.Change
	listed map[string]*github.CommitFile
	deltas memo[string, diff.Delta]
}

func (l *lines) Count(f change.File) (change.Count, error) {
	if entry := l.listed[f.Path]; counted(entry) {
		return change.Count{Additions: entry.GetAdditions(), Deletions: entry.GetDeletions()}, nil
	}
	delta, err := l.delta(f)
	return delta.Count, err
}

// Added trusts a patch only if it is whole, and lost no byte on its way through JSON.
func (l *lines) Added(f change.File) ([]change.Line, error) {
	if entry := l.listed[f.Path]; counted(entry) && !strings.ContainsRune(entry.GetPatch(), utf8.RuneError) {
		if added := diff.AddedInPatch(entry.GetPatch()); len(added) == entry.GetAdditions() {
			return added, nil
		}
	}
	delta, err := l.delta(f)
	return delta.Added, err
}

func (l *lines) delta(f change.File) (diff.Delta, error) {
	return l.deltas.get(f.Path, func() (diff.Delta, error) { return diff.FromTrees(l.change, f) })
}

// addedContent rebuilds a new file from its patch. The patch may be cut or
// re-encoded, so the result is good only if its hash matches.
func addedContent(patch string) []byte {
	var content []byte
	for line := range strings.SplitSeq(patch, "\n") {
		if text, ok := strings.CutPrefix(line, "+"); ok {
			content = append(append(content, text...), '\n')
		} else if strings.HasPrefix(line, `\`) && len(content) > 0 { // no newline at end of file
			content = content[:len(content)-1]
		}
	}
	return content
}
