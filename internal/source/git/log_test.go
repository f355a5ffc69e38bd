package git_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/gatepost-action/gatepost/internal/change"
	"github.com/gatepost-action/gatepost/internal/source/git"
	"github.com/gatepost-action/gatepost/internal/testutil/gittest"
)

// summarize gives an entry's files, and the number of commits that it stands for.
func summarize(t *testing.T, entry git.Replayed) string {
	t.Helper()
	c, err := entry.Change, entry.Err
	if err != nil {
		t.Fatal(err)
	}
	commits, err := c.Commits()
	if err != nil {
		t.Fatal(err)
	}
	parts := []string{fmt.Sprint(len(commits), " merge=", entry.Merge)}
	for _, f := range c.Files {
		parts = append(parts, fmt.Sprint(f.Status, " ", f.Path))
	}
	return strings.Join(parts, ", ")
}

func TestFirstParentLog(t *testing.T) {
	repo := gittest.New(t, nil, gittest.Files{"a": "a\n"})
	repo.Commit(gittest.Files{"b": "b\n"})
	repo.Git("checkout", "-q", "main")
	repo.Git("merge", "-q", "--no-ff", "-m", "Merge", "feature")
	last := repo.Commit(gittest.Files{"a": gittest.Deleted})
	shallow, empty := t.TempDir(), t.TempDir()
	repo.Git("clone", "-q", "--depth=2", "--no-local", repo.Dir, shallow)
	repo.Git("init", "-q", empty)

	all := []string{"1 merge=false, deleted a", "3 merge=true, added a, added b", "1 merge=false, added README.md"}
	for _, tt := range []struct {
		name, dir string
		last      int
		want      []string
		boundary  string
	}{
		{"all", repo.Dir, 9, all, ""},
		{"the last two", repo.Dir, 2, all[:2], ""},
		{"shallow", shallow, 9, all[:1], repo.SHA(last + "^")},
		{"no commits", empty, 9, nil, ""},
	} {
		log, err := open(t, tt.dir).FirstParentLog(tt.last)
		var got []string
		for entry := range log.Changes() {
			got = append(got, summarize(t, entry))
		}
		if diff := cmp.Diff(tt.want, got); err != nil || diff != "" || log.Boundary != tt.boundary {
			t.Errorf("%s: %v, boundary %q\n%s", tt.name, err, log.Boundary, diff)
		}
	}
}

func TestBranchAndCommitsOfAChange(t *testing.T) {
	repo := gittest.New(t, nil, gittest.Files{"a": "a\n"})
	repo.Git("commit", "-q", "--allow-empty", "-m", "Subject\n\nBody")
	c, err := open(t, repo.Dir).Change(git.Range{})
	if err != nil {
		t.Fatal(err)
	}
	commits, err := c.Commits()
	if want := (change.Commit{ID: repo.SHA("HEAD"), Message: "Subject\n\nBody"}); len(commits) != 2 || commits[1] != want {
		t.Errorf("got %+v, %v; want two commits, the last %+v", commits, err, want)
	}
	if got := c.Branch(); got != "feature" {
		t.Errorf("the branch is %q", got)
	}
}

func TestAbsence(t *testing.T) {
	repo := gittest.New(t, nil, gittest.Files{"a": "a\n"})
	elsewhere := repo.CommitOnMain(gittest.Files{"b": "b\n"})
	r := open(t, repo.Dir)
	for commit, want := range map[string]string{
		repo.SHA("HEAD^"): "", elsewhere: "is not in the history of HEAD", strings.Repeat("1", 40): "does not exist",
	} {
		if got, err := r.WhyNotInHead(commit); got != want || err != nil {
			t.Errorf("got %q, %v; want %q", got, err, want)
		}
	}
}
