package spec

import (
	"cmp"
	"fmt"

	"github.com/gatepost-action/gatepost/internal/gate/script"
	"github.com/gatepost-action/gatepost/internal/report"
)

// A Rule is one question asked of a spec.
type Rule struct {
	ID       string
	Doc      string
	Severity report.Severity // unless the policy says otherwise
	// Check returns an error when it could not get the facts it needs.
	Check func(*Spec) ([]report.Finding, error)

	// topic is the section that the rule asks for, which a dialect may lack.
	topic *topic
}

// run keeps a broken rule from taking the others with it.
func (r Rule) run(s *Spec) (findings []report.Finding, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			findings, err = nil, &script.Fault{Message: fmt.Sprintf("the rule panicked: %v", cause)}
		}
	}()
	return r.Check(s)
}

// rules are in the order of the report.
var rules = []Rule{
	acceptanceCriteriaPresent,
	outOfScopePresent,
	testedViaPresent,
	withFragments(noTodoMarkers),
	withFragments(noPlaceholderTokens),
	withFragments(refPathsExist),
	sectionsFilled,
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

// Rules describes the built-in rules.
func Rules() []report.Rule {
	all := make([]report.Rule, len(rules))
	for i, rule := range rules {
		all[i] = report.Rule{ID: rule.ID, Doc: rule.Doc, Severity: rule.Severity}
	}
	return all
}

// RuleIDs returns the ids of the built-in rules.
func RuleIDs() []string { return report.IDs(Rules()) }
