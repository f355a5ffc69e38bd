package gatepost

import (
	"fmt"
	"slices"

	"github.com/gatepost-action/gatepost/internal/gate/spec"
	"github.com/gatepost-action/gatepost/internal/report"
	"github.com/gatepost-action/gatepost/internal/rule"
)

// A Rule is a caller's own question about a spec.
type Rule struct {
	// ID must differ from that of every other rule, built-in ones included.
	ID string
	// Optional makes the rule's findings warnings.
	Optional bool
	// Check gets the spec's path from the root and its text, and returns the
	// faults. If it panics the rule fails; if it returns an error the rule is
	// undecided. Either way the other rules still run.
	Check func(path, text string) ([]Finding, error)
}

func addRules(checker *spec.Checker, rules []Rule) error {
	taken := rule.IDs(checker.Rules())
	for _, custom := range checker.Custom {
		taken = append(taken, custom.ID)
	}
	for _, r := range rules {
		if err := rule.ValidateID(r.ID); err != nil {
			return err
		}
		if slices.Contains(taken, r.ID) {
			return fmt.Errorf("there is already a rule %q; give yours another id", r.ID)
		}
		if r.Check == nil {
			return fmt.Errorf("the rule %q has no Check", r.ID)
		}
		taken = append(taken, r.ID)
		checker.Extra = append(checker.Extra, r.internal())
	}
	return nil
}

func (r Rule) internal() spec.Rule {
	severity := report.Error
	if r.Optional {
		severity = report.Warning
	}
	return spec.Rule{Info: spec.CustomRuleInfo(r.ID, severity), Check: func(s *spec.Spec) ([]report.Finding, error) {
		found, err := r.Check(s.Path, s.Doc.Text)
		findings := make([]report.Finding, len(found))
		for i, f := range found {
			findings[i] = report.Finding{Path: s.Path, Line: f.Line, Message: f.Message, Hint: f.Hint}
			if f.Warning {
				findings[i].Severity = report.Warning
			}
		}
		return findings, err
	}}
}
