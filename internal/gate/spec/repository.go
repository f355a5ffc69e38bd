package spec

import (
	"errors"
	"io/fs"
	"path"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/gatepost-action/gatepost/internal/change"
	"github.com/gatepost-action/gatepost/internal/format/gitignore"
)

// A repository resolves claims. The specs of a run share one.
type repository struct {
	head    *index
	base    *index         // the tip of the base branch; nil when no change is judged
	changed []change.File  // by the change that is judged
	history change.History // nil outside a repository
	ignores *gitignore.Matcher

	// historyHidden records that a shallow clone left a path's past unknown.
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

// notes returns what limited the judgement of the specs so far.
func (r *repository) notes() []string {
	if !r.historyHidden.Load() {
		return nil
	}
	return []string{"This clone is shallow, so a path that older commits removed may not be reported as stale. Run `git fetch --unshallow`, or check out with `fetch-depth: 0`."}
}

// has reports whether a path that a spec in folder names will be there once the
// change is merged, or lies where the repository cannot tell.
func (r *repository) has(name, folder string) (bool, error) {
	places := []string{path.Join(folder, name)}
	if strings.HasPrefix(places[0], "../") {
		return true, nil
	}
	tail := tailOf(name)
	places = append(places, tail)

	if found, err := r.head.lists(places, tail); found || err != nil {
		return found, err
	}
	for _, place := range places {
		if found, err := r.head.leadsTo(place); found || err != nil {
			return found, err
		}
	}
	if r.base == nil {
		return false, nil
	}
	return r.base.lists(places, tail)
}

// An index looks up a tree's paths. It lists them when first asked.
type index struct {
	tree change.Tree
	// byName holds every file and folder under its last segment.
	byName func() (map[string][]string, error)
}

func newIndex(tree change.Tree, without set) *index {
	return &index{tree: change.Snapshot(tree), byName: sync.OnceValues(func() (map[string][]string, error) {
		files, err := tree.List()
		if err != nil {
			return nil, err
		}
		byName, seen := map[string][]string{}, set{}
		for _, name := range files {
			if without[name] {
				continue
			}
			for ; name != "." && !seen[name]; name = path.Dir(name) {
				seen[name] = true
				byName[path.Base(name)] = append(byName[path.Base(name)], name)
			}
		}
		return byName, nil
	})}
}

// lists reports whether the tree has one of the places, or a path that ends in tail.
func (x *index) lists(places []string, tail string) (bool, error) {
	byName, err := x.byName()
	suffix := "/" + tail
	return slices.ContainsFunc(byName[path.Base(tail)], func(name string) bool {
		return strings.HasSuffix(name, suffix) || slices.Contains(places, name)
	}), err
}

// leadsTo reports whether an unlisted path lies under a submodule or is reached
// through a link. It asks the tree only when a listed file stands in the way.
func (x *index) leadsTo(name string) (bool, error) {
	files, err := x.tree.List()
	if err != nil {
		return false, err
	}
	for _, at := range indexes(name, "/") {
		if _, listed := slices.BinarySearch(files, name[:at]); !listed {
			continue
		}
		e, err := x.tree.Stat(name[:at])
		if err == nil && e.Kind != change.Submodule {
			_, err = change.Resolve(x.tree, name)
		}
		if errors.Is(err, fs.ErrNotExist) || errors.Is(err, change.ErrNotFile) {
			return false, nil
		}
		return err == nil, err
	}
	return false, nil
}
