package git

import (
	"errors"
	"path"
	"strings"
	"sync"

	"github.com/gatepost-action/gatepost/internal/change"
	"github.com/gatepost-action/gatepost/internal/lazy"
)

// History returns the history that leads to commit, which may be "HEAD". It is
// empty in a repository with no commits. Nothing is read until it is asked.
func (r *Repo) History(commit string) change.History {
	return &history{
		repo:      r,
		removedBy: sync.OnceValues(func() (map[string]string, error) { return r.removals(commit) }),
		shallow:   sync.OnceValues(r.shallow),
	}
}

type history struct {
	repo      *Repo
	removedBy func() (map[string]string, error)
	shallow   func() (bool, error)
	files     lazy.Map[string, []change.File] // by commit
}

// removals maps each removed file, and each folder above one, to the last commit
// that removed it. For a path that the head lacks, git's history simplification,
// which GitHub uses, follows first parents too; so both find the same paths.
func (r *Repo) removals(ref string) (map[string]string, error) {
	head, err := r.firstCommit(ref)
	if errors.Is(err, errNoObject) && ref == "HEAD" {
		return nil, nil
	}
	if err != nil {
		return nil, err
	}
	out, err := r.run("log", "--first-parent", "--diff-merges=first-parent", "--no-renames", "--diff-filter=D",
		"--raw", "-z", "--format=%H", "--encoding=UTF-8", "--no-show-signature", "--no-notes", "--no-color",
		"--no-relative", "--no-ext-diff", "--ignore-submodules=none", head, "--")
	if err != nil {
		return nil, err
	}
	removedBy := map[string]string{}
	var commit string
	for rest := fields(out); len(rest) > 0; rest = rest[1:] {
		if field := strings.TrimSpace(rest[0]); !strings.HasPrefix(field, ":") {
			commit = field
			continue
		}
		if rest = rest[1:]; len(rest) == 0 {
			return nil, errDiffFormat
		}
		for name := rest[0]; name != "." && removedBy[name] == ""; name = path.Dir(name) {
			removedBy[name] = commit
		}
	}
	return removedBy, nil
}

func (h *history) Removal(name string) ([]change.File, error) {
	removedBy, err := h.removedBy()
	commit := removedBy[name]
	if commit == "" {
		return nil, err
	}
	files, err := h.files.Get(commit, func() ([]change.File, error) { return h.repo.filesOf(commit) })
	return change.RemovedFrom(name, files), err
}

// filesOf returns what a commit changed. Unlike removals, it detects renames.
func (r *Repo) filesOf(commit string) ([]change.File, error) {
	out, err := r.run(diffArguments([]string{commit + "^", commit}, "--raw", "-z")...)
	if err != nil {
		return nil, err
	}
	files, err := parseDiff(out, map[string]change.Count{})
	return files, err
}

func (h *history) RemovedEndingIn(tail string, likely []string) (string, error) {
	removedBy, err := h.removedBy()
	for _, name := range likely {
		if removedBy[name] != "" {
			return name, nil
		}
	}
	first, suffix := "", "/"+tail
	for name := range removedBy {
		if strings.HasSuffix(name, suffix) && (first == "" || name < first) {
			first = name
		}
	}
	return first, err
}

func (h *history) Shallow() (bool, error) { return h.shallow() }
