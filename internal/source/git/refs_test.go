package git_test

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/gatepost-action/gatepost/internal/source/git"
	"github.com/gatepost-action/gatepost/internal/testutil/gittest"
)

func TestWhatTheHookJudges(t *testing.T) {
	const own, staged = "added own +1 -0", "added staged +1 -0"
	for name, tc := range map[string]struct {
		setUp [][]string
		want  []string
	}{
		"a branch":                  {nil, []string{own, staged}},
		"a merge in progress":       {[][]string{{"merge", "--no-commit", "main"}}, []string{own, staged}},
		"an orphan branch":          {[][]string{{"checkout", "--orphan", "pages"}, {"rm", "--cached", "README.md", "own"}}, []string{staged}},
		"unrelated history":         {[][]string{{"checkout", "--orphan", "pages"}, {"commit", "--message", "First"}}, []string{staged}},
		"no known trunk":            {[][]string{{"branch", "--move", "main", "trunk"}}, []string{staged}},
		"a merge of no known trunk": {[][]string{{"branch", "--move", "main", "trunk"}, {"merge", "--no-commit", "trunk"}}, []string{staged}},
		"a merge of two": {[][]string{
			{"checkout", "-b", "side", "HEAD~1"}, {"commit", "--allow-empty", "--message", "Side"}, {"checkout", "feature"},
			{"merge", "--no-commit", "side", "main"},
		}, []string{own, staged}},
		"upstream and a fork": {[][]string{
			{"remote", "add", "me", "."}, {"remote", "add", "upstream", "."}, {"update-ref", "refs/remotes/upstream/main", "HEAD"},
		}, []string{staged}},
		"a stray local main": {
			[][]string{{"remote", "add", "origin", "."}, {"update-ref", "refs/remotes/origin/master", "HEAD"}}, []string{staged},
		},
		"a remote by any name": {[][]string{
			{"remote", "add", "up", "."}, {"update-ref", "refs/remotes/up/develop", "HEAD"},
			{"symbolic-ref", "refs/remotes/up/HEAD", "refs/remotes/up/develop"},
		}, []string{staged}},
	} {
		repo := gittest.New(t, nil, gittest.Files{"own": "a\n"})
		repo.CommitOnMain(gittest.Files{"theirs": "b\n"})
		for _, args := range tc.setUp {
			repo.Git(args...)
		}
		repo.Write(gittest.Files{"staged": "c\n"})
		repo.Git("add", "staged")
		if got := describe(t, repo.Dir, git.Range{Staged: true}); !slices.Equal(got, tc.want) {
			t.Errorf("%s: got %q, want %q", name, got, tc.want)
		}
	}
}

func TestTwoMergeBasesAreNoted(t *testing.T) {
	repo := gittest.New(t, nil, gittest.Files{"a": "a\n"})
	ours, theirs := repo.SHA("feature"), repo.CommitOnMain(gittest.Files{"b": "b\n"})
	for _, merge := range [][2]string{{"main", ours}, {"feature", theirs}} {
		repo.Git("checkout", merge[0])
		repo.Git("merge", "--no-edit", merge[1])
	}
	if c, err := open(t, repo.Dir).Change(git.Range{}); err != nil || !strings.Contains(strings.Join(c.Notes, ""), "2 merge bases") {
		t.Errorf("got %+v, %v", c, err)
	}
}

func TestARenameWithANewModeIsEdited(t *testing.T) {
	repo := gittest.New(t, gittest.Files{"a.sh": "true\n"}, gittest.Files{"a.sh": gittest.Deleted, "b.sh": "true\n"})
	if err := os.Chmod(filepath.Join(repo.Dir, "b.sh"), 0o755); err != nil {
		t.Fatal(err)
	}
	if c, err := open(t, repo.Dir).Change(git.Range{}); err != nil || !c.Files[0].Edited {
		t.Errorf("got %+v, %v", c.Files, err)
	}
}

func TestLineEndingsThatGitConvertsAreNoChange(t *testing.T) {
	repo := gittest.New(t, gittest.Files{".gitattributes": "*.sql text eol=crlf -diff\n", "a.sql": "1\n2\n"}, gittest.Files{})
	repo.Write(gittest.Files{"a.sql": "1\r\n2\r\n3\r\n"})
	if got := describe(t, repo.Dir, git.Range{}); !slices.Equal(got, []string{"modified a.sql +1 -0"}) {
		t.Errorf("got %q", got)
	}
}
