package git

import (
	"cmp"
	"errors"
	"fmt"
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
	e, err := r.resolveEnds(span)
	if why, ok := errors.AsType[noBaseError](err); ok && span.Staged {
		e, err = r.lastCommit(why)
	}
	if err != nil {
		return nil, err
	}
	from := e.mergeBases[0]
	c := &change.Change{Before: r.Tree(from), Base: r.Tree(e.base), Notes: e.notes}
	c.Links = sync.OnceValues(func() ([]string, error) { return r.links(e.base) })
	c.Branch = sync.OnceValue(func() string { return r.branch(cmp.Or(span.Head, "HEAD")) })
	if e.heads != nil {
		c.History = r.History(e.heads[0])
		c.Commits = sync.OnceValues(func() ([]change.Commit, error) { return r.commits(e.base, e.heads...) })
	}
	switch {
	case span.Head != "":
		c.Head, c.After = e.heads[0], r.Tree(e.heads[0])
		return c, r.compare(c, span.WithPatch, from, c.Head)
	case span.Staged:
		index, err := r.run("write-tree")
		if err != nil {
			if unmerged, _ := r.run("ls-files", "--unmerged"); unmerged != "" {
				err = errors.New("the index has conflicts; resolve them and stage the files, or leave out --staged")
			}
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

// ends are the commits that a range stands for.
type ends struct {
	base string
	// heads are the commit to judge, or the parents of the one that is being made.
	heads      []string
	mergeBases []string
	notes      []string
}

func (r *Repo) resolveEnds(span Range) (e ends, err error) {
	head, headErr := r.Resolve(cmp.Or(span.Head, "HEAD"))
	if e.base, err = r.resolveBase(span.Base); headErr != nil || err != nil {
		return e, cmp.Or(headErr, err)
	}
	e.heads = []string{head}
	if span.Head == "" {
		merging, err := r.mergeHeads()
		if e.heads = append(e.heads, merging...); err != nil {
			return e, err
		}
	}
	if e.mergeBases, err = r.mergeBases(e.base, e.heads); len(e.mergeBases) > 1 {
		e.notes = []string{fmt.Sprintf("The base and the head have %d merge bases, as each has merged the other. Compared with `%.7s` alone, "+
			"this change may seem to do more or less than merging it would. Merge the base into it again to settle that.",
			len(e.mergeBases), e.mergeBases[0])}
	}
	return e, err
}

// lastCommit returns the ends for judging only what is staged: HEAD, or the empty tree before the first commit.
func (r *Repo) lastCommit(why noBaseError) (ends, error) {
	head, err := r.firstCommit("HEAD")
	if errors.Is(err, errNoObject) {
		empty, err := r.emptyTree()
		return ends{base: empty, mergeBases: []string{empty}}, err
	}
	note := "Only what is staged was judged, against `HEAD`: " + string(why) + "."
	e := ends{base: head, heads: []string{head}, mergeBases: []string{head}, notes: []string{note}}
	// What a merge brings is not this person's. Git keeps the tree that it made by itself.
	if _, mergeErr := r.firstCommit("MERGE_HEAD"); mergeErr == nil {
		if merged, noTree := r.run("rev-parse", "--verify", "--quiet", "AUTO_MERGE"); noTree == nil {
			e.mergeBases[0], e.notes[0] = strings.TrimSpace(merged), strings.Replace(note, "`HEAD`", "what git merged by itself", 1)
		}
	}
	return e, err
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
