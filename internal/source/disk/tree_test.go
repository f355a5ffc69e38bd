package disk

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/gatepost-action/gatepost/internal/change"
)

// sample returns a repository with a link, and another repository in lib.
func sample(t *testing.T) string {
	t.Helper()
	root := t.TempDir()
	for _, name := range []string{".git/HEAD", "docs/a", "docs.md", "lib/.git/HEAD"} {
		if err := CreateFile(filepath.Join(root, name), []byte(name)); err != nil {
			t.Fatal(err)
		}
	}
	if err := os.Symlink("docs/a", filepath.Join(root, "link")); err != nil {
		t.Fatal(err)
	}
	return root
}

func TestTree(t *testing.T) {
	tree := NewTree(sample(t))
	if got, err := tree.List(); err != nil || !slices.Equal(got, []string{"docs.md", "docs/a", "link"}) {
		t.Errorf("List = %q, %v", got, err)
	}
	for path, want := range map[string]change.Kind{
		".": change.Folder, "docs": change.Folder, "docs/a": change.Regular, "link": change.Link, "lib": change.Submodule,
	} {
		if e, err := tree.Stat(path); err != nil || e.Kind != want {
			t.Errorf("Stat(%q) = %+v, %v; want kind %d", path, e, err, want)
		}
	}
	for _, path := range []string{"missing", "docs/a/below", strings.Repeat("x", 300)} {
		if _, err := tree.Stat(path); !errors.Is(err, fs.ErrNotExist) {
			t.Errorf("Stat(%.20q) = %v, want ErrNotExist", path, err)
		}
	}
	if data, err := change.ReadFile(tree, "link", 9); string(data) != "docs/a" {
		t.Errorf("through the link: %q, %v", data, err)
	}
}

func TestRepositoryOfIsTheNearest(t *testing.T) {
	root := sample(t)
	for dir, want := range map[string]string{".": ".", "docs": ".", "lib/src": "lib"} {
		if got := RepositoryOf(filepath.Join(root, dir)); got != filepath.Join(root, want) {
			t.Errorf("RepositoryOf(%q) = %q, want %q", dir, got, want)
		}
	}
}
