package git

import (
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/gatepost-action/gatepost/internal/change"
	"github.com/gatepost-action/gatepost/internal/format/diff"
)

// lines answers from git's diff, and from contents where git gave no lines.
type lines struct {
	contents diff.Contents
	counts   map[string]change.Count
	patches  func() (map[string]string, error) // by path at the head
}

func (r *Repo) newLines(c *change.Change, counts map[string]change.Count, revisions []string) *lines {
	return &lines{contents: diff.Contents{Change: c}, counts: counts, patches: sync.OnceValues(func() (map[string]string, error) {
		// With no context at all, git places some hunks otherwise than GitHub does.
		options := []string{"diff", "-U1", "--indent-heuristic", "--submodule=short", "--src-prefix=a/", "--dst-prefix=b/"}
		out, err := r.run(slices.Concat(options, diffOptions, revisions, []string{"--"})...)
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

// splitPatch returns the hunks of each file. No line of a hunk can pass for the
// start of a file, as each has a mark in front.
func splitPatch(output string) map[string]string {
	patches := map[string]string{}
	for section := range strings.SplitSeq(output, "\ndiff --git ") {
		_, rest, _ := strings.Cut(section, "\n+++ ")
		name, hunks, _ := strings.Cut(rest, "\n")
		name = strings.TrimSuffix(name, "\t") // git ends a name that holds a space with one
		if unquoted, err := strconv.Unquote(name); err == nil {
			name = unquoted
		}
		if path, ok := strings.CutPrefix(name, "b/"); ok {
			patches[path] = hunks
		}
	}
	return patches
}
