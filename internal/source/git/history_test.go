package git_test

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/gatepost-action/gatepost/internal/testutil/gittest"
)

func TestHistoryOfClones(t *testing.T) {
	repo := gittest.New(t, gittest.Files{"src/a.go": "a", "keep": "x"}, gittest.Files{"src/a.go": gittest.Deleted})
	shallow, empty := t.TempDir(), t.TempDir()
	repo.Git("clone", "-q", "--depth=1", "--no-local", filepath.ToSlash(repo.Dir), shallow)
	repo.Git("init", "-q", empty)

	for dir, want := range map[string]string{repo.Dir: "src/a.go", shallow: "", empty: ""} {
		history := open(t, dir).History("HEAD")
		if got, err := history.RemovedEndingIn("a.go", nil); got != want || err != nil {
			t.Errorf("%s: removed %q, %v; want %q", dir, got, err, want)
		}
		if got, err := history.Shallow(); got != (dir == shallow) || err != nil {
			t.Errorf("%s: shallow is %v, %v", dir, got, err)
		}
	}
}

func TestRemoval(t *testing.T) {
	repo := gittest.New(t, gittest.Files{"old/a": "one\ntwo\n", "old/b": "b\n"}, gittest.Files{"old/b": gittest.Deleted})
	repo.Commit(gittest.Files{"old/a": gittest.Deleted, "new/a": "one\ntwo\n"})
	history := open(t, repo.Dir).History("HEAD")
	for path, want := range map[string]string{"old/a": "renamed new/a", "old/b": "deleted old/b", "old": "renamed new/a", "never": ""} {
		files, err := history.Removal(path)
		var got []string
		for _, f := range files {
			got = append(got, string(f.Status), f.Path)
		}
		if strings.Join(got, " ") != want || err != nil {
			t.Errorf("Removal(%q) = %q, %v; want %q", path, got, err, want)
		}
	}
}
