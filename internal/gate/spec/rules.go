package spec

import (
	"cmp"

	"github.com/gatepost-action/gatepost/internal/report"
	"github.com/gatepost-action/gatepost/internal/rule"
)

// A Rule is one question asked of a spec.
type Rule = rule.Rule[*Spec]

// rules are in the order of the report.
var rules = []Rule{
	acceptanceCriteriaPresent,
	outOfScopePresent,
	testedViaPresent,
	withFragments(noTodoMarkers),
	withFragments(noPlaceholderTokens),
	withFragments(refPathsExist),
	withFragments(sectionsFilled),
}

// withFragments makes a rule read the spec's fragments too.
func withFragments(r Rule) Rule {
	check := r.Check
	r.Check = func(s *Spec) ([]report.Finding, error) {
		fragments, err := s.fragments()
		var findings []report.Finding
		for _, file := range append([]*Spec{s}, fragments...) {
			found, failure := check(file)
			findings, err = append(findings, found...), cmp.Or(err, failure)
		}
		return findings, err
	}
	return r
}

func (Gate) Rules() []rule.Info { return rule.Infos(rules) }

// example builds a rule's example from a failing and a passing spec.
func example(bad, good string) rule.Example {
	const file, title = "specs/cart.md", "# Cart\n\n"
	return rule.Example{Run: "spec check " + file, Bad: rule.Files{file: title + bad}, Good: rule.Files{file: title + good}}
}

// CustomRuleInfo describes a rule that a user adds. No policy can change its level, even if a built-in rule shares its id.
func CustomRuleInfo(id string, severity report.Severity) rule.Info {
	return rule.Info{ID: id, Gate: Name, Default: severity, Fixed: true}
}
