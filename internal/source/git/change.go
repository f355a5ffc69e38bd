package git

import (
	"cmp"
	"errors"
	"slices"
	"strings"
	"sync"

	"github.com/gatepost-action/gatepost/internal/change"
	"github.com/gatepost-action/gatepost/internal/format/diff"
)

// A Range says what to compare.
type Range struct {
	Base   string // default: the default branch
	Head   string // default: the work tree, untracked files included
	Staged bool   // the index instead of the work tree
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
		return c, r.compare(c, from, head)
	case span.Staged:
		index, err := r.run("write-tree")
		if err != nil {
			return nil, err
		}
		index = strings.TrimSpace(index)
		c.After = r.Tree(index)
		return c, r.compare(c, from, index)
	default:
		c.After = r.WorkTree()
		return c, r.compareWorkTree(c, from, untracked)
	}
}

// diffOptions override every user setting that could change a diff.
var diffOptions = []string{
	"-M", "-l0", "--ignore-submodules=none", "--no-relative", "--no-ext-diff", "--no-textconv",
	"--no-abbrev", "--no-color", "--diff-algorithm=myers",
}

func (r *Repo) diff(revisions []string, format ...string) (string, error) {
	return r.run(slices.Concat([]string{"diff"}, format, diffOptions, revisions, []string{"--"})...)
}

// compare fills in c's files and lines from one "git diff" of revisions.
func (r *Repo) compare(c *change.Change, revisions ...string) error {
	out, err := r.diff(revisions, "--raw", "--numstat", "-z")
	if err != nil {
		return err
	}
	files, counts, err := parseDiff(out)
	c.Files, c.Lines = files, r.newLines(c, counts, revisions)
	return err
}

func (r *Repo) compareWorkTree(c *change.Change, from string, search func() ([]change.File, error)) error {
	diffErr := r.compare(c, from)
	untracked, searchErr := search()
	if err := errors.Join(diffErr, searchErr); err != nil || untracked == nil {
		return err
	}
	if slices.ContainsFunc(c.Files, func(f change.File) bool { return f.Status == change.Deleted }) {
		if err := r.trackUntracked(); err != nil {
			return err
		}
		if err := r.compare(c, from); err != nil {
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

// lines answers from git's diff, and from contents where git gave no lines.
type lines struct {
	contents diff.Contents
	counts   map[string]change.Count
	patches  func() (map[string]string, error) // by path at the head
}

func (r *Repo) newLines(c *change.Change, counts map[string]change.Count, revisions []string) *lines {
	return &lines{contents: diff.Contents{Change: c}, counts: counts, patches: sync.OnceValues(func() (map[string]string, error) {
		// With no context at all, git places some hunks differently from GitHub.
		out, err := r.diff(revisions, "-U1", "--indent-heuristic", "--submodule=short", "--src-prefix=a/", "--dst-prefix=b/")
		return splitPatch(out), err
	})}
}

func (l *lines) Count(f change.File) (change.Count, error) {
	if count, ok := l.counts[f.Path]; ok {
		return count, nil
	}
	return l.contents.Count(f)
}

func (l *lines) Added(f change.File) ([]change.Line, error) {
	if count, ok := l.counts[f.Path]; ok {
		patches, err := l.patches()
		// A patch with a NUL may be UTF-16 that .gitattributes had diffed as bytes.
		patch := patches[f.Path]
		if added := diff.AddedInPatch(patch); err != nil || len(added) == count.Additions && !strings.Contains(patch, "\x00") {
			return added, err
		}
	}
	return l.contents.Added(f)
}
