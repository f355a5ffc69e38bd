package adopt

import (
	"slices"
	"strings"

	"github.com/gatepost-action/gatepost/internal/gate/guardrail"
	"github.com/gatepost-action/gatepost/internal/gate/guardrail/recipe"
	"github.com/gatepost-action/gatepost/internal/lazy"
	"github.com/gatepost-action/gatepost/internal/paths"
)

// An offer is a guardrail that `init` may propose. Its description is one plain sentence.
type offer struct {
	guardrail.Guardrail
	// needsHistory marks a matter of taste, which blocks only if enough commits show that the team keeps to it.
	needsHistory bool
	// sameJob reports whether an existing check makes the offer needless. Words is the check's reading, in lower case.
	sameJob func(c guardrail.Check, words string) bool
}

// duplicatedBy reports whether one of the checker's guardrails has the offer's id or does its job.
func (o offer) duplicatedBy(checker guardrail.Checker) bool {
	return slices.ContainsFunc(checker.Guardrails, func(g guardrail.Guardrail) bool {
		return g.ID == o.ID || slices.ContainsFunc(checker.Checks(g).Checks, func(c guardrail.Check) bool {
			return o.sameJob(c, strings.ToLower(c.Words()))
		})
	})
}

// offersFor returns the guardrails that suit a repository with these files.
func offersFor(names []string) []offer {
	layout := paths.LayoutOf(names)
	var offers []offer
	if layout.Migrations != nil {
		offers = append(offers, offer{
			Guardrail: guardrail.Guardrail{
				ID: "migrations-append-only", Description: "A merged migration is never edited; add a new one.", Check: recipe.AppendOnly(layout),
			},
			sameJob: func(c guardrail.Check, words string) bool {
				return c.Forbid != nil && strings.Contains(words, "migrat")
			},
		})
	}
	if slices.ContainsFunc(paths.Own(names), paths.IsManifest) {
		offers = append(offers, offer{
			Guardrail: guardrail.Guardrail{
				ID: "named-dependencies", Description: "A pull request names each dependency that is new to the repository.",
				Check:  guardrail.Check{Dependencies: &guardrail.Dependencies{Approval: guardrail.ApprovalByName, Scope: guardrail.RepositoryScope}},
				Unless: []guardrail.Condition{{Author: []string{"dependabot[bot]", "renovate[bot]"}}},
			},
			sameJob: func(c guardrail.Check, _ string) bool { return c.Dependencies != nil },
		})
	}
	if layout.Sources != nil {
		require := recipe.TestsRequired(layout)
		require.Above = &guardrail.Size{Lines: new(20)}
		offers = append(offers, offer{
			Guardrail: guardrail.Guardrail{
				ID: "tests-accompany-source", Description: "A change of over 20 lines of source also adds to the tests.",
				Check: guardrail.Check{Require: require}, Unless: []guardrail.Condition{{Label: []string{"no-tests-needed"}}},
			},
			needsHistory: true,
			sameJob: func(c guardrail.Check, words string) bool {
				return c.Require != nil && testsFollow().MatchString(words)
			},
		})
	}
	return append(offers, offer{
		Guardrail: guardrail.Guardrail{
			ID:          "reviewable-size",
			Description: "A pull request changes at most 50 files and 1,500 lines, apart from tests, lock files and generated files.",
			Check:       guardrail.Check{Limit: recipe.Reviewable(layout, guardrail.Size{Files: new(50), Lines: new(1500)})},
			Unless:      []guardrail.Condition{{Label: []string{"large-change"}}},
		},
		needsHistory: true,
		sameJob:      func(c guardrail.Check, _ string) bool { return c.Limit != nil && c.Limit.Paths == nil },
	})
}

// testsFollow matches the reading of a requirement whose "then" is tests.
var testsFollow = lazy.Regexp(`, a file matching [^(]*test`)
