package git

import (
	"bufio"
	"bytes"
	"cmp"
	"crypto/rand"
	"errors"
	"io"
	"iter"
	"math"
	"slices"
	"strconv"
	"strings"
	"sync"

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

// A LogEntry is a commit, which is compared with its first parent.
type LogEntry struct {
	change.Commit
	// Parent is empty for a root commit, which is compared with the empty tree.
	Parent string
	Author Author

	repo *Repo
	from string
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

// FirstParentLog returns the last commits of HEAD's first-parent history. A branch with no commits has none.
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
	return log, nil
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

// A Replayed commit is an entry with what it changed, or with the reason why that could not be read.
type Replayed struct {
	LogEntry
	Change *change.Change
	Err    error
}

// Changes yields the entries in order. One process compares them all, and works ahead of the caller. Where it fails, as on a file
// that a partial clone lacks, another goes on from the next commit.
func (l FirstParentLog) Changes() iter.Seq[Replayed] {
	return func(yield func(Replayed) bool) {
		for rest, wanted := l.Entries, true; wanted && len(rest) > 0; {
			err := diffEntries(rest, func(c *change.Change) bool {
				wanted, rest = yield(Replayed{LogEntry: rest[0], Change: c}), rest[1:]
				return wanted
			})
			if wanted && len(rest) > 0 {
				wanted, rest = yield(Replayed{LogEntry: rest[0], Err: cmp.Or(err, errDiffFormat)}), rest[1:]
			}
		}
	}
}

// diffEntries hands over each entry's part of one "git diff-tree".
func diffEntries(entries []LogEntry, take func(*change.Change) bool) error {
	end := "end " + rand.Text() + "\n" // git echoes a line that names no commit, and no file can hold this one
	var stdin strings.Builder
	for _, e := range entries {
		stdin.WriteString(strings.TrimSpace(e.ID+" "+e.Parent) + "\n" + end)
	}
	args := slices.Concat([]string{"diff-tree", "--stdin", "--no-commit-id", "--root", "-r", "--raw", "-z"}, patchFormat, diffOptions)
	return entries[0].repo.stream(strings.NewReader(stdin.String()), func(out io.Reader) error {
		diffs := bufio.NewScanner(out)
		diffs.Buffer(make([]byte, 1<<16), math.MaxInt)
		diffs.Split(scanUpTo(end, len(end)))
		for i := 0; diffs.Scan(); i++ {
			output, isWhole := bytes.CutSuffix(diffs.Bytes(), []byte(end))
			if !isWhole {
				return errDiffFormat
			}
			if c, err := entries[i].change(output); err != nil || !take(c) {
				return err
			}
		}
		return diffs.Err()
	}, args...)
}

// change returns what the commit changed, given git's list and patches. The commits of a merge are those that it brought in.
func (e LogEntry) change(output []byte) (*change.Change, error) {
	list, patches, err := readPatches(bufio.NewReader(bytes.NewReader(output)), true)
	if err != nil {
		return nil, err
	}
	before := e.repo.Tree(e.from)
	c := &change.Change{Head: e.ID, Before: before, Base: before, After: e.repo.Tree(e.ID)}
	l := e.repo.newLines(c, []string{e.from, e.ID})
	l.countFrom(patches)
	c.Commits = sync.OnceValues(func() ([]change.Commit, error) {
		if e.Merge {
			return e.repo.commits(e.Parent, e.ID)
		}
		return []change.Commit{e.Commit}, nil
	})
	c.Lines = l
	c.Files, err = parseDiff(list, l.counts)
	return c, err
}
