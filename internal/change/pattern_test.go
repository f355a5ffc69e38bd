package change_test

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/gatepost-action/gatepost/internal/change"
)

func TestPatternMatch(t *testing.T) {
	for _, tc := range []struct{ pattern, matches, misses string }{
		{"vendor/", "vendor/a vendor/x/.y a/vendor/b", "vendor vendors/a Vendor/a"},
		{"vendor", "vendor a/vendor vendor/a", "a/vendors"},
		{"/vendor/", "vendor/a", "a/vendor/b"},
		{"./go.mod", "go.mod", "a/go.mod"},
		{"src/gen", "src/gen src/gen/a", "a/src/gen/b"},
		{"*.md", "a.md .md x/.y/b.md x.md/a", "a.mdx a.MD"},
		{"config/**", "config/.env config/a/b", "config a/config/b"},
		{"src/*.go", "src/a.go", "src/x/a.go"},
		{"src/**/*.go", "src/a.go src/x/y/a.go", "a.go"},
		{"**/db/*", "db/a x/db/a x/db/a/b", "db"},
		{"**", "a a/b", ""},
		{"{docs/api,*.{yml,yaml}}", "docs/api/a x/a.yml a.yaml", "x/docs/api/a"},
		{`app/\[id\]/`, "app/[id]/page.tsx", "app/i/page.tsx"},
		{"v[0-9].txt", "v1.txt", "va.txt"},
	} {
		p := change.MustPatterns(tc.pattern)
		for path := range strings.FieldsSeq(tc.matches) {
			if !p.Match(path) {
				t.Errorf("%q misses %q", tc.pattern, path)
			}
		}
		for path := range strings.FieldsSeq(tc.misses) {
			if p.Match(path) {
				t.Errorf("%q matches %q", tc.pattern, path)
			}
		}
	}
}

func TestBadPatterns(t *testing.T) {
	for pattern, want := range map[string]string{
		"":                         "can match nothing",
		"../a":                     "can match nothing",
		"a//b":                     "can match nothing",
		"!a":                       `under "except"`,
		"{a, b}/":                  "stray space",
		"a/, b/":                   "stray space",
		"[[:alpha:]]":              "named classes",
		"a[":                       "malformed",
		"{a,b":                     "never closed",
		`src\gen`:                  "separate folders with /",
		strings.Repeat("{a,b}", 9): "over 256",
	} {
		if _, err := change.ParsePattern(pattern); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", pattern, err, want)
		}
	}
	if _, err := change.ParsePattern(strings.Repeat("{a,b}", 8)); err != nil {
		t.Errorf("256 alternatives: %v", err)
	}
}

func TestBind(t *testing.T) {
	for _, tc := range []struct {
		pattern, path string
		want          change.Bindings
	}{
		{"db/{name}.up.sql", "db/1.a.up.sql", change.Bindings{"name": "1.a"}},
		{"db/{name}.up.sql", "db/x/1.up.sql", nil},
		{"{name}.{ts,tsx}", "a/b/[id].tsx", change.Bindings{"name": "[id]"}},
		{"pkg/{p}/**/{f}.go", "pkg/a/b/c.go", change.Bindings{"p": "a", "f": "c"}},
		{"apps/{app}/", "apps/web/src/web.ts", change.Bindings{"app": "web"}},
		{"{n}/{n}.go", "a/b.go", nil},
	} {
		patterns := change.MustPatterns(tc.pattern)
		got, _ := patterns.Bind(tc.path)
		if diff := cmp.Diff(tc.want, got); diff != "" {
			t.Errorf("%q on %q:\n%s", tc.pattern, tc.path, diff)
		}
		if got != nil && !patterns.With(got).Match(tc.path) {
			t.Errorf("%q with %v misses %q", tc.pattern, got, tc.path)
		}
	}
}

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
