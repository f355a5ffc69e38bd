package git

import (
	"cmp"
	"errors"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/gatepost-action/gatepost/internal/change"
	"github.com/gatepost-action/gatepost/internal/source/disk"
)

// WorkTree returns what "git add --all" would commit: the files on disk, and
// those that a sparse checkout leaves off it.
func (r *Repo) WorkTree() change.Tree {
	t := &workTree{committed: r.Tree("HEAD"), listing: sync.OnceValues(r.listWorkTree)}
	t.Tree = disk.NewListedTree(r.Root, func() ([]string, error) {
		l, err := t.listing()
		return l.paths, err
	})
	return t
}

type workTree struct {
	*disk.Tree
	committed change.Tree
	listing   func() (listing, error)
}

func (t *workTree) Stat(name string) (change.Entry, error) {
	e, err := t.Tree.Stat(name)
	if !errors.Is(err, fs.ErrNotExist) {
		return e, err
	}
	committed, failure := t.committed.Stat(name)
	if failure != nil { // absent there too, or there is no commit yet
		return e, err
	}
	if l, failure := t.listing(); failure != nil || !l.sparse[name] {
		return e, cmp.Or(failure, err)
	}
	return committed, nil
}

func (t *workTree) Read(e change.Entry, limit int64) ([]byte, error) {
	if e.ID != "" {
		return t.committed.Read(e, limit)
	}
	return t.Tree.Read(e, limit)
}

type listing struct {
	paths  []string
	sparse map[string]bool // files left off the disk, and their folders
}

func (r *Repo) listWorkTree() (listing, error) {
	out, err := r.run("ls-files", "-z", "-t", "--cached", "--deleted", "--others", "--exclude-standard")
	l, removed := listing{sparse: map[string]bool{}}, map[string]bool{}
	for _, field := range fields(out) {
		tag, name, _ := strings.Cut(field, " ")
		l.paths = append(l.paths, strings.TrimSuffix(name, "/"))
		if tag == "R" {
			removed[name] = true
		}
		for ; tag == "S" && name != "."; name = path.Dir(name) {
			l.sparse[name] = true
		}
	}
	slices.Sort(l.paths)
	l.paths = slices.DeleteFunc(slices.Compact(l.paths), func(name string) bool { return removed[name] })
	return l, err
}

func (r *Repo) untracked() ([]change.File, error) {
	out, err := r.run("ls-files", "-z", "--others", "--exclude-standard")
	var files []change.File
	for _, field := range fields(out) {
		name, nested := strings.CutSuffix(field, "/")
		files = append(files, change.File{Path: name, Status: change.Added, Submodule: nested})
	}
	return files, err
}

// trackUntracked adds the untracked files to a scratch copy of the index, since git finds renames only among indexed files.
func (r *Repo) trackUntracked() error {
	original, err := r.gitPath("index")
	if err != nil {
		return err
	}
	info, statErr := os.Stat(original)
	index, readErr := os.ReadFile(original)
	if r.scratch, err = os.MkdirTemp("", "gatepost"); cmp.Or(statErr, readErr, err) != nil {
		return cmp.Or(statErr, readErr, err)
	}
	name := filepath.Join(r.scratch, "index")
	// Git goes by the index's own time to tell which files may have changed unseen.
	if err := cmp.Or(os.WriteFile(name, index, 0o600), os.Chtimes(name, info.ModTime(), info.ModTime())); err != nil {
		return err
	}
	r.env = append(r.env, "GIT_INDEX_FILE="+name)
	_, _ = r.run("add", "--intent-to-add", "--ignore-errors", "--ignore-removal", ".") // what it refuses stays untracked
	return nil
}
