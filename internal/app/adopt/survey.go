package adopt

import (
	"path"
	"slices"
	"strings"

	"github.com/gatepost-action/gatepost/internal/change"
	"github.com/gatepost-action/gatepost/internal/gate/spec"
	"github.com/gatepost-action/gatepost/internal/lazy"
	"github.com/gatepost-action/gatepost/internal/paths"
)

func anyMatch(names []string, pattern string) bool {
	return slices.ContainsFunc(names, change.MustPatterns(pattern).Match)
}

// specNotes says which kinds of spec the spec gate finds. Setting a dialect would force it on all of them, so the notes
// are only comments.
func specNotes(tree change.Tree, names []string) (notes []string) {
	found := spec.DialectsIn(tree, names)
	for _, dialect := range found {
		if dialect != "plain" && dialect != "rfc" {
			notes = append(notes, "Found "+string(dialect)+" specs. They are detected, and need no setting.")
		}
	}
	switch {
	case notes != nil:
		return notes
	case slices.Contains(found, "plain"):
		return []string{"Found plain specs. They are detected, and faults that they already have only warn."}
	case slices.Contains(found, "rfc"):
		return []string{"Found proposals. To judge them as specs, uncomment:", "spec: {dialect: rfc}"}
	}
	return []string{"Found no specs. If you keep some outside specs/ and docs/specs/, name them:", "spec: {paths: ['docs/features/**/*.md']}"}
}

// migration splits a path into a folder of migrations and the entry in it.
var migration = lazy.Regexp(`(?is)^((?:.*/)?(?:(?:alembic|migrations)/versions|migrations?|migrate|drizzle)/)([^/]+)`)

// migrationPatterns returns patterns for the migrations themselves. The journals,
// snapshots and code beside them are edited in the normal course of work.
func migrationPatterns(names []string) []string {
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

// testConventions returns patterns for the languages that have tests here, and
// for those tests.
func testConventions(names []string) (sources, tests []string) {
	for _, language := range paths.Languages {
		source := change.MustPatterns(language.Source)
		files := slices.DeleteFunc(slices.Clone(names), func(name string) bool { return !source.Match(name) })
		if slices.ContainsFunc(language.Tests, func(pattern string) bool { return anyMatch(files, pattern) }) {
			sources, tests = append(sources, language.Source), append(tests, language.Tests...)
		}
	}
	slices.Sort(tests)
	return sources, slices.Compact(tests)
}
