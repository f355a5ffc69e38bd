// Package workspace opens the folder that a command works in, with its policy and history. The CLI and the Go API share it.
package workspace

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/gatepost-action/gatepost/internal/change"
	"github.com/gatepost-action/gatepost/internal/policy"
	"github.com/gatepost-action/gatepost/internal/source/disk"
	"github.com/gatepost-action/gatepost/internal/source/git"
)

// A Workspace is a folder and its policy.
type Workspace struct {
	Root   string
	Repo   *git.Repo // nil outside a repository
	Tree   change.Tree
	Policy *policy.Policy
	// Parents reads the policies that Policy extends.
	Parents policy.Parents
}

// Open opens root. If that is empty it opens the repository that holds the
// files, else the one around the current folder, else the current folder.
func Open(ctx context.Context, root string, files ...string) (*Workspace, error) {
	return OpenUnder(ctx, policy.Parents{}, root, files...)
}

// OpenUnder is like [Open], beneath the parent that parents imposes.
func OpenUnder(ctx context.Context, parents policy.Parents, root string, files ...string) (*Workspace, error) {
	start := root
	if root == "" {
		var err error
		if start, err = repositoryOf(files); err != nil {
			return nil, err
		}
	}
	dir, err := realPath(cmp.Or(start, "."))
	if err != nil {
		return nil, err
	}
	if info, err := os.Stat(dir); err == nil && !info.IsDir() {
		return nil, fmt.Errorf("the workspace root %s is a file; name a folder", root)
	}
	w := &Workspace{Root: dir, Tree: disk.NewTree(dir), Parents: parents}
	switch repo, err := git.Open(ctx, dir); {
	case err == nil && (root == "" || repo.Root == dir):
		w.Root, w.Repo, w.Tree = repo.Root, repo, repo.WorkTree()
		w.Parents.Remote = repo.Parents()
	case err == nil:
		repo.Close()
	case !errors.Is(err, git.ErrNoRepository):
		return nil, err
	}
	if w.Policy, err = w.Parents.Load(w.Tree, ""); err != nil {
		w.Close()
		return nil, err
	}
	return w, nil
}

func (w *Workspace) Close() {
	if w.Repo != nil {
		w.Repo.Close()
	}
}

// History returns the history of HEAD, or nil outside a repository.
func (w *Workspace) History() change.History {
	if w.Repo == nil {
		return nil
	}
	return w.Repo.History("HEAD")
}

// Change returns the work since the merge base with base, uncommitted work included.
func (w *Workspace) Change(base string) (*change.Change, error) {
	if w.Repo == nil {
		return nil, fmt.Errorf("%s is not in a git repository; run this where the work was done", w.Root)
	}
	return w.Repo.Change(git.Range{Base: base})
}

// Refresh replaces Tree, which lists its files only once, with one that sees the files created since.
func (w *Workspace) Refresh() change.Tree {
	if w.Tree = disk.NewTree(w.Root); w.Repo != nil {
		w.Tree = w.Repo.WorkTree()
	}
	return w.Tree
}

// repositoryOf returns the one repository that holds any of the files, or "".
func repositoryOf(files []string) (string, error) {
	var root, first string
	for _, file := range files {
		dir, isDir, err := locate(file)
		if err != nil {
			return "", err
		}
		if !isDir {
			dir = filepath.Dir(dir)
		}
		switch dir = disk.RepositoryOf(dir); {
		case dir == "":
		case root == "":
			root, first = dir, file
		case root != dir:
			return "", fmt.Errorf("%s and %s are in different repositories, each with its own policy; name them in separate runs", first, file)
		}
	}
	return root, nil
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
