package github

import (
	"strings"
	"testing"
	"testing/fstest"

	"github.com/gatepost-action/gatepost/internal/change"
	"github.com/gatepost-action/gatepost/internal/source/git"
	"github.com/gatepost-action/gatepost/internal/testutil/githubtest"
	"github.com/gatepost-action/gatepost/internal/testutil/gittest"
)

func TestHistoryAgreesWithGit(t *testing.T) {
	text := func(word string) string { return strings.Repeat(word+" is on this line\n", 20) }
	base := gittest.Files{"src/a.go": text("a"), "lib/x/é b.go": text("b"), "app/[id]/c.go": text("c"), "keep": "x"}
	repo := gittest.New(t, base, gittest.Files{"new": "x"})
	repo.CommitOnMain(gittest.Files{"src/a.go": gittest.Deleted, "src/z.go": text("a"), "brief.go": text("brief")})
	repo.CommitOnMain(gittest.Files{"brief.go": gittest.Deleted})
	repo.Git("merge", "-q", "--no-edit", "main")
	repo.Commit(gittest.Files{"lib/x/é b.go": gittest.Deleted, "pkg/x/é b.go": text("b"), "app/[id]/c.go": gittest.Deleted})
	// Settings go in a clone, since the stand-in reads the repository itself.
	clone := t.TempDir()
	repo.Git("clone", "-q", "-c", "diff.renames=copies", "-c", "log.showSignature=true", "-c", "log.follow=true",
		"-c", "color.ui=always", "-c", "log.decorate=full", "-c", "format.pretty=oneline", repo.Dir, clone)
	local, err := git.Open(t.Context(), clone)
	must(t, err)
	defer local.Close()
	remote := load(t, githubtest.New(t, repo, githubtest.Options{}), fstest.MapFS{})

	for source, history := range map[string]change.History{"git": local.History("HEAD"), "API": remote.History} {
		for path, want := range map[string]string{
			"src/a.go": "to src/z.go", "lib/x": "to pkg/x/é b.go", "app/[id]/c.go": "to ", "app": "to ",
			"src/never.go": "", "src/a": "", "app/i/c.go": "", "brief.go": "",
		} {
			files, err := history.Removal(path)
			must(t, err)
			var went []string
			for _, f := range files {
				went = append(went, "to "+f.PathAfter())
			}
			if got := strings.Join(went, ", "); got != want {
				t.Errorf("%s: %s went %q, want %q", source, path, got, want)
			}
		}
		if got, err := history.RemovedEndingIn("x/é b.go", []string{"src/x/é b.go", "lib/x/é b.go"}); got != "lib/x/é b.go" || err != nil {
			t.Errorf("%s: the tail is of %q, %v", source, got, err)
		}
	}
}
