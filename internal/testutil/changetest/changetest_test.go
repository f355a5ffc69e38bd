package changetest

import (
	"errors"
	"maps"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"github.com/gatepost-action/gatepost/internal/change"
	"github.com/gatepost-action/gatepost/internal/testutil/proptest"
)

func TestNew(t *testing.T) {
	c := New(
		Tree{"edited": "1\n2\n", "gone": "x\n", "kept": "k\n", "old": "moved\n"},
		Tree{"edited": "1\n3\n", "kept": "k\n", "new": "moved\n", "twin": "moved\n"})
	want := []change.File{
		{Path: "edited", Status: change.Modified},
		{Path: "gone", Status: change.Deleted},
		{Path: "new", OldPath: "old", Status: change.Renamed},
		{Path: "twin", Status: change.Added},
	}
	if diff := cmp.Diff(want, c.Files); diff != "" {
		t.Fatal(diff)
	}
	if got, err := c.Lines.Hunks(c.Files[0]); !slices.Equal(slices.Collect(got.Added()), []change.Line{{Number: 2, Text: "3"}}) {
		t.Errorf("added lines = %v, %v", got, err)
	}
}

func TestFilesTurnOneTreeIntoTheOther(t *testing.T) {
	trees := rapid.MapOf(rapid.SampledFrom([]string{"a", "b", "c/d", "c/e"}), rapid.SampledFrom([]string{"", "1", "2"}))
	proptest.Check(t, func(t *rapid.T) {
		before, after := trees.Draw(t, "before"), trees.Draw(t, "after")
		got := maps.Clone(before)
		for _, f := range New(before, after).Files {
			delete(got, f.PathBefore())
			switch f.Status {
			case change.Renamed:
				got[f.Path] = before[f.OldPath]
			case change.Added, change.Modified:
				got[f.Path] = after[f.Path]
			}
		}
		if !maps.Equal(got, after) {
			t.Fatalf("the files lead to %v", got)
		}
	})
}

func TestTreeHasLinksAndSubmodules(t *testing.T) {
	tree := Tree{"docs/a.md": "text", "link": Link("docs/a.md"), "lib": Submodule}
	kinds := map[string]change.Kind{"docs": change.Folder, "docs/a.md": change.Regular, "link": change.Link, "lib": change.Submodule}
	for path, want := range kinds {
		if e, err := tree.Stat(path); e.Kind != want || err != nil {
			t.Errorf("Stat(%s) = %+v, %v", path, e, err)
		}
	}
	if got, err := change.ReadFile(tree, "link", change.MiB); string(got) != "text" {
		t.Errorf("through the link: %q, %v", got, err)
	}
	if _, err := change.ReadFile(tree, "lib", change.MiB); !errors.Is(err, change.ErrNotFile) {
		t.Errorf("reading the submodule: %v", err)
	}
	if got, _ := tree.List(); !slices.Equal(got, []string{"docs/a.md", "lib", "link"}) {
		t.Errorf("List = %v", got)
	}
}

func TestHistory(t *testing.T) {
	renamed := change.File{Path: "lib/a.go", OldPath: "src/a.go", Status: change.Renamed}
	h := History{Commits: [][]change.File{
		{{Path: "src/a.go", Status: change.Deleted}},
		{{Path: "src/a.go", Status: change.Added}, {Path: "src/b.go", Status: change.Modified}},
		{renamed},
	}}
	for path, want := range map[string][]change.File{"src/a.go": {renamed}, "src": {renamed}, "src/b.go": nil} {
		if got, _ := h.Removal(path); !slices.Equal(got, want) {
			t.Errorf("Removal(%s) = %v, want %v", path, got, want)
		}
	}
	for tail, want := range map[string]string{"a.go": "src/a.go", ".go": "", "b.go": ""} {
		if got, _ := h.RemovedEndingIn(tail, nil); got != want {
			t.Errorf("RemovedEndingIn(%s) = %q, want %q", tail, got, want)
		}
	}
}
