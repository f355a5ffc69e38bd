package change_test

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"github.com/gatepost-action/gatepost/internal/change"
	"github.com/gatepost-action/gatepost/internal/testutil/proptest"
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

func TestCaptures(t *testing.T) {
	got := change.MustPatterns("{b}/{a}.{go,md}", `{a}/\{c\}`).Captures()
	if diff := cmp.Diff([]string{"a", "b"}, got); diff != "" {
		t.Error(diff)
	}
}

func TestAQuotedNameMatchesOnlyItself(t *testing.T) {
	name := rapid.StringMatching(`[ab*?\[\]{}\\]{1,6}`)
	proptest.Check(t, func(t *rapid.T) {
		literal, other := name.Draw(t, "literal"), name.Draw(t, "other")
		p, err := change.ParsePattern(change.QuotePattern(literal))
		if err != nil || !p.Match(literal) || p.Match(other) != (other == literal) {
			t.Fatalf("%q (%v) matches itself: %v, the other: %v", p, err, p.Match(literal), p.Match(other))
		}
	})
}

func TestIncludesComparesSpellings(t *testing.T) {
	all := change.MustPatterns("a/", "b/")
	if !all.Includes(change.MustPatterns("b/")) || all.Includes(change.MustPatterns("b/", "b/c")) {
		t.Error("only the first list is included")
	}
}

func TestRegexp(t *testing.T) {
	var re change.Regexp
	if err := re.UnmarshalText([]byte("^b$")); err != nil || !re.MatchString("a\nb\nc") || re.String() != "^b$" {
		t.Errorf("got %v, %v; want ^b$, matching any line", &re, err)
	}
	if err := re.UnmarshalText([]byte("(?=a)")); err == nil || !strings.Contains(err.Error(), "no lookaround") {
		t.Errorf("got %v, want advice on the syntax", err)
	}
}
