package policy

import (
	"errors"
	"io/fs"

	"github.com/aymanbagabas/go-udiff"

	"github.com/gatepost-action/gatepost/internal/change"
	"github.com/gatepost-action/gatepost/internal/format/text"
)

// A mergedTree is the base's tip as it will be once a change is merged. The head alone would mislead: two edits that
// are each valid can break a policy together, and a change that merely predates a fault does not repair it.
type mergedTree struct {
	change.Tree // the base's tip
	change      *change.Change
	changed     map[string]bool
}

func (t *mergedTree) Stat(path string) (change.Entry, error) {
	if t.changed[path] {
		return t.change.After.Stat(path)
	}
	e, err := t.Tree.Stat(path)
	if !errors.Is(err, fs.ErrNotExist) {
		return e, err
	}
	// The path may be a folder that the change creates.
	if folder, headErr := t.change.After.Stat(path); headErr != nil || folder.Kind == change.Folder {
		return folder, headErr
	}
	return e, err
}

func (t *mergedTree) Read(e change.Entry, limit int64) ([]byte, error) {
	if !t.changed[e.Path] {
		return t.Tree.Read(e, limit)
	}
	head, err := t.change.After.Read(e, limit)
	if err != nil || e.Kind != change.Regular {
		return head, err
	}
	var texts []string
	for _, tree := range []change.Tree{t.change.Before, t.Tree} {
		data, err := readFile(tree, e.Path)
		if errors.As(err, new(*Error)) || errors.Is(err, fs.ErrNotExist) {
			return head, nil
		} else if err != nil {
			return nil, err
		}
		texts = append(texts, text.Decode(data))
	}
	origin, tip := texts[0], texts[1]
	if origin == tip {
		return head, nil
	}
	edits, clean := udiff.Merge(udiff.Lines(origin, tip), udiff.Lines(origin, text.Decode(head)))
	if !clean { // GitHub will not merge it until the author has resolved the conflict
		return head, nil
	}
	merged, err := udiff.Apply(origin, edits)
	return []byte(merged), err
}
