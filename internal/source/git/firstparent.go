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
	// hides. What it changed is unknown, so it is no landing.
	Boundary string
}

// A LogEntry is a commit and what it changed in its first parent.
type LogEntry struct {
	change.Commit
	// Parent is empty for a root commit, which is compared with the empty tree.
	Parent string

	repo       *Repo
	from, diff string
}

// FirstParentLog returns the last commits of HEAD's first-parent history, with all
// their diffs from one process. A branch with no commits has none.
func (r *Repo) FirstParentLog(last int) (m FirstParentLog, err error) {
	head, err := r.firstCommit("HEAD")
	if errors.Is(err, errNoObject) {
		return m, nil
	} else if err != nil {
		return m, err
	}
	out, err := r.run(slices.Concat(logOptions, []string{"--first-parent", "--max-count=" + strconv.Itoa(min(last, math.MaxInt32)), head, "--"})...)
	if err != nil {
		return m, err
	}
	for _, field := range fields(out) {
		commit, parents := parseCommit(field)
		l := LogEntry{Commit: commit, repo: r}
		if len(parents) > 0 {
			l.Parent, l.from = parents[0], parents[0]
		} else if l.from, err = r.beforeRoot(l.ID); err != nil {
			return m, err
		}
		if l.from == "" {
			m.Boundary = l.ID
		} else {
			m.Entries = append(m.Entries, l)
		}
	}
	return m, r.diffEntries(m.Entries)
}

// beforeRoot returns the empty tree for a true root, and "" for a commit that
// only looks like one because the clone is shallow.
func (r *Repo) beforeRoot(commit string) (string, error) {
	_, object, err := r.objects.read(commit, math.MaxInt32)
	if header, _, _ := bytes.Cut(object, []byte("\n\n")); err != nil || bytes.Contains(header, []byte("\nparent ")) {
		return "", err
	}
	out, err := r.run("hash-object", "-t", "tree", "--stdin")
	return strings.TrimSpace(out), err
}

// diffEntries gives each landing its part of one "git diff-tree".
func (r *Repo) diffEntries(landings []LogEntry) error {
	// Git heads each diff with its commit's id. Oldest first, no path can pass for
	// the next heading: a file cannot be named after a commit that descends from it.
	var stdin, stdout, stderr strings.Builder
	for _, l := range slices.Backward(landings) {
		stdin.WriteString(strings.TrimSpace(l.ID+" "+l.Parent) + "\n")
	}
	cmd := r.command(append([]string{"diff-tree", "--stdin", "--always", "--root", "-r", "--raw", "--numstat", "-z"}, diffOptions...)...)
	cmd.Stdin, cmd.Stdout, cmd.Stderr = strings.NewReader(stdin.String()), &stdout, &stderr
	if err := cmd.Run(); err != nil {
		return failure("diff-tree", err, stderr.String())
	}
	rest := stdout.String()
	for i, l := range slices.Backward(landings) {
		previous, after, ok := strings.Cut(rest, l.ID+"\x00")
		if !ok {
			return errDiffFormat
		}
		if i+1 < len(landings) {
			landings[i+1].diff = previous
		}
		landings[i].diff, rest = after, after
	}
	return nil
}

// Change returns what the commit changed. Patches and contents are read only if
// a rule asks for them. The commits of a merge are those that it brought in.
func (l LogEntry) Change() (*change.Change, error) {
	files, counts, err := parseDiff(l.diff)
	if err != nil {
		return nil, err
	}
	before := l.repo.Tree(l.from)
	c := &change.Change{Files: files, Head: l.ID, Before: before, Base: before, After: l.repo.Tree(l.ID)}
	c.Lines = l.repo.newLines(c, counts, []string{l.from, l.ID})
	c.Commits = func() ([]change.Commit, error) {
		if l.Merge {
			return l.repo.commits(l.Parent, l.ID)
		}
		return []change.Commit{l.Commit}, nil
	}
	return c, nil
}
