package github

import (
	"cmp"
	"slices"

	"github.com/gatepost-action/gatepost/internal/change"
)

// A difference is a path whose file differs between two trees. On a side that
// has no file there, the object is zero.
type difference struct {
	path          string
	before, after object
}

func (d difference) file() change.File {
	f := change.File{Path: d.path, Status: change.Modified, Submodule: d.before.kind == change.Submodule || d.after.kind == change.Submodule}
	switch {
	case d.before.id == "":
		f.Status = change.Added
	case d.after.id == "":
		f.Status = change.Deleted
	}
	return f
}

// differences compares two trees, in path order. It skips folders that are equal, and lists
// subfolders one by one only where a recursive listing is truncated.
func (s *store) differences(before, after, prefix string) ([]difference, error) {
	if before == after {
		return nil, nil
	}
	old, now, err := s.listBoth(before, after, recursive)
	split := err == nil && (old.truncated || now.truncated)
	if split {
		old, now, err = s.listBoth(before, after, shallow)
	}
	if err != nil {
		return nil, err
	}

	var files, folders []difference
	add := func(name string) {
		oldFile, oldFolder := old.entries[name].fileOrFolder()
		newFile, newFolder := now.entries[name].fileOrFolder()
		if oldFile != newFile {
			files = append(files, difference{prefix + name, oldFile, newFile})
		}
		if split && oldFolder != newFolder {
			folders = append(folders, difference{prefix + name, oldFolder, newFolder})
		}
	}
	for name := range old.entries {
		add(name)
	}
	for name := range now.entries {
		if _, seen := old.entries[name]; !seen {
			add(name)
		}
	}

	below, err := inParallel(len(folders), func(i int) ([]difference, error) {
		return s.differences(folders[i].before.id, folders[i].after.id, folders[i].path+"/")
	})
	if err != nil {
		return nil, err
	}
	files = append(files, slices.Concat(below...)...)
	slices.SortFunc(files, func(a, b difference) int { return cmp.Compare(a.path, b.path) })
	return files, nil
}

func (s *store) listBoth(before, after string, d depth) (old, now *listing, err error) {
	if old, err = s.listing(before, d); err != nil {
		return nil, nil, err
	}
	now, err = s.listing(after, d)
	return old, now, err
}

// fileOrFolder returns o as file or as folder, according to its kind. The other is zero.
func (o object) fileOrFolder() (file, folder object) {
	if o.kind == change.Folder {
		return object{}, o
	}
	return o, object{}
}
