package spec

import (
	"errors"
	"io/fs"
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/gatepost-action/gatepost/internal/change"
	"github.com/gatepost-action/gatepost/internal/spelling"
)

// An index looks up a tree's paths. Listing a tree is costly, so it is empty until load has succeeded.
type index struct {
	tree   change.Tree
	load   func() error        // lists the tree, once
	files  []string            // sorted
	byName map[string][]string // every file and folder, by its last segment
}

func newIndex(tree change.Tree, without set) *index {
	x := &index{tree: change.Snapshot(tree), byName: map[string][]string{}}
	x.load = sync.OnceValue(func() (err error) {
		if x.files, err = tree.List(); err != nil {
			return err
		}
		seen := set{}
		for _, name := range x.files {
			if without[name] {
				continue
			}
			for ; name != "." && !seen[name]; name = path.Dir(name) {
				seen[name] = true
				x.byName[path.Base(name)] = append(x.byName[path.Base(name)], name)
			}
		}
		return nil
	})
	return x
}

// has reports whether the tree has a file or folder at exactly this path.
func (x *index) has(name string) bool { return slices.Contains(x.byName[path.Base(name)], name) }

// endingIn returns the files and folders whose last segments are suffix.
func (x *index) endingIn(suffix string) []string {
	return slices.DeleteFunc(slices.Clone(x.byName[path.Base(suffix)]), func(name string) bool {
		return name != suffix && !strings.HasSuffix(name, "/"+suffix)
	})
}

// children returns the names of the files and folders directly in folder.
func (x *index) children(folder string) (names []string) {
	for _, file := range withPrefix(x.files, folder+"/") {
		name, _, _ := strings.Cut(file[len(folder)+1:], "/")
		names = append(names, name)
	}
	return slices.Compact(names)
}

// hasSimilarFiles reports whether the folder of a missing path holds a file with the same extension.
func (x *index) hasSimilarFiles(missing string) bool {
	ext := path.Ext(missing)
	return ext != "" && slices.ContainsFunc(x.children(path.Dir(missing)), func(name string) bool { return path.Ext(name) == ext })
}

// nearest returns the existing path that was probably meant, or "". It tries a similar name in the same folder, then the
// same name in another folder.
func (x *index) nearest(suffix string) string {
	name := path.Base(suffix)
	for _, folder := range x.endingIn(path.Dir(suffix)) {
		if near, ok := spelling.Nearest(name, x.children(folder)); ok {
			return path.Join(folder, near)
		}
	}
	sameName := x.endingIn(name)
	if len(sameName) == 1 {
		return sameName[0]
	}
	near, _ := spelling.Nearest(suffix, sameName)
	return near
}

// hasMatch reports whether the tree has one of the candidates, or a path that ends in suffix.
func (x *index) hasMatch(candidates []string, suffix string) bool {
	ending := "/" + suffix
	return slices.ContainsFunc(x.byName[path.Base(suffix)], func(name string) bool {
		return strings.HasSuffix(name, ending) || slices.Contains(candidates, name)
	})
}

// hasIndirectly reports whether an unlisted path is in a submodule or is reached through a link. It calls Stat only if a
// parent of the path is listed as a file.
func (x *index) hasIndirectly(name string) (bool, error) {
	for _, at := range indexes(name, "/") {
		if _, listed := slices.BinarySearch(x.files, name[:at]); !listed {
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

// expandSuffix returns the full paths that suffix may stand for, using the deepest of its folders that exists in the tree.
func (x *index) expandSuffix(suffix string) []string {
	for folder := path.Dir(suffix); folder != "."; folder = path.Dir(folder) {
		if found := slices.DeleteFunc(x.endingIn(folder), func(name string) bool { return name == folder }); len(found) > 0 {
			for i := range found {
				found[i] += suffix[len(folder):]
			}
			return found
		}
	}
	return nil
}
