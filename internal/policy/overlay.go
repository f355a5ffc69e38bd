package policy

import (
	"errors"
	"io/fs"

	"github.com/gatepost-action/gatepost/internal/change"
)

// An overlayTree is the base's tip with a change's files taken from one side of
// the change. With the head's side it stands for the merge, so that what the base
// gained meanwhile is not mistaken for something that the change removes.
type overlayTree struct {
	change.Tree
	side    change.Tree
	changed map[string]bool
}

func overlayOf(c *change.Change, side change.Tree) change.Tree {
	return &overlayTree{Tree: c.Base, side: side, changed: changedPaths(c)}
}

func (t *overlayTree) Stat(path string) (change.Entry, error) {
	if t.changed[path] {
		return t.side.Stat(path)
	}
	e, err := t.Tree.Stat(path)
	if !errors.Is(err, fs.ErrNotExist) {
		return e, err
	}
	// The change may bring the folder.
	if folder, sideErr := t.side.Stat(path); sideErr != nil || folder.Kind == change.Folder {
		return folder, sideErr
	}
	return e, err
}

func (t *overlayTree) Read(e change.Entry, limit int64) ([]byte, error) {
	if t.changed[e.Path] {
		return t.side.Read(e, limit)
	}
	return t.Tree.Read(e, limit)
}
