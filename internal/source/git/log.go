package git

import (
	"bytes"
	"errors"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/gatepost-action/gatepost/internal/change"
)

// A FirstParentLog is the recent first-parent history of HEAD.
type FirstParentLog struct {
	// Entries are newest first.
	Entries []LogEntry
	// Boundary is the commit, if one was reached, whose parent a shallow clone
	// hides. What it changed is unknown, so it is not among the entries.
	Boundary string
}

// A LogEntry is a commit and what it changed in its first parent.
type LogEntry struct {
	change.Commit
	// Parent is empty for a root commit, which is compared with the empty tree.
	Parent string
	Author Author

	repo       *Repo
	from, diff string
}

// An Author is who wrote a commit, as .mailmap has it.
type Author struct{ Name, Email string }

// log returns the commits that "git log" selects with args, without their diffs.
func (r *Repo) log(args ...string) ([]LogEntry, error) {
	format := []string{"log", "-z", "--no-show-signature", "--no-notes", "--encoding=UTF-8", "--format=%H %P%n%aN%n%aE%n%B"}
	out, err := r.run(slices.Concat(format, args, []string{"--"})...)
	var entries []LogEntry
	for _, field := range fields(out) {
		ids, message, _ := strings.Cut(field, "\n")
		name, message, _ := strings.Cut(message, "\n")
		email, message, _ := strings.Cut(message, "\n")
		id, parents, _ := strings.Cut(ids, " ")
		parent, _, merge := strings.Cut(parents, " ")
		commit := change.Commit{ID: id, Message: strings.TrimSpace(message), Merge: merge}
		entries = append(entries, LogEntry{Commit: commit, Parent: parent, Author: Author{name, email}, repo: r, from: parent})
	}
	return entries, err
}

// commits returns the commits of heads that base lacks, oldest first.
func (r *Repo) commits(base string, heads ...string) (commits []change.Commit, err error) {
	entries, err := r.log(append([]string{"--reverse", "^" + base}, heads...)...)
	for _, entry := range entries {
		commits = append(commits, entry.Commit)
	}
	return commits, err
}

// FirstParentLog returns the last commits of HEAD's first-parent history, with all
// their diffs from one process. A branch with no commits has none.
func (r *Repo) FirstParentLog(last int) (log FirstParentLog, err error) {
	head, err := r.firstCommit("HEAD")
	if errors.Is(err, errNoObject) {
		return log, nil
	} else if err != nil {
		return log, err
	}
	entries, err := r.log("--first-parent", "--max-count="+strconv.Itoa(min(last, math.MaxInt32)), head)
	if err != nil {
		return log, err
	}
	for _, e := range entries {
		if e.Parent == "" {
			if e.from, err = r.beforeRoot(e.ID); err != nil {
				return log, err
			}
		}
		if e.from == "" {
			log.Boundary = e.ID
		} else {
			log.Entries = append(log.Entries, e)
		}
	}
	return log, r.diffEntries(log.Entries)
}

// beforeRoot returns the empty tree for a true root, and "" for a commit that
// only looks like one because the clone is shallow.
func (r *Repo) beforeRoot(commit string) (string, error) {
	_, object, err := r.objects.read(commit, math.MaxInt32)
	if header, _, _ := bytes.Cut(object, []byte("\n\n")); err != nil || bytes.Contains(header, []byte("\nparent ")) {
		return "", err
	}
	return r.emptyTree()
}

func (r *Repo) emptyTree() (string, error) {
	out, err := r.run("hash-object", "-t", "tree", "--stdin")
	return strings.TrimSpace(out), err
}

// diffEntries gives each entry its part of one "git diff-tree".
func (r *Repo) diffEntries(entries []LogEntry) error {
	// Git prints a commit's id before its diff. With the oldest first, no path can be mistaken for the next id:
	// a file cannot be named after a commit that descends from it.
	var stdin strings.Builder
	for _, e := range slices.Backward(entries) {
		stdin.WriteString(strings.TrimSpace(e.ID+" "+e.Parent) + "\n")
	}
	args := append([]string{"diff-tree", "--stdin", "--always", "--root", "-r", "--raw", "--numstat", "-z"}, diffOptions...)
	rest, err := r.runWithInput(strings.NewReader(stdin.String()), args...)
	if err != nil {
		return err
	}
	for i, e := range slices.Backward(entries) {
		previous, after, ok := strings.Cut(rest, e.ID+"\x00")
		if !ok {
			return errDiffFormat
		}
		if i+1 < len(entries) {
			entries[i+1].diff = previous
		}
		entries[i].diff, rest = after, after
	}
	return nil
}

// Change returns what the commit changed. Patches and contents are read only if
// a rule asks for them. The commits of a merge are those that it brought in.
func (e LogEntry) Change() (*change.Change, error) {
	before := e.repo.Tree(e.from)
	c := &change.Change{Head: e.ID, Before: before, Base: before, After: e.repo.Tree(e.ID)}
	l := e.repo.newLines(c, []string{e.from, e.ID})
	files, err := parseDiff(e.diff, l.counts)
	if err != nil {
		return nil, err
	}
	c.Files, c.Lines = files, l
	c.Commits = func() ([]change.Commit, error) {
		if e.Merge {
			return e.repo.commits(e.Parent, e.ID)
		}
		return []change.Commit{e.Commit}, nil
	}
	return c, nil
}
