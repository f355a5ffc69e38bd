package github

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/google/go-github/v60/github"

	"github.com/gatepost-action/gatepost/internal/change"
	"github.com/gatepost-action/gatepost/internal/report"
)

// A fileList is GitHub's list of changed files.
type fileList struct {
	entries   []*github.CommitFile
	truncated bool // it reached the endpoint's cap, so files may be missing
	// A pull request has totals to check the list against; otherwise these are 0.
	files, lines int
}

// addFiles sets the change's Files and Lines. Its trees must be set already.
func addFiles(c *change.Change, list fileList, before *tree) error {
	l, err := addListed(c, list.entries, before)
	if err != nil {
		return err
	}
	switch {
	case list.truncated:
		err = addUnlisted(c, list.files, before, l)
	// A path whose type changed can be listed twice, and counted once or twice.
	case list.files > 0 && len(c.Files) != list.files && len(list.entries) != list.files:
		err = fmt.Errorf("GitHub listed %d of the pull request's %s; re-run the job",
			len(list.entries), report.Plural(list.files, "changed file"))
	case l.sumIsBelow(list.lines):
		clear(l.listed)
	}
	change.SortFiles(c.Files)
	c.Lines, c.Ration = l, func(requests int) change.Edits { return newRation(l, before.objects, requests) }
	return err
}

// addUnlisted compares trees to find the files that are missing from a truncated list.
// The total is the number of changed files, or 0 if that is unknown.
func addUnlisted(c *change.Change, total int, before *tree, l *lines) error {
	from, err := before.commit()
	if err != nil {
		return err
	}
	differences, err := before.objects.differences(from, c.Head, "")
	if err != nil {
		return fmt.Errorf("the change has more files than GitHub lists, and comparing its trees failed: %w", err)
	}
	if len(differences) < total {
		return fmt.Errorf("the pull request changes %d files, but its trees differ in only %d; re-run the job", total, len(differences))
	}
	listed := make(map[string]*change.File, len(c.Files))
	for i, f := range c.Files {
		listed[f.Path], listed[f.PathBefore()] = &c.Files[i], &c.Files[i]
	}
	var rest renameFinder
	for _, d := range differences {
		switch f := listed[d.path]; {
		case f == nil:
			rest.add(d)
		case f.Status != change.Renamed && f.Status != d.file().Status: // one half of a type change
			*f = d.file()
			delete(l.listed, f.Path)
		}
	}
	rest.pairIdentical()
	// Each rename that is not found yet counts twice, so there are more files than the total.
	if len(c.Files)+len(rest.files()) > total {
		if err := rest.pairSimilar(before.objects); err != nil {
			return err
		}
	}
	c.Files = append(c.Files, rest.files()...)
	if n := len(rest.unread); n > 0 {
		c.Notes = append(c.Notes,
			report.Plural(n, "file")+" past the end of GitHub's list may hide renames. Sizes count them as deleted and added.")
	}
	return nil
}

func addListed(c *change.Change, listed []*github.CommitFile, before *tree) (*lines, error) {
	l := &lines{change: c, listed: make(map[string]*github.CommitFile, len(listed))}
	index := make(map[string]int, len(listed))
	for _, entry := range listed {
		f, err := fileOf(entry, before, treeAt(before.objects, c.Head))
		if err != nil {
			return nil, err
		}
		if i, twice := index[f.Path]; twice {
			if c.Files[i].Status == f.Status { // the pages shifted, so another file may be missing
				return nil, fmt.Errorf("GitHub listed %s twice; re-run the job", report.Code(f.Path))
			}
			// Removed and added at once: its type changed, and neither half has its lines.
			c.Files[i] = change.File{Path: f.Path, Status: change.Modified, Submodule: f.Submodule || c.Files[i].Submodule}
			delete(l.listed, f.Path)
			continue
		}
		index[f.Path], l.listed[f.Path] = len(c.Files), entry
		c.Files = append(c.Files, f)
		if entry.GetStatus() == "changed" { // a new type is diffed as two halves, either of which may be missing
			delete(l.listed, f.Path)
		}
		if f.Status == change.Added {
			before.objects.patches[entry.GetSHA()] = entry.GetPatch()
		} else {
			before.objects.edited[f.PathBefore()] = entry
		}
	}
	return l, nil
}

func fileOf(entry *github.CommitFile, before, after *tree) (change.File, error) {
	f := change.File{Path: entry.GetFilename(), Status: change.Modified, Submodule: isSubmodule(entry)}
	switch entry.GetStatus() {
	case "added", "copied":
		f.Status = change.Added
	case "removed":
		f.Status = change.Deleted
	case "renamed":
		f.Status, f.OldPath, f.Edited = change.Renamed, entry.GetPreviousFilename(), true
		if !hasDiff(entry) {
			// A pure rename, one with a new mode, and an edited binary or huge file look alike in the list.
			old, oldErr := before.find(f.OldPath)
			now, err := after.find(f.Path)
			if err = cmp.Or(oldErr, err); err != nil {
				return f, fmt.Errorf("comparing %s with its old path: %w", report.Code(f.Path), err)
			}
			f.Edited, f.Submodule = old != now, old.kind == change.Submodule
		}
	}
	return f, nil
}

// isSubmodule looks in the patch for git's line for a submodule, because the list has no file modes.
func isSubmodule(entry *github.CommitFile) bool {
	const line = "Subproject commit "
	return strings.HasSuffix(entry.GetPatch(), line+entry.GetSHA()) ||
		entry.GetDeletions() == 1 && strings.HasPrefix(entry.GetPatch(), "@@ -1 +0,0 @@\n-"+line)
}

// hasDiff reports whether GitHub diffed a file. It gives 0/0 and no patch for
// what it takes to be binary or too large.
func hasDiff(entry *github.CommitFile) bool {
	return entry.GetAdditions()+entry.GetDeletions() > 0 || entry.GetPatch() != ""
}
