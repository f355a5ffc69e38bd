package changetest

import (
	"slices"
	"strings"

	"github.com/gatepost-action/gatepost/internal/change"
)

// A History is a list of commits, oldest first, each given by the files it changed.
type History struct {
	Commits   [][]change.File
	Truncated bool // as in a shallow clone
}

// Removal implements [change.History].
func (h History) Removal(path string) ([]change.File, error) {
	for _, files := range slices.Backward(h.Commits) {
		if left := change.RemovedFrom(path, files); left != nil {
			return left, nil
		}
	}
	return nil, nil
}

// RemovedEndingIn implements [change.History], for files only.
func (h History) RemovedEndingIn(tail string, _ []string) (string, error) {
	for _, f := range slices.Concat(h.Commits...) {
		if old := f.PathBefore(); old != f.PathAfter() && strings.HasSuffix(old, "/"+tail) {
			return old, nil
		}
	}
	return "", nil
}

// Shallow implements [change.History].
func (h History) Shallow() (bool, error) { return h.Truncated, nil }
