package workspace

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/aymanbagabas/go-udiff"

	"github.com/gatepost-action/gatepost/internal/change"
	"github.com/gatepost-action/gatepost/internal/format/text"
	"github.com/gatepost-action/gatepost/internal/render"
	"github.com/gatepost-action/gatepost/internal/source/disk"
)

// A Finder returns the files of some kind under a folder of a tree.
type Finder func(tree change.Tree, folder string) ([]string, error)

// Files turns arguments into sorted, distinct paths from the root; a file outside the root gets its absolute path.
// A folder is replaced by the files that find returns, and it is an error if there are none.
func (w *Workspace) Files(args []string, kind string, find Finder) ([]string, error) {
	var paths []string
	for _, arg := range args {
		found, err := w.expand(arg, find)
		if err != nil {
			return nil, err
		}
		if len(found) == 0 {
			return nil, fmt.Errorf("found no %s in %s; name the files, or another folder", kind, arg)
		}
		paths = append(paths, found...)
	}
	slices.Sort(paths)
	return slices.Compact(paths), nil
}

func (w *Workspace) expand(arg string, find Finder) ([]string, error) {
	full, isDir, err := locate(arg)
	if err != nil {
		return nil, err
	}
	name := filepath.ToSlash(full)
	if rel, err := filepath.Rel(w.Root, full); err == nil && filepath.IsLocal(rel) {
		name = filepath.ToSlash(rel)
	}
	switch {
	case !isDir:
		return []string{name}, nil
	case !filepath.IsAbs(name):
		return find(w.Tree, name)
	}
	found, err := find(disk.NewTree(full), ".")
	for i, file := range found {
		found[i] = path.Join(name, file)
	}
	return found, err
}

// locate returns the absolute path of an argument.
func locate(arg string) (full string, isDir bool, err error) {
	if _, err := os.Lstat(arg); errors.Is(err, fs.ErrNotExist) {
		return "", false, fmt.Errorf("%s does not exist; check the path", arg)
	}
	// A file that is a link keeps its own name, as it does in a change.
	folder, name := filepath.Split(arg)
	if info, err := os.Stat(arg); err == nil && info.IsDir() {
		folder, name, isDir = arg, "", true
	}
	folder, err = realPath(folder)
	return filepath.Join(folder, name), isDir, err
}

// Read returns the content of a path that [Workspace.Files] gave.
func (w *Workspace) Read(name string, limit int64) ([]byte, error) {
	return readFile(w.Tree, name, limit)
}

func readFile(tree change.Tree, name string, limit int64) ([]byte, error) {
	if filepath.IsAbs(name) {
		return disk.ReadFile(name, name, limit)
	}
	return change.ReadFile(tree, name, limit)
}

// Write replaces the content of a path that [Workspace.Files] gave.
func (w *Workspace) Write(name string, data []byte) error {
	if !filepath.IsAbs(name) {
		name = filepath.Join(w.Root, name)
	}
	return disk.WriteFile(name, data)
}

// ShowDiff prints what a dry run would change in a file.
func ShowDiff(w io.Writer, file string, before, after []byte) error {
	name := strings.ReplaceAll(strings.TrimPrefix(file, "/"), "\n", `\n`)
	_, err := io.WriteString(w, render.VisibleLines(udiff.Unified("a/"+name, "b/"+name, text.Decode(before), text.Decode(after))))
	return err
}
