package paths

import (
	"path"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/gatepost-action/gatepost/internal/change"
	"github.com/gatepost-action/gatepost/internal/lazy"
)

// A Layout is how one repository names each kind of file, as patterns for a policy.
type Layout struct {
	// Sources are the languages that have tests in files of their own here.
	Sources []string
	Tests   []string
	// Vendored are the folders of other projects.
	Vendored []string
	// Generated are lock files, and the other files that a tool writes.
	Generated []string
	// Migrations leaves out the journals, snapshots and code beside them, which are edited in the normal course of work.
	Migrations []string
	// Untested is code that is not expected to come with tests.
	Untested []string
}

// untested are patterns of a project's own code that is not expected to come with tests.
var untested = []string{"migrations/", "migrate/", "*.config.*", "conftest.py", "scripts/", "examples/", "docs/"}

// LayoutOf returns the layout of a repository with these files.
func LayoutOf(names []string) Layout {
	var l Layout
	for _, folder := range VendoredFolders {
		l.Vendored = append(l.Vendored, folder+"/")
	}
	l.Vendored = matching(l.Vendored, names)
	names = Own(names)
	l.Generated = slices.Concat(Locks, matching(generated, names))
	l.Untested = matching(untested, names)
	byLanguage := map[*Language][]string{}
	for _, name := range names {
		byLanguage[LanguageOf(name)] = append(byLanguage[LanguageOf(name)], name)
		if pattern := migrationPattern(name); pattern != "" && !slices.Contains(l.Migrations, pattern) {
			l.Migrations = append(l.Migrations, pattern)
		}
	}
	for _, language := range Languages {
		tests := matching(language.Tests, byLanguage[language])
		if l.Tests = append(l.Tests, tests...); tests != nil && !language.InlineTests {
			l.Sources = append(l.Sources, language.Source())
		}
	}
	slices.Sort(l.Tests)
	l.Tests = withTestFolders(slices.Compact(l.Tests), names)
	return l
}

// Own returns the names that are neither another project's nor fixtures, and that a policy can spell.
func Own(names []string) []string {
	return slices.DeleteFunc(slices.Clone(names), func(name string) bool { return IsForeign(path.Dir(name)) || !utf8.ValidString(name) })
}

// matching returns the patterns that match one of the names.
func matching(patterns, names []string) (found []string) {
	for _, pattern := range change.MustPatterns(patterns...) {
		if slices.ContainsFunc(names, pattern.Match) {
			found = append(found, pattern.String())
		}
	}
	return found
}

// plainTestFolder matches the folders that are surely tests. A name such as test-utils may be a product's.
var plainTestFolder = lazy.Regexp(`(?i)^(?:(?:[\w.]+\.|__)?(?:unit|integration)?tests?(?:__)?|e2e|spec)$`)

// withTestFolders adds the folders of tests that hold code which the patterns miss.
func withTestFolders(patterns, names []string) []string {
	known := change.MustPatterns(patterns...)
	for _, name := range names {
		if !InTestFolder(name) || !IsSource(name) && Extension(name) != "bats" || known.Match(name) {
			continue
		}
		folders := strings.Split(path.Dir(name), "/")
		if i := slices.IndexFunc(folders, plainTestFolder().MatchString); i >= 0 {
			pattern := folders[i] + "/"
			if suffix := path.Ext(pattern[:len(pattern)-1]); suffix != "" {
				pattern = "*" + suffix + "/"
			}
			patterns, known = append(patterns, pattern), append(known, change.MustPatterns(pattern)...)
		}
	}
	return patterns
}

// migration splits a path into a folder of migrations and the entry in it.
var migration = lazy.Regexp(`(?is)^((?:.*/)?(?:(?:alembic|migrations)/versions|migrations?|migrate|drizzle)/)([^/]+)`)

// migrationPattern returns the pattern of a migration and its like, or "" for any other file.
func migrationPattern(name string) string {
	if lower := strings.ToLower(name); !strings.Contains(lower, "migrat") && !Within(lower, "alembic", "drizzle") {
		return ""
	}
	parts := migration().FindStringSubmatch(name)
	if parts == nil || IsProse(name) || Extension(name) == "html" { // a guide to upgrading
		return ""
	}
	shapes := []string{`[0-9][0-9_.\-]*`, "V[0-9]*", "Version[0-9]*", "[^R]*.sql"} // Flyway's R__ files are meant to be edited
	if strings.HasSuffix(parts[1], "/versions/") {
		shapes = []string{"[^_]*.py"}
	}
	if i := slices.IndexFunc(shapes, func(shape string) bool { fits, _ := path.Match(shape, parts[2]); return fits }); i >= 0 {
		return "/" + change.QuotePattern(parts[1]) + shapes[i]
	}
	return ""
}
