// Package disk reads a folder as a [change.Tree], and writes files safely.
package disk

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"syscall"

	"github.com/gatepost-action/gatepost/internal/change"
)

// A Tree is the files under a folder.
type Tree struct {
	root string
	list func() ([]string, error)
}

// NewTree returns the tree of everything under root.
func NewTree(root string) *Tree {
	return NewListedTree(root, func() ([]string, error) { return walk(root) })
}

// NewListedTree returns a tree whose List is list, called at most once.
func NewListedTree(root string, list func() ([]string, error)) *Tree {
	return &Tree{root: root, list: sync.OnceValues(list)}
}

func (t *Tree) List() ([]string, error) { return t.list() }

func (t *Tree) Stat(path string) (change.Entry, error) {
	info, err := os.Lstat(t.join(path))
	if errors.Is(err, syscall.ENOTDIR) || errors.Is(err, syscall.ENAMETOOLONG) || errors.Is(err, fs.ErrNotExist) {
		return change.Entry{}, fmt.Errorf("%s: %w", path, fs.ErrNotExist)
	}
	if err != nil {
		return change.Entry{}, err
	}
	e := change.Entry{Path: path}
	switch {
	case info.Mode()&fs.ModeSymlink != 0:
		e.Kind = change.Link
	case info.IsDir() && path != "." && isRepository(t.join(path)):
		e.Kind = change.Submodule
	case info.IsDir():
		e.Kind = change.Folder
	case !info.Mode().IsRegular():
		return change.Entry{}, fmt.Errorf("%s is a pipe, socket or device, %w", path, change.ErrNotFile)
	}
	return e, nil
}

func (t *Tree) Read(e change.Entry, limit int64) ([]byte, error) {
	if e.Kind == change.Link {
		target, err := os.Readlink(t.join(e.Path))
		return []byte(filepath.ToSlash(target)), err
	}
	// O_NONBLOCK does nothing to a regular file, and spares os four system calls that set and clear it.
	return readFile(t.join(e.Path), e.Path, limit, os.O_RDONLY|syscall.O_NONBLOCK)
}

func (t *Tree) join(path string) string { return filepath.Join(t.root, filepath.FromSlash(path)) }

// RepositoryOf returns the root of the work tree that holds dir, or "".
func RepositoryOf(dir string) string {
	for ; !isRepository(dir); dir = filepath.Dir(dir) {
		if dir == filepath.Dir(dir) {
			return ""
		}
	}
	return dir
}

// isRepository reports whether dir is the root of a git work tree.
func isRepository(dir string) bool {
	_, err := os.Lstat(filepath.Join(dir, ".git"))
	return err == nil
}

func walk(root string) ([]string, error) {
	var paths []string
	err := fs.WalkDir(os.DirFS(root), ".", func(path string, d fs.DirEntry, err error) error {
		switch {
		case errors.Is(err, fs.ErrPermission):
			return fs.SkipDir // outside a repository, the root may be a home or /tmp
		case err != nil:
			return err
		case d.IsDir() && d.Name() == ".git":
			return fs.SkipDir
		case !d.IsDir():
			paths = append(paths, path)
		}
		return nil
	})
	slices.Sort(paths)
	return paths, err
}
