package steps

import (
	"cmp"
	"slices"
	"strings"

	"github.com/gatepost-action/gatepost/internal/report"
)

// A rule is one question asked of an agent.
type rule struct {
	report.Rule
	check func(*agent) []fault
	// summary marks a convention, and words its one finding from the faults' texts.
	// Without it, each fault is a finding.
	summary func(texts []string) string
	hint    string // of the summary
}

// A fault is one breach of a rule.
type fault struct {
	at         int    // its offset
	key        string // what it is known by in another version of the file
	text, hint string
}

// rules are in the order of the report.
var rules = []rule{
	stepsWellFormed, stepPriority, stepNames, stepSequence, stepBody,
	failureReported, paralysisGuardPresent, debugLoopBounded, continuationHandled,
}

// Rules describes the gate's rules.
func Rules() []report.Rule {
	all := make([]report.Rule, len(rules))
	for i, r := range rules {
		all[i] = r.Rule
	}
	return all
}

func (r rule) findings(path string, a *agent, faults []fault) []report.Finding {
	slices.SortStableFunc(faults, func(x, y fault) int { return cmp.Compare(x.at, y.at) })
	if r.summary != nil && len(faults) > 0 {
		texts := make([]string, len(faults))
		for i, f := range faults {
			texts[i] = f.text
		}
		faults = []fault{{at: faults[0].at, text: r.summary(texts), hint: r.hint}}
	}
	var findings []report.Finding
	for _, f := range faults {
		line := a.doc.LineAt(f.at)
		findings = append(findings, report.Finding{Path: path, Line: line, Source: a.doc.Line(line), Message: f.text, Hint: f.hint})
	}
	return findings
}

func clauses(texts []string) string { return strings.Join(texts, "; ") }

// label names a step in a message.
func (s *step) label() string {
	if s.name == "" {
		return "a step without a name"
	}
	return "step " + report.Code(s.name)
}
