package steps

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/gatepost-action/gatepost/internal/change"
	"github.com/gatepost-action/gatepost/internal/report"
	"github.com/gatepost-action/gatepost/internal/rule"
)

// A definition is an agent file, as rules see it.
type definition struct {
	*agent
	path string
	// before opens the file as it was at the merge base. It is nil for a new file, and when whole files are judged.
	before func() (*agent, error)
}

type agentRule = rule.Rule[definition]

// rules are in the order of the report.
var rules = []agentRule{
	stepsWellFormed, stepPriority, stepNames, stepSequence, stepBody,
	failureReported, paralysisGuardPresent, debugLoopBounded, continuationHandled,
}

func (Gate) Rules() []rule.Info { return rule.Infos(rules) }

const loadStep = "<step name=\"load_context\">Read the ticket.</step>\n"

// example builds a rule's example from a failing and a passing agent.
func example(bad, good string) rule.Example {
	const file = "agents/builder.md"
	return rule.Example{Run: "agent lint " + file, Bad: rule.Files{file: bad}, Good: rule.Files{file: good}}
}

// A violation is one place where an agent breaks a rule.
type violation struct {
	at         int    // its offset in the text
	key        string // identifies it in another version of the file
	text, hint string
}

// violation returns a violation at the step. kind tells apart those that one rule can find in the same step.
func (s *step) violation(kind, text string) violation {
	return violation{at: s.start, key: kind + s.name, text: text}
}

// reportEach returns a check that reports every violation as a finding.
func reportEach(find func(*agent) []violation) func(definition) ([]report.Finding, error) {
	return func(d definition) (findings []report.Finding, _ error) {
		for _, f := range inOrder(find(d.agent)) {
			findings = append(findings, d.finding(f.at, f.text, f.hint))
		}
		return findings, nil
	}
}

// convention returns a check for a convention that most agents ignore. It combines the new violations into one finding.
func convention(find func(*agent) []violation, summarize func([]string) string, hint string) func(definition) ([]report.Finding, error) {
	return func(d definition) ([]report.Finding, error) {
		if len(d.steps) == 0 {
			return nil, rule.ErrNotApplicable
		}
		violations, err := d.newViolations(find)
		if len(violations) == 0 {
			return nil, err
		}
		var texts []string
		for _, f := range inOrder(violations) {
			texts = append(texts, f.text)
		}
		return []report.Finding{d.finding(violations[0].at, summarize(texts), hint)}, nil
	}
}

// newViolations returns the violations that the file did not have at the merge base.
func (d definition) newViolations(find func(*agent) []violation) ([]violation, error) {
	violations := find(d.agent)
	if len(violations) == 0 || d.before == nil {
		return violations, nil
	}
	old, err := d.before()
	if err != nil && !errors.As(err, new(*change.TooLargeError)) {
		return nil, fmt.Errorf("cannot tell what is new: %w", err)
	}
	if old == nil || len(old.steps) == 0 {
		return violations, nil
	}
	known := map[string]int{}
	for _, f := range find(old) {
		known[f.key]++
	}
	return slices.DeleteFunc(violations, func(f violation) bool {
		known[f.key]--
		return known[f.key] >= 0
	}), nil
}

// inOrder sorts violations by offset, in place.
func inOrder(violations []violation) []violation {
	slices.SortStableFunc(violations, func(x, y violation) int { return cmp.Compare(x.at, y.at) })
	return violations
}

func (d definition) finding(at int, message, hint string) report.Finding {
	line := d.doc.LineAt(at)
	return report.Finding{Path: d.path, Line: line, Source: d.doc.Line(line), Message: message, Hint: hint}
}

func joinClauses(texts []string) string { return strings.Join(texts, "; ") }

// label names a step in a message.
func (s *step) label() string {
	if s.name == "" {
		return "a step without a name"
	}
	return "step " + report.Code(s.name)
}
