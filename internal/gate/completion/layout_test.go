package completion

import (
	"path"
	"slices"
	"testing"

	"github.com/gatepost-action/gatepost/internal/change"
	"github.com/gatepost-action/gatepost/internal/gate"
	"github.com/gatepost-action/gatepost/internal/paths"
	"github.com/gatepost-action/gatepost/internal/testutil/changetest"
)

func TestStoriesInEveryBMADFolderAreJudged(t *testing.T) {
	for _, folder := range paths.BMADFolders {
		for _, root := range []string{".", "apps/shop"} {
			name := path.Join(root, folder, "3-5-cart.md")
			r := Gate{}.Check(changetest.New(nil, files{name: storyWith("done", " ")[cart]}), gate.Env{})
			if got := faults(r); got != "story_reconciled:5 story_reconciled:9" {
				t.Errorf("%s: got %q", name, got)
			}
		}
	}
}

func TestVendoredAndFixtureFoldersAreIgnored(t *testing.T) {
	under := func(folder string) string {
		return faults(Gate{}.Check(changetest.New(nil, files{
			path.Join(folder, cart):                                 storyWith("done", "x")[cart],
			path.Join(folder, sprint):                               "development_status:\n  9-9-other: done\n",
			path.Join(folder, home, "completions/3-5-builder.json"): "{",
		}), gate.Env{}))
	}
	if under("apps/shop") == "" {
		t.Fatal("the files draw no finding in a project's own folder")
	}
	for _, folder := range slices.Concat(paths.VendoredFolders, []string{"testdata", "fixtures", "__fixtures__"}) {
		for _, root := range []string{folder, "apps/" + folder + "/shop"} {
			if got := under(root); got != "" {
				t.Errorf("%s: got %q", root, got)
			}
		}
	}
}

func TestLockFilesNeedNoClaim(t *testing.T) {
	locks := []string{
		"yarn.lock", "Cargo.lock", "bun.lockb", "gradle.lockfile", "package-lock.json", "pnpm-lock.yaml", "packages.lock.json",
		"npm-shrinkwrap.json", "go.sum", "go.work.sum",
	}
	for _, pattern := range change.MustPatterns(paths.Locks...) {
		if !slices.ContainsFunc(locks, pattern.Match) {
			t.Errorf("no example of %s", pattern)
		}
	}
	adding := func(name string) string {
		return faults(Gate{}.Check(changeOf(nil, merge(built, files{name: "x", "web/" + name: "y"})), gate.Env{}))
	}
	for _, name := range locks {
		if got := adding(name); got != "" {
			t.Errorf("%s: got %q", name, got)
		}
	}
	if got := adding("lock.go"); got != "changed_files_claimed:0?" {
		t.Errorf("lock.go: got %q", got)
	}
}

func TestNewStoryPath(t *testing.T) {
	for _, tt := range []struct {
		gate           Gate
		existing, want string
	}{
		{Gate{}, "README.md", home + "3-5.md"},
		{Gate{Dir: "work/done"}, "README.md", "work/3-5.md"},
		{Gate{}, "docs/stories/sprint-status.yaml", "docs/stories/3-5.md"},
		{Gate{}, "docs/stories/notes/glossary.md", home + "3-5.md"},
		{Gate{}, "docs/stories/1-1-tax.md", "docs/stories/3-5.md"},
		{Gate{}, "docs/stories/epic-1/1-1-tax.md", "docs/stories/epic-3/3-5.md"},
		{Gate{}, "docs/stories/cart/3-1-tax.md", "docs/stories/cart/3-5.md"},
	} {
		got, err := tt.gate.Open(changetest.Tree{tt.existing: "x"}, "3-5")
		if err != nil || got.StoryPath != tt.want {
			t.Errorf("beside %s: got %+v, %v; want %s", tt.existing, got, err, tt.want)
		}
	}
}
