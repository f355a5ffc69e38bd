package completion

import (
	"github.com/gatepost-action/gatepost/internal/report"
)

// A rule is one question asked of a story.
type rule struct {
	report.Rule
	// applies, if set, says whether the rule has anything to say of a story.
	applies func(*storyCase) bool
	check   func(*storyCase) ([]report.Finding, error)
}

// rules are in the order of the report.
var rules = []rule{
	artifactPresent, artifactValid, artifactSucceeded,
	claimedFilesExist, claimedFilesChanged, testsConsistent,
	storyReconciled, changedFilesClaimed, commitExists,
}

// Rules describes the gate's rules.
func Rules() []report.Rule {
	all := make([]report.Rule, len(rules))
	for i, r := range rules {
		all[i] = r.Rule
	}
	return all
}

func hasArtifacts(s *storyCase) bool { return len(s.Artifacts)+len(s.Invalid) > 0 }
