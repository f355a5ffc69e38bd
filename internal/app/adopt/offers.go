package adopt

import (
	"slices"
	"strings"

	"github.com/gatepost-action/gatepost/internal/gate/guardrail"
	"github.com/gatepost-action/gatepost/internal/paths"
	"github.com/gatepost-action/gatepost/internal/report"
)

// A offer is a guardrail on offer.
type offer struct {
	id, description string
	check           []string // lines of YAML
	// needsHistory marks a matter of taste, which blocks only if history shows that it is kept.
	needsHistory bool
	// sameJob reports whether a check, which says words, does the same job.
	sameJob func(c guardrail.Check, words string) bool

	severity report.Severity
	evidence string
}

// duplicatedBy reports whether one of the gate's guardrails has r's id or does its job.
func (r offer) duplicatedBy(gate guardrail.Checker) bool {
	return slices.ContainsFunc(gate.Settings.Guardrails, func(g guardrail.Guardrail) bool {
		return string(g.ID) == r.id || slices.ContainsFunc(gate.Checks(g).Checks, func(c guardrail.Check) bool {
			return r.sameJob(c, strings.ToLower(gate.Words([]guardrail.Check{c})))
		})
	})
}

// offersFor returns the rules that suit a repository with these files.
func offersFor(names []string) []offer {
	var vendored []string
	for _, folder := range paths.VendoredFolders {
		vendored = append(vendored, folder+"/")
	}
	var rules []offer
	if patterns := migrationPatterns(names); patterns != nil {
		rules = append(rules, offer{
			id: "migrations-append-only", description: "A merged migration is never edited; add a new one.",
			check: []string{"forbid:", "  paths: " + yamlList(patterns), "  status: [modified, deleted, renamed]"},
			sameJob: func(c guardrail.Check, words string) bool {
				return c.Forbid != nil && strings.Contains(words, "migrat")
			},
		})
	}
	if slices.ContainsFunc(names, paths.IsManifest) {
		rules = append(rules, offer{
			id: "named-dependencies", description: "A pull request names each dependency that it adds.",
			check:   []string{"dependencies: {approval: named}", "unless: [{author: ['dependabot[bot]', 'renovate[bot]']}]"},
			sameJob: func(c guardrail.Check, _ string) bool { return c.Dependencies != nil },
		})
	}
	if sources, tests := testConventions(names); tests != nil {
		rules = append(rules, offer{
			id: "tests-accompany-source", description: "Source changes come with tests.", needsHistory: true,
			check: []string{
				"require:", "  when:", "    paths: " + yamlList(sources), "    except: " + yamlList(slices.Concat(tests, vendored, paths.Untested)),
				"    status: [added, modified]", "  above: {lines: 20}", "  then: [{paths: " + yamlList(tests) + "}]",
				"unless: [{label: no-tests-needed}]",
			},
			sameJob: func(c guardrail.Check, words string) bool { return c.Require != nil && strings.Contains(words, "test") },
		})
	}
	return append(rules, offer{
		id: "reviewable-size", description: "A pull request is small enough to review.", needsHistory: true,
		check:   []string{"limit:", "  files: 50", "  lines: 1500", "  except: " + yamlList(slices.Concat(paths.Locks, paths.Generated, vendored)), "unless: [{label: large-change}]"},
		sameJob: func(c guardrail.Check, _ string) bool { return c.Limit != nil && c.Limit.Paths == nil },
	})
}
