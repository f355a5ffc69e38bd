package spec

import (
	"path"
	"strings"
	"sync/atomic"

	"github.com/gatepost-action/gatepost/internal/change"
	"github.com/gatepost-action/gatepost/internal/format/gitignore"
)

// A repository tells whether paths exist, or once did. The specs of a run share one.
type repository struct {
	head    *index
	base    *index         // the tip of the base branch; nil when no change is judged
	changed []change.File  // by the change that is judged
	history change.History // nil outside a repository
	ignores *gitignore.Matcher

	// historyHidden records that a lookup may have missed a removal because the clone is shallow.
	historyHidden atomic.Bool
}

// newRepository reads ignore files in policy, which may be nil.
func newRepository(tree change.Tree, history change.History, policy change.Tree) *repository {
	return &repository{head: newIndex(tree, nil), history: history, ignores: gitignore.New(policy)}
}

func repositoryOf(c *change.Change, policy change.Tree) *repository {
	gone := set{}
	for _, f := range c.Files {
		if before := f.PathBefore(); before != "" && before != f.PathAfter() {
			gone[before] = true
		}
	}
	r := newRepository(c.After, c.History, policy)
	r.base, r.changed = newIndex(c.Base, gone), c.Files
	return r
}

// notes returns the report's notes on what could not be looked up.
func (r *repository) notes() []string {
	if !r.historyHidden.Load() {
		return nil
	}
	return []string{"This clone is shallow, so a path that older commits removed may not be reported as stale. " +
		"Run `git fetch --unshallow`, or check out with `fetch-depth: 0`."}
}

// has reports whether a path, mentioned by a spec in folder, will exist once the change is merged. Paths outside the
// repository or in a submodule cannot be checked, and count as existing. If the path is missing, head has been loaded.
func (r *repository) has(name, folder string) (bool, error) {
	suffix := trimParents(name)
	candidates := []string{path.Join(folder, name), suffix}
	if strings.HasPrefix(candidates[0], "../") {
		return true, nil
	}
	if err := r.head.load(); err != nil || r.head.hasMatch(candidates, suffix) {
		return err == nil, err
	}
	for _, candidate := range candidates {
		if found, err := r.head.hasIndirectly(candidate); found || err != nil {
			return found, err
		}
	}
	if r.base == nil {
		return false, nil
	}
	err := r.base.load()
	return r.base.hasMatch(candidates, suffix), err
}

const (
	maxRenames = 8 // in a chain; each may cost requests
	maxGuesses = 3 // full paths to try for one suffix
)

// A removedPath is what became of a path that the repository once held.
type removedPath struct {
	path      string // empty if none was found
	renamedTo string // empty if it was deleted in the end
}

// findRemoved returns the first of the candidates that the repository once held.
func (r *repository) findRemoved(candidates ...string) (removedPath, error) {
	for _, candidate := range candidates {
		removed, err := r.removal(candidate)
		if err != nil {
			return removedPath{}, err
		}
		if removed != nil {
			renamedTo, err := r.followRenames(candidate, removed)
			return removedPath{candidate, renamedTo}, err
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

// findRemovedBySuffix returns a removed path that ends in suffix.
func (r *repository) findRemovedBySuffix(suffix string) (removedPath, error) {
	for _, f := range r.changed {
		if old := f.PathBefore(); old != f.PathAfter() && strings.HasSuffix(old, "/"+suffix) {
			return r.findRemoved(old)
		}
	}
	if r.history == nil {
		return removedPath{}, nil
	}
	likely := r.head.expandSuffix(suffix)
	full, err := r.history.RemovedEndingIn(suffix, likely[:min(len(likely), maxGuesses)])
	if full == "" {
		return removedPath{}, err
	}
	return r.findRemoved(full)
}

// removal returns the changes that removed a path. It tries the judged change before history, because that costs no
// request and includes uncommitted work.
func (r *repository) removal(name string) ([]change.File, error) {
	if removed := change.RemovedFrom(name, r.changed); removed != nil || r.history == nil {
		return removed, nil
	}
	return r.history.Removal(name)
}

// followRenames returns the final name of a removed path, or "" if the head does not have it.
func (r *repository) followRenames(name string, removed []change.File) (string, error) {
	for range maxRenames {
		if name = renameTarget(name, removed); name == "" || r.head.has(name) {
			return name, nil
		}
		var err error
		if removed, err = r.removal(name); err != nil {
			return "", err
		}
	}
	return "", nil
}

// renameTarget returns a file's new name or, for a folder, where most of its renamed files went.
func renameTarget(name string, removed []change.File) string {
	best, votes := "", map[string]int{}
	for _, f := range removed {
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
