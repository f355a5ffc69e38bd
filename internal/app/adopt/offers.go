package adopt

import (
	"path"
	"slices"
	"strings"

	"github.com/gatepost-action/gatepost/internal/change"
	"github.com/gatepost-action/gatepost/internal/gate/guardrail"
	"github.com/gatepost-action/gatepost/internal/lazy"
	"github.com/gatepost-action/gatepost/internal/paths"
	"github.com/gatepost-action/gatepost/internal/report"
)

// An offer is a guardrail that `init` may propose.
type offer struct {
	id, description string
	check           []string // lines of YAML
	// needsHistory marks a matter of taste, which blocks only if enough commits show that the team keeps to it.
	needsHistory bool
	// sameJob reports whether an existing check makes the offer needless. Words is the check's reading, in lower case.
	sameJob func(c guardrail.Check, words string) bool

	severity report.Severity
	evidence string
}

// duplicatedBy reports whether one of the checker's guardrails has the offer's id or does its job.
func (o offer) duplicatedBy(checker guardrail.Checker) bool {
	return slices.ContainsFunc(checker.Guardrails, func(g guardrail.Guardrail) bool {
		return string(g.ID) == o.id || slices.ContainsFunc(checker.Checks(g).Checks, func(c guardrail.Check) bool {
			return o.sameJob(c, strings.ToLower(checker.Words([]guardrail.Check{c})))
		})
	})
}

// offersFor returns the guardrails that suit a repository with these files.
func offersFor(names []string) []offer {
	var vendored []string
	for _, folder := range paths.VendoredFolders {
		vendored = append(vendored, folder+"/")
	}
	var offers []offer
	if patterns := migrationPatterns(names); patterns != nil {
		offers = append(offers, offer{
			id: "migrations-append-only", description: "A merged migration is never edited; add a new one.",
			check: []string{"forbid:", "  paths: " + yamlList(patterns), "  status: [modified, deleted, renamed]"},
			sameJob: func(c guardrail.Check, words string) bool {
				return c.Forbid != nil && strings.Contains(words, "migrat")
			},
		})
	}
	if slices.ContainsFunc(names, paths.IsManifest) {
		offers = append(offers, offer{
			id: "named-dependencies", description: "A pull request names each dependency that it adds.",
			check:   []string{"dependencies: {approval: named}", "unless: [{author: ['dependabot[bot]', 'renovate[bot]']}]"},
			sameJob: func(c guardrail.Check, _ string) bool { return c.Dependencies != nil },
		})
	}
	if sources, tests := testConventions(names); tests != nil {
		offers = append(offers, offer{
			id: "tests-accompany-source", description: "Source changes come with tests.", needsHistory: true,
			check: []string{
				"require:", "  when:", "    paths: " + yamlList(sources), "    except: " + yamlList(slices.Concat(tests, vendored, paths.Untested)),
				"    status: [added, modified]", "  above: {lines: 20}", "  then: [{paths: " + yamlList(tests) + "}]",
				"unless: [{label: no-tests-needed}]",
			},
			sameJob: func(c guardrail.Check, words string) bool { return c.Require != nil && strings.Contains(words, "test") },
		})
	}
	return append(offers, offer{
		id: "reviewable-size", description: "A pull request is small enough to review.", needsHistory: true,
		check: []string{
			"limit:", "  files: 50", "  lines: 1500", "  except: " + yamlList(slices.Concat(paths.Locks, paths.Generated, vendored)),
			"unless: [{label: large-change}]",
		},
		sameJob: func(c guardrail.Check, _ string) bool { return c.Limit != nil && c.Limit.Paths == nil },
	})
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
		shapes := []string{`[0-9][0-9_.\-]*`, "V[0-9]*", "Version[0-9]*", "[^R]*.sql"} // Flyway's R__ files are meant to be edited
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

// testConventions returns patterns for the languages that have tests here, and for those tests.
func testConventions(names []string) (sources, tests []string) {
	for _, language := range paths.Languages {
		source, test := change.MustPatterns(language.Source()), change.MustPatterns(language.Tests...)
		if !language.InlineTests && slices.ContainsFunc(names, func(name string) bool { return source.Match(name) && test.Match(name) }) {
			sources, tests = append(sources, language.Source()), append(tests, language.Tests...)
		}
	}
	slices.Sort(tests)
	return sources, slices.Compact(tests)
}
