package change_test

import (
	"errors"
	"io/fs"
	"testing"

	"github.com/gatepost-action/gatepost/internal/change"
	"github.com/gatepost-action/gatepost/internal/testutil/changetest"
)

// countingTree answers every Stat with err.
type countingTree struct {
	change.Tree
	err   error
	asked int
}

func (t *countingTree) Stat(path string) (change.Entry, error) {
	t.asked++
	return change.Entry{Path: path}, t.err
}

func TestSnapshotRemembersAllButFailures(t *testing.T) {
	for _, tt := range []struct {
		err  error
		want int
	}{{nil, 1}, {fs.ErrNotExist, 1}, {errors.New("timed out"), 3}} {
		tree := &countingTree{err: tt.err}
		view := change.Snapshot(tree)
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

func TestReadFile(t *testing.T) {
	tree := changetest.Tree{
		"docs/a": "A", "docs/up": changetest.Link("../file"), "file": changetest.Link("docs/a"), "folder": changetest.Link("docs"),
		"out": changetest.Link("../x"), "loop": changetest.Link("loop"), "lib": changetest.Submodule,
	}
	for path, want := range map[string]error{
		"docs/a": nil, "folder/up": nil, "folder/b": fs.ErrNotExist, "lib/a": fs.ErrNotExist, "../x": fs.ErrNotExist,
		"docs": change.ErrNotFile, "lib": change.ErrNotFile, "out": change.ErrNotFile, "loop": change.ErrNotFile,
	} {
		if data, err := change.ReadFile(tree, path, 1); !errors.Is(err, want) || want == nil && string(data) != "A" {
			t.Errorf("%s: got %q, %v; want %v", path, data, err, want)
		}
	}
	if _, err := change.ReadFile(tree, "file", 0); !errors.As(err, new(*change.TooLargeError)) {
		t.Errorf("got %v for a file over its limit", err)
	}
}

func TestBlobIDIsGits(t *testing.T) {
	if got := change.BlobID([]byte("hello\n")); got != "ce013625030ba8dba906f756967f9e9ca394464a" {
		t.Errorf("got %s", got)
	}
}
