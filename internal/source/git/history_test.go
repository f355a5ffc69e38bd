package git

import (
	"path/filepath"
	"testing"

	"github.com/gatepost-action/gatepost/internal/testutil/gittest"
)

func TestHistoryOfClones(t *testing.T) {
	repo := gittest.New(t, gittest.Files{"src/a.go": "a", "keep": "x"}, gittest.Files{"src/a.go": gittest.Deleted})
	shallow, empty := t.TempDir(), t.TempDir()
	repo.Git("clone", "-q", "--depth=1", "--no-local", filepath.ToSlash(repo.Dir), shallow)
	repo.Git("init", "-q", empty)

	for dir, want := range map[string]string{repo.Dir: "src/a.go", shallow: "", empty: ""} {
		r, err := Open(t.Context(), dir)
		if err != nil {
			t.Fatal(err)
		}
		t.Cleanup(r.Close)
		history := r.History("HEAD")
		if got, err := history.RemovedEndingIn("a.go", nil); got != want || err != nil {
			t.Errorf("%s: removed %q, %v; want %q", dir, got, err, want)
		}
		if got, err := history.Shallow(); got != (dir == shallow) || err != nil {
			t.Errorf("%s: shallow is %v, %v", dir, got, err)
		}
	}
}
