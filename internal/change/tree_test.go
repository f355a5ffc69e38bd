package change

import (
	"errors"
	"io/fs"
	"testing"
)

// countingTree answers every Stat with err.
type countingTree struct {
	Tree
	err   error
	asked int
}

func (t *countingTree) Stat(path string) (Entry, error) {
	t.asked++
	return Entry{Path: path}, t.err
}

func TestSnapshotRemembersAllButFailures(t *testing.T) {
	for _, tt := range []struct {
		err  error
		want int
	}{{nil, 1}, {fs.ErrNotExist, 1}, {errors.New("timed out"), 3}} {
		tree := &countingTree{err: tt.err}
		view := Snapshot(tree)
		for range 3 {
			if e, err := view.Stat("a"); e.Path != "a" || !errors.Is(err, tt.err) {
				t.Errorf("Stat = %v, %v; want a, %v", e, err, tt.err)
			}
		}
		if tree.asked != tt.want {
			t.Errorf("with %v the tree was asked %d times, want %d", tt.err, tree.asked, tt.want)
		}
	}
}
