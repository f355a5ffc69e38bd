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

// A definition is an agent file under judgement.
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

// example makes a rule's example of two texts of an agent.
func example(bad, good string) rule.Example {
	const file = "agents/builder.md"
	return rule.Example{Run: "agent lint " + file, Bad: rule.Files{file: bad}, Good: rule.Files{file: good}}
}

// A fault is one breach of a rule.
type fault struct {
	at         int    // its offset in the text
	key        string // identifies it in another version of the file
	text, hint string
}

// eachFault returns a check that reports every fault as a finding.
func eachFault(find func(*agent) []fault) func(definition) ([]report.Finding, error) {
	return func(d definition) (findings []report.Finding, _ error) {
		for _, f := range inOrder(find(d.agent)) {
			findings = append(findings, d.finding(f.at, f.text, f.hint))
		}
		return findings, nil
	}
}

// convention returns a check for what most agents ignore. It gives one finding, which summarizes the faults that are new.
func convention(find func(*agent) []fault, summarize func([]string) string, hint string) func(definition) ([]report.Finding, error) {
	return func(d definition) ([]report.Finding, error) {
		if len(d.steps) == 0 {
			return nil, rule.ErrNotApplicable
		}
		faults, err := d.newFaults(find)
		if len(faults) == 0 {
			return nil, err
		}
		var texts []string
		for _, f := range inOrder(faults) {
			texts = append(texts, f.text)
		}
		return []report.Finding{d.finding(faults[0].at, summarize(texts), hint)}, nil
	}
}

// newFaults returns the faults that the file did not have at the merge base.
func (d definition) newFaults(find func(*agent) []fault) ([]fault, error) {
	faults := find(d.agent)
	if len(faults) == 0 || d.before == nil {
		return faults, nil
	}
	old, err := d.before()
	if err != nil && !errors.As(err, new(*change.TooLargeError)) {
		return nil, fmt.Errorf("cannot tell what is new: %w", err)
	}
	if old == nil || len(old.steps) == 0 {
		return faults, nil
	}
	known := map[string]int{}
	for _, f := range find(old) {
		known[f.key]++
	}
	return slices.DeleteFunc(faults, func(f fault) bool {
		known[f.key]--
		return known[f.key] >= 0
	}), nil
}

// inOrder sorts faults in place, by where they stand.
func inOrder(faults []fault) []fault {
	slices.SortStableFunc(faults, func(x, y fault) int { return cmp.Compare(x.at, y.at) })
	return faults
}

func (d definition) finding(at int, message, hint string) report.Finding {
	line := d.doc.LineAt(at)
	return report.Finding{Path: d.path, Line: line, Source: d.doc.Line(line), Message: message, Hint: hint}
}

func clauses(texts []string) string { return strings.Join(texts, "; ") }

// label names a step in a message.
func (s *step) label() string {
	if s.name == "" {
		return "a step without a name"
	}
	return "step " + report.Code(s.name)
}
