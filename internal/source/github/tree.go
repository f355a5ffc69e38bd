package github

import (
	"fmt"
	"io/fs"
	"slices"
	"strings"
	"sync"

	"github.com/gatepost-action/gatepost/internal/change"
)

// A tree is the repository at one commit. One recursive listing usually answers
// every question about it; where GitHub truncates that, subtrees are walked.
type tree struct {
	objects *store
	commit  func() (string, error)
	paths   func() ([]string, error)
}

func newTree(objects *store, commit func() (string, error)) *tree {
	t := &tree{objects: objects, commit: sync.OnceValues(commit)}
	t.paths = sync.OnceValues(func() ([]string, error) {
		id, err := t.commit()
		if err != nil {
			return nil, err
		}
		paths, err := t.walk(id, "")
		slices.Sort(paths)
		return paths, err
	})
	return t
}

func treeAt(objects *store, commit string) *tree {
	return newTree(objects, func() (string, error) { return commit, nil })
}

func (t *tree) Stat(path string) (change.Entry, error) {
	o, err := t.find(path)
	if err != nil {
		return change.Entry{}, err
	}
	return change.Entry{Path: path, Kind: o.kind, ID: o.id}, nil
}

func (t *tree) List() ([]string, error) { return t.paths() }

func (t *tree) Read(e change.Entry, limit int64) ([]byte, error) {
	o, err := t.find(e.Path)
	switch {
	case err != nil:
		return nil, err
	case o.kind == change.Folder || o.kind == change.Submodule:
		return nil, fmt.Errorf("%s is a folder or a submodule, %w", e.Path, change.ErrNotFile)
	case o.size > limit:
		return nil, &change.TooLargeError{Path: e.Path, Limit: limit}
	}
	return t.objects.blob(e.Path, o)
}

// links returns the paths of the links. Of a tree that GitHub truncates it returns those that are listed, since walking the
// rest would take hundreds of requests.
func (t *tree) links() (links []string, err error) {
	id, err := t.commit()
	if err != nil {
		return nil, err
	}
	l, err := t.objects.listing(id, recursive)
	for name, o := range l.entries {
		if o.kind == change.Link {
			links = append(links, name)
		}
	}
	slices.Sort(links)
	return links, err
}

func (t *tree) find(path string) (object, error) {
	id, err := t.commit()
	if err != nil {
		return object{}, err
	}
	all, err := t.objects.listing(id, recursive)
	if err != nil {
		return object{}, err
	}
	if o, ok := all.entries[path]; ok {
		return o, nil
	}
	absent := fmt.Errorf("%s: %w", path, fs.ErrNotExist)
	if !all.truncated {
		return object{}, absent
	}
	o := object{id: id, kind: change.Folder}
	for name := range strings.SplitSeq(path, "/") {
		if o.kind != change.Folder {
			return object{}, absent
		}
		folder, err := t.objects.listing(o.id, shallow)
		if err != nil {
			return object{}, err
		}
		var ok bool
		if o, ok = folder.entries[name]; !ok {
			return object{}, absent
		}
	}
	return o, nil
}

// walk returns the paths below a folder. It lists subfolders one by one only where a recursive listing is truncated.
func (t *tree) walk(id, prefix string) ([]string, error) {
	l, err := t.objects.listing(id, recursive)
	split := err == nil && l.truncated
	if split {
		l, err = t.objects.listing(id, shallow)
	}
	if err != nil {
		return nil, err
	}
	var paths, folders []string
	for name, o := range l.entries {
		if o.kind != change.Folder {
			paths = append(paths, prefix+name)
		} else if split {
			folders = append(folders, name)
		}
	}
	below, err := inParallel(len(folders), func(i int) ([]string, error) {
		return t.walk(l.entries[folders[i]].id, prefix+folders[i]+"/")
	})
	if err != nil {
		return nil, err
	}
	return append(paths, slices.Concat(below...)...), nil
}
