package git_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/gatepost-action/gatepost/internal/source/git"
	"github.com/gatepost-action/gatepost/internal/testutil/gittest"
)

func TestAParentIsFetchedFromBesideOriginAndCached(t *testing.T) {
	for _, name := range []string{"XDG_CACHE_HOME", "HOME", "LocalAppData"} {
		t.Setenv(name, t.TempDir())
	}
	owner := filepath.Join(t.TempDir(), "org")
	clone := gittest.New(t, gittest.Files{"p.yml": "version: 1\n"}, gittest.Files{"a": "a\n"})
	clone.Git("clone", "-q", "--bare", ".", filepath.Join(owner, "rules.git"))
	clone.Git("remote", "add", "origin", filepath.Join(owner, "shop.git"))
	repo, err := git.Open(t.Context(), strings.TrimSpace(clone.Git("rev-parse", "--show-toplevel")))
	if err != nil {
		t.Fatal(err)
	}
	defer repo.Close()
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
