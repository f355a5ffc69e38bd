package workspace

import (
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"

	"github.com/gatepost-action/gatepost/internal/change"
	"github.com/gatepost-action/gatepost/internal/policy"
	"github.com/gatepost-action/gatepost/internal/source/disk"
)

// WithConfig returns tree with a file from anywhere on disk in the place of its policy, or tree itself if file is "".
func WithConfig(tree change.Tree, file string) (change.Tree, error) {
	if file == "" {
		return tree, nil
	}
	data, err := disk.ReadFile(file, file, policy.MaxSize)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("the policy %s does not exist; check the path", file)
	} else if err != nil {
		return nil, err
	}
	// It is first loaded under its own name, which an error should give.
	name := filepath.Base(file)
	_, err = policy.Load(overlaid{tree, change.MemoryTree{name: string(data)}}, name)
	if err != nil && !errors.As(err, new(*policy.ParentError)) { // the caller reads the parents
		return nil, err
	}
	return WithPolicy(tree, data), nil
}

// WithPolicy returns tree with other content in its policy file.
func WithPolicy(tree change.Tree, content []byte) change.Tree {
	return overlaid{tree, change.MemoryTree{policy.DefaultFile: string(content)}}
}

// overlaid is a tree in which some files are replaced or added. Those that are added are not listed.
type overlaid struct {
	change.Tree
	files change.MemoryTree
}

func (t overlaid) Stat(name string) (change.Entry, error) {
	own, ownErr := t.files.Stat(name)
	if ownErr == nil && own.Kind != change.Folder {
		return own, nil
	}
	e, err := t.Tree.Stat(name)
	if err != nil && ownErr == nil {
		return own, nil
	}
	return e, err
}

func (t overlaid) Read(e change.Entry, limit int64) ([]byte, error) {
	if _, ok := t.files[e.Path]; ok {
		return t.files.Read(e, limit)
	}
	return t.Tree.Read(e, limit)
}
