package change_test

import (
	"errors"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/gatepost-action/gatepost/internal/change"
	"github.com/gatepost-action/gatepost/internal/testutil/changetest"
)

func TestStatusesOfARename(t *testing.T) {
	for _, tc := range []struct {
		from, to string
		edited   bool
		want     []change.Status
	}{
		{"in/a", "in/b", false, []change.Status{change.Renamed}},
		{"in/a", "in/b", true, []change.Status{change.Modified, change.Renamed}},
		{"out/a", "in/a", false, []change.Status{change.Added, change.Renamed}},
		{"in/a", "out/a", false, []change.Status{change.Deleted, change.Renamed}},
		{"out/a", "out/b", true, nil},
	} {
		var got []change.Status
		for _, status := range []change.Status{change.Added, change.Modified, change.Deleted, change.Renamed} {
			s := change.Selector{Paths: change.MustPatterns("in/"), Status: []change.Status{status}}
			if s.Picks(change.File{OldPath: tc.from, Path: tc.to, Status: change.Renamed, Edited: tc.edited}) {
				got = append(got, status)
			}
		}
		if diff := cmp.Diff(tc.want, got); diff != "" {
			t.Errorf("%+v:\n%s", tc, diff)
		}
	}
}

func TestASubmoduleIsAFolder(t *testing.T) {
	lib, f := change.MustPatterns("vendor/lib/"), change.File{Path: "vendor/lib", Status: change.Modified, Submodule: true}
	if !(change.Selector{Paths: lib}).Picks(f) || (change.Selector{Except: lib}).Picks(f) {
		t.Error("a folder pattern misses the submodule")
	}
}

func pathsOf(files []change.File) string {
	var paths []string
	for _, f := range files {
		paths = append(paths, f.Path)
	}
	return strings.Join(paths, " ")
}

func TestPickAmong(t *testing.T) {
	c := changetest.New(
		map[string]string{"a.go": "TODO\n", "b.go": "", "gone.go": "TODO: go\n"},
		map[string]string{"a.go": "TODO\nx\n", "b.go": "TODO\nb\n", "c.md": "c\n"})
	for want, s := range map[string]change.Selector{
		"a.go b.go c.md gone.go": {},
		"a.go gone.go":           {Paths: change.MustPatterns("*.go"), Except: change.MustPatterns("b.*")},
		"c.md gone.go":           {Status: []change.Status{change.Added, change.Deleted}},
	} {
		if got, err := s.PickAmong(c.Files); pathsOf(got) != want || err != nil {
			t.Errorf("got %q, %v; want %q", pathsOf(got), err, want)
		}
	}
}

func TestPickingFailsOnlyIfAnUnknownRenameMatters(t *testing.T) {
	c := &change.Change{Files: []change.File{{Path: "a", Status: change.Added}, {Path: "b", Status: change.Added, MaybeRenamed: true}}}
	for _, tc := range []struct {
		status []change.Status
		want   string
		err    error
	}{
		{nil, "a b", nil},
		{[]change.Status{change.Added, change.Renamed}, "a b", nil},
		{[]change.Status{change.Added}, "a", change.ErrRenamesUnknown},
	} {
		if got, err := (change.Selector{Status: tc.status}).PickAmong(c.Files); pathsOf(got) != tc.want || !errors.Is(err, tc.err) {
			t.Errorf("%v: got %q, %v; want %q, %v", tc.status, pathsOf(got), err, tc.want, tc.err)
		}
	}
}

func TestAnEmptyListIsInvalid(t *testing.T) {
	for key, s := range map[string]change.Selector{`"paths"`: {Paths: change.Patterns{}}, `"status"`: {Status: []change.Status{}}} {
		if err := s.Validate(); err == nil || !strings.HasPrefix(err.Error(), key+" is empty") {
			t.Errorf("got %v for an empty %s", err, key)
		}
	}
}
