package git_test

import (
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/gatepost-action/gatepost/internal/source/git"
	"github.com/gatepost-action/gatepost/internal/testutil/gittest"
)

// besideRules returns a repository with an empty cache, and the folder that holds its origin and org/rules.
func besideRules(t *testing.T) (repo *git.Repo, owner string) {
	t.Helper()
	for _, name := range []string{"XDG_CACHE_HOME", "HOME", "LocalAppData"} {
		t.Setenv(name, t.TempDir())
	}
	owner = filepath.Join(t.TempDir(), "org")
	clone := gittest.New(t, gittest.Files{"p.yml": "version: 1\n"}, gittest.Files{"a": "a\n"})
	clone.Git("clone", "-q", "--bare", ".", filepath.Join(owner, "rules.git"))
	clone.Git("remote", "add", "origin", filepath.Join(owner, "shop.git"))
	repo, err := git.Open(t.Context(), strings.TrimSpace(clone.Git("rev-parse", "--show-toplevel")))
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(repo.Close)
	return repo, owner
}

func TestAParentIsFetchedFromBesideOriginAndCached(t *testing.T) {
	repo, owner := besideRules(t)
	for _, offline := range []bool{false, true} {
		content, stale, err := repo.Parents().ReadFile("org/rules", "main", "p.yml", 99)
		if string(content) != "version: 1\n" || stale != offline {
			t.Errorf("offline %t: got %q, %t, %v", offline, content, stale, err)
		}
		if _, _, err := repo.Parents().ReadFile("org/rules", "gone", "p.yml", 99); err == nil {
			t.Errorf("offline %t: a ref that does not exist was read", offline)
		}
		if err := os.RemoveAll(owner); err != nil {
			t.Fatal(err)
		}
	}
}

func TestRunsTakeTurnsInTheCache(t *testing.T) {
	repo, _ := besideRules(t)
	var runs sync.WaitGroup
	for range 4 {
		runs.Go(func() {
			if content, stale, err := repo.Parents().ReadFile("org/rules", "main", "p.yml", 99); string(content) != "version: 1\n" || stale {
				t.Errorf("got %q, %t, %v", content, stale, err)
			}
		})
	}
	runs.Wait()
}
