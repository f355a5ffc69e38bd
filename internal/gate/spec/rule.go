package spec

import (
	"github.com/gatepost-action/gatepost/internal/markdown"
	"github.com/gatepost-action/gatepost/internal/report"
)

// A Rule is one question asked of a spec.
type Rule struct {
	ID       string
	Doc      string
	Severity report.Severity // unless the policy says otherwise
	// Check returns an error when it could not get the facts it needs.
	Check func(*Spec) ([]report.Finding, error)
}

// rules are in the order of the report.
var rules = []Rule{
	acceptanceCriteriaPresent,
	outOfScopePresent,
	testedViaPresent,
	noTodoMarkers,
	noPlaceholderTokens,
	refPathsExist,
	sectionsFilled,
}

// RuleIDs returns the ids of the built-in rules.
func RuleIDs() []string {
	ids := make([]string, len(rules))
	for i, rule := range rules {
		ids[i] = rule.ID
	}
	return ids
}

// A Spec is a file under judgement.
type Spec struct {
	Path string
	Doc  *markdown.Document

	dialect *dialect
	titles  []title // one for each of Doc.Sections
	repo    *repository
}

// finding returns a fault on a line of the spec.
func (s *Spec) finding(line int, message, hint string) report.Finding {
	return report.Finding{Path: s.Path, Line: line, Message: message, Hint: hint, Source: s.Doc.Line(line)}
}
