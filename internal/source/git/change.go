package git

import (
	"cmp"
	"errors"
	"slices"
	"strings"
	"sync"

	"github.com/gatepost-action/gatepost/internal/change"
)

// A Range says what to compare.
type Range struct {
	Base   string // default: the default branch
	Head   string // default: the work tree, untracked files included
	Staged bool   // the index instead of the work tree
	// WithPatch says that the changed lines will be asked for, so that git need not compare the files twice.
	WithPatch bool
}

// Change returns the change from the merge base of the range to its head.
func (r *Repo) Change(span Range) (*change.Change, error) {
	untracked := sync.OnceValues(r.untracked)
	if span.Head == "" && !span.Staged {
		// The search needs no revision, so it runs while they are looked up.
		var search sync.WaitGroup
		search.Go(func() { _, _ = untracked() })
		defer search.Wait()
	}
	head, err := r.Resolve(cmp.Or(span.Head, "HEAD"))
	if err != nil {
		return nil, err
	}
	base, err := r.resolveBase(span.Base)
	if err != nil {
		return nil, err
	}
	from, err := r.mergeBase(base, head)
	if err != nil {
		return nil, err
	}

	c := &change.Change{Before: r.Tree(from), Base: r.Tree(base), History: r.History(head)}
	c.Branch = sync.OnceValue(func() string { return r.branch(cmp.Or(span.Head, "HEAD")) })
	c.Commits = sync.OnceValues(func() ([]change.Commit, error) { return r.commits(base, head) })
	switch {
	case span.Head != "":
		c.Head, c.After = head, r.Tree(head)
		return c, r.compare(c, span.WithPatch, from, head)
	case span.Staged:
		index, err := r.run("write-tree")
		if err != nil {
			return nil, err
		}
		index = strings.TrimSpace(index)
		c.After = r.Tree(index)
		return c, r.compare(c, span.WithPatch, from, index)
	default:
		c.After = r.WorkTree()
		return c, r.compareWorkTree(c, span.WithPatch, from, untracked)
	}
}

// diffOptions override every user setting that could change a diff.
var diffOptions = []string{
	"-M", "-l0", "--ignore-submodules=none", "--no-relative", "--no-ext-diff", "--no-textconv",
	"--no-abbrev", "--no-color", "--diff-algorithm=myers",
}

func diffArguments(revisions []string, format ...string) []string {
	return slices.Concat([]string{"diff"}, format, diffOptions, revisions, []string{"--"})
}

// compare fills in c's files and lines from one "git diff" of revisions.
func (r *Repo) compare(c *change.Change, withPatch bool, revisions ...string) (err error) {
	l := r.newLines(c, revisions)
	var list string
	if withPatch {
		var patches map[string]change.Hunks
		list, patches, err = r.patches(revisions, "--raw", "-z")
		l.countFrom(patches)
	} else {
		list, err = r.run(diffArguments(revisions, "--raw", "--numstat", "-z")...)
	}
	if err != nil {
		return err
	}
	c.Lines = l
	c.Files, err = parseDiff(list, l.counts)
	return err
}

func (r *Repo) compareWorkTree(c *change.Change, withPatch bool, from string, search func() ([]change.File, error)) error {
	diffErr := r.compare(c, withPatch, from)
	untracked, searchErr := search()
	if err := errors.Join(diffErr, searchErr); err != nil || untracked == nil {
		return err
	}
	if slices.ContainsFunc(c.Files, func(f change.File) bool { return f.Status == change.Deleted }) {
		if err := r.trackUntracked(); err != nil {
			return err
		}
		if err := r.compare(c, withPatch, from); err != nil {
			return err
		}
		if untracked, searchErr = r.untracked(); searchErr != nil {
			return searchErr
		}
	}
	c.Files = append(c.Files, untracked...)
	change.SortFiles(c.Files)
	return nil
}
