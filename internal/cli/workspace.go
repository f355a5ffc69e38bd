package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/gatepost-action/gatepost/internal/change"
	"github.com/gatepost-action/gatepost/internal/disk"
	"github.com/gatepost-action/gatepost/internal/git"
	"github.com/gatepost-action/gatepost/internal/policy"
)

// A workspace is the folder that a command on files works in, with its policy.
type workspace struct {
	root   string
	repo   *git.Repo // nil outside a repository
	tree   change.Tree
	policy *policy.Policy
}

// openWorkspace opens root or, if that is empty, the repository around the
// current folder, or failing that the current folder.
func openWorkspace(ctx context.Context, root string) (*workspace, error) {
	dir, err := realPath(cmp.Or(root, "."))
	if err != nil {
		return nil, err
	}
	w := &workspace{root: dir, tree: disk.NewTree(dir)}
	switch repo, err := git.Open(ctx, dir); {
	case err == nil && (root == "" || repo.Root == dir):
		w.root, w.repo, w.tree = repo.Root, repo, repo.WorkTree()
	case err != nil && !errors.Is(err, git.ErrNoRepository):
		return nil, err
	}
	w.policy, err = policy.Load(w.tree, "")
	return w, err
}

func (w *workspace) close() {
	if w.repo != nil {
		w.repo.Close()
	}
}

// files turns arguments into paths from the root, each once. A folder stands
// for the files that find gives, which must be some.
func (w *workspace) files(args []string, kind string, find func(change.Tree, string) ([]string, error)) ([]string, error) {
	var paths []string
	for _, arg := range args {
		path, isDir, err := w.locate(arg)
		if err != nil {
			return nil, err
		}
		found := []string{path}
		if isDir {
			if found, err = find(w.tree, path); err != nil {
				return nil, err
			}
		}
		if len(found) == 0 {
			return nil, fmt.Errorf("found no %s in %s; name the files, or another folder", kind, arg)
		}
		paths = append(paths, found...)
	}
	slices.Sort(paths)
	return slices.Compact(paths), nil
}

func (w *workspace) locate(arg string) (path string, isDir bool, err error) {
	if _, err := os.Lstat(arg); errors.Is(err, fs.ErrNotExist) {
		return "", false, fmt.Errorf("%s does not exist; check the path", arg)
	}
	// A file that is a link keeps its own name, as it does in a change.
	folder, name := filepath.Split(arg)
	if info, err := os.Stat(arg); err == nil && info.IsDir() {
		folder, name, isDir = arg, "", true
	}
	if folder, err = realPath(folder); err != nil {
		return "", false, err
	}
	full := filepath.Join(folder, name)
	path, err = filepath.Rel(w.root, full)
	if err != nil || !filepath.IsLocal(path) {
		return "", false, fmt.Errorf("%s is outside %s; run from its project, or name that with --workspace-root", arg, w.root)
	}
	return filepath.ToSlash(path), isDir, nil
}

// realPath returns an absolute path without links.
func realPath(path string) (string, error) {
	full, err := filepath.Abs(path)
	if err == nil {
		full, err = filepath.EvalSymlinks(full)
	}
	if errors.Is(err, fs.ErrNotExist) {
		return "", fmt.Errorf("%s does not exist; check the path", path)
	}
	return full, err
}
