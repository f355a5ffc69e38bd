package completion

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/gatepost-action/gatepost/internal/format/bmad"
	"github.com/gatepost-action/gatepost/internal/report"
	"github.com/gatepost-action/gatepost/internal/rule"
)

var TestsConsistent = storyRule{
	Info: rule.Info{
		ID: "tests_consistent", Gate: Name, Default: report.Error,
		Summary: "Test counts add up, and success is not claimed while tests fail.",
		Doc:     "It compares the passing, failing, skipped and total counts that an artifact reports. It runs no tests.",
		Why:     "Agents call a run a success while their own counts show failures.",
		Example: builderExample(succeeded+`, "tests": {"passing": 40, "total": 48}`, succeeded+`, "tests": {"passing": 48, "total": 48}`),
	},
	Check: func(s *storyCase) (findings []report.Finding, _ error) {
		if !s.hasArtifacts() {
			return nil, rule.ErrNotApplicable
		}
		for _, a := range s.Artifacts {
			for _, t := range a.Tests {
				problem := contradiction(t, a.Outcome)
				known := func(old *bmad.Artifact) bool {
					return slices.ContainsFunc(old.Tests, func(t bmad.Tests) bool { return contradiction(t, old.Outcome) == problem })
				}
				if problem != "" && s.judges(a, known) {
					findings = append(findings, in(a, t.Line, agentOf(a)+" "+problem, "make the tests pass, and report the counts of that run"))
				}
			}
		}
		return findings, nil
	},
}

// contradiction says what is wrong with test counts, if anything is.
func contradiction(t bmad.Tests, outcome bmad.Outcome) string {
	count := func(n *int) int { return *cmp.Or(n, new(0)) }
	passing, failing, skipped, total := count(t.Passing), count(t.Failing), count(t.Skipped), count(t.Total)
	success, complete := outcome == bmad.Succeeded, t.Passing != nil && t.Total != nil
	switch sum := passing + failing; {
	case min(passing, failing, skipped, total) < 0:
		return "reports a negative number of tests"
	case success && failing > 0:
		return "claims success with " + report.Plural(failing, "failing test")
	case success && t.Failed:
		return "claims success although the tests did not pass"
	// Runners differ on whether the total takes in skipped tests.
	case t.Total != nil && sum > total, complete && t.Failing != nil && sum+skipped < total:
		return fmt.Sprintf("reports %d passing and %d failing tests, which do not add up to %d", passing, failing, total)
	case success && complete && passing+skipped < total:
		return fmt.Sprintf("claims success with only %d of %d tests passing", passing, total)
	}
	return ""
}
