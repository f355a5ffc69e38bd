package adopt

import (
	"path"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/gatepost-action/gatepost/internal/change"
	"github.com/gatepost-action/gatepost/internal/lazy"
)

var foreignFolders = []string{"node_modules", "vendor", "third_party", "testdata", "fixtures", ".venv"}

// foreign reports whether a file belongs to another project, or has a name that
// a policy could not spell.
func foreign(name string) bool {
	return !utf8.ValidString(name) || slices.ContainsFunc(strings.Split(path.Dir(name), "/"), func(folder string) bool {
		return slices.Contains(foreignFolders, folder)
	})
}

func anyMatch(names []string, pattern string) bool {
	return slices.ContainsFunc(names, change.MustPatterns(pattern).Match)
}

// specNotes says which kinds of spec were found. Setting a dialect would force it
// on all of them, so the notes are only comments.
func specNotes(names []string) []string {
	var notes []string
	for _, kind := range []struct{ dialect, sign string }{
		{"spec-kit", ".specify/"},
		{"kiro", "**/.kiro/specs/"},
		{"openspec", "**/openspec/{changes,specs}/"},
		{"bmad", "**/{docs/stories,docs/sprint-artifacts,_bmad-output}/"},
	} {
		if anyMatch(names, kind.sign) {
			notes = append(notes, "Found "+kind.dialect+" specs. They are detected, and need no setting.")
		}
	}
	switch {
	case notes != nil:
		return notes
	case anyMatch(names, "/specs/**/*.md") || anyMatch(names, "**/docs/specs/**/*.md") || anyMatch(names, "*.spec.md"):
		return []string{"Found plain specs. They are detected, and faults that they already have only warn."}
	case anyMatch(names, "**/{rfc,rfcs,keps,teps,docs/proposals}/**/*.md"):
		return []string{"Found proposals. To judge them as specs, uncomment:", "spec: {dialect: rfc}"}
	}
	return []string{"Found no specs. If you keep some outside specs/ and docs/specs/, name them:", "spec: {paths: ['docs/features/**/*.md']}"}
}

// migration splits a path into a folder of migrations and the entry in it.
var migration = lazy.Regexp(`(?is)^((?:.*/)?(?:(?:alembic|migrations)/versions|migrations?|migrate|drizzle)/)([^/]+)`)

// migrations returns patterns for the migrations themselves. The journals,
// snapshots and code beside them are edited in the normal course of work.
func migrations(names []string) []string {
	var patterns []string
	for _, name := range names {
		parts := migration().FindStringSubmatch(name)
		if parts == nil || slices.Contains([]string{".md", ".mdx", ".rst", ".txt", ".html"}, path.Ext(name)) { // a guide to upgrading
			continue
		}
		shapes := []string{"[0-9][0-9_.-]*", "V[0-9]*", "Version[0-9]*", "[^R]*.sql"} // Flyway's R__ files are meant to be edited
		if strings.HasSuffix(parts[1], "/versions/") {
			shapes = []string{"[^_]*.py"}
		}
		if i := slices.IndexFunc(shapes, func(shape string) bool { fits, _ := path.Match(shape, parts[2]); return fits }); i >= 0 {
			patterns = append(patterns, "/"+change.QuotePattern(parts[1])+shapes[i])
		}
	}
	slices.Sort(patterns)
	return slices.Compact(patterns)
}

// languages are source files, and the ways in which their tests are named. Rust
// is absent: its tests stand inside the source.
var languages = []struct {
	source string
	tests  []string
}{
	{"*.go", []string{"*_test.go"}},
	{"*.{js,jsx,ts,tsx}", []string{"*.test.*", "*.spec.{js,jsx,ts,tsx}", "__tests__/", "tests/", "test/"}},
	{"*.py", []string{"test_*.py", "*_test.py", "tests.py", "tests/", "test/"}},
	{"*.rb", []string{"*_spec.rb", "*_test.rb"}},
	{"*.{java,kt}", []string{"**/src/test/"}},
	{"*.cs", []string{"*Tests.cs", "*Test.cs"}},
	{"*.php", []string{"*Test.php"}},
	{"*.{ex,exs}", []string{"*_test.exs"}},
}

// testConventions returns patterns for the languages that have tests here, and
// for those tests.
func testConventions(names []string) (sources, tests []string) {
	for _, language := range languages {
		source := change.MustPatterns(language.source)
		files := slices.DeleteFunc(slices.Clone(names), func(name string) bool { return !source.Match(name) })
		if slices.ContainsFunc(language.tests, func(pattern string) bool { return anyMatch(files, pattern) }) {
			sources, tests = append(sources, language.source), append(tests, language.tests...)
		}
	}
	slices.Sort(tests)
	return sources, slices.Compact(tests)
}
