package spec

import (
	"path"
	"slices"
	"strings"

	"github.com/gatepost-action/gatepost/internal/change"
)

const (
	maxRenames = 8 // in a chain; each may cost requests
	maxGuesses = 3 // at the full path behind a tail
)

// A removedPath is what became of a path that the repository once held.
type removedPath struct {
	path      string // empty if it never held one
	successor string // empty if it was deleted in the end
}

// fateOf returns the fate of the first of places that the repository once held.
func (r *repository) fateOf(places ...string) (removedPath, error) {
	for _, place := range places {
		left, err := r.removal(place)
		if err != nil {
			return removedPath{}, err
		}
		if left != nil {
			successor, err := r.follow(place, left)
			return removedPath{place, successor}, err
		}
	}
	if r.history == nil {
		return removedPath{}, nil
	}
	shallow, err := r.history.Shallow()
	if shallow {
		r.historyHidden.Store(true)
	}
	return removedPath{}, err
}

// fateOfTail returns the fate of a removed path that ends in tail.
func (r *repository) fateOfTail(tail string) (removedPath, error) {
	for _, f := range r.changed {
		if old := f.PathBefore(); old != f.PathAfter() && strings.HasSuffix(old, "/"+tail) {
			return r.fateOf(old)
		}
	}
	if r.history == nil {
		return removedPath{}, nil
	}
	likely, err := r.head.completions(tail)
	if err != nil {
		return removedPath{}, err
	}
	full, err := r.history.RemovedEndingIn(tail, likely[:min(len(likely), maxGuesses)])
	if full == "" {
		return removedPath{}, err
	}
	return r.fateOf(full)
}

// removal asks the change first: it is free, and knows uncommitted work.
func (r *repository) removal(name string) ([]change.File, error) {
	if left := change.Leaving(name, r.changed); left != nil || r.history == nil {
		return left, nil
	}
	return r.history.Removal(name)
}

// follow returns the end of the chain of renames that begins with left, if the head has it.
func (r *repository) follow(name string, left []change.File) (string, error) {
	for range maxRenames {
		if name = destination(name, left); name == "" {
			break
		}
		found, err := r.head.holds(name)
		if found || err != nil {
			return name, err
		}
		if left, err = r.removal(name); err != nil {
			return "", err
		}
	}
	return "", nil
}

// destination returns where a file went, or where most of a folder's renamed files did.
func destination(name string, left []change.File) string {
	best, votes := "", map[string]int{}
	for _, f := range left {
		if f.Status != change.Renamed {
			continue
		}
		if to, ok := strings.CutSuffix(f.Path, strings.TrimPrefix(f.OldPath, name)); ok {
			if votes[to]++; votes[to] > votes[best] {
				best = to
			}
		}
	}
	return best
}

// completions returns the full paths that tail may stand for, going by the
// deepest of its folders that the tree has somewhere.
func (x *index) completions(tail string) ([]string, error) {
	for folder := path.Dir(tail); folder != "."; folder = path.Dir(folder) {
		found, err := x.endingIn(folder)
		if err != nil {
			return nil, err
		}
		if found = slices.DeleteFunc(found, func(name string) bool { return name == folder }); len(found) > 0 {
			for i := range found {
				found[i] += tail[len(folder):]
			}
			return found, nil
		}
	}
	return nil, nil
}
