package gatepost

import (
	"fmt"
	"strings"

	"github.com/gatepost-action/gatepost/internal/report"
)

// A Report is the checklist for one spec.
type Report struct {
	// Passed means that every rule that can block was decided, and none blocks.
	Passed  bool
	Results []Result
	// Notes are remarks that help to read the results, such as that a shallow clone hid history.
	Notes []string
}

// A Result is the outcome of one rule.
type Result struct {
	Rule string
	// Status is "passed", "failed", "not_evaluated", "error" or, if the spec's format does without the section, "waived".
	Status string
	// Blocks means that this result keeps the spec from passing.
	Blocks   bool
	Findings []Finding
	// Reason says why the rule was not decided.
	Reason string
}

// A Finding is one fault: where it is, what it is and how to fix it.
type Finding struct {
	Path    string // from the root; filled in for a [Rule]'s findings
	Line    int    // from 1; 0 for the spec as a whole
	Message string
	Hint    string
	Warning bool // it does not block
}

// An UnresolvedError is the refusal of a spec that still does not pass.
type UnresolvedError struct {
	Path       string
	Iterations int     // the fixes that changed the spec
	Report     *Report // the last one
}

func (e *UnresolvedError) Error() string {
	var rules []string
	for _, result := range e.Report.Results {
		if result.Blocks {
			rules = append(rules, result.Rule)
		}
	}
	return fmt.Sprintf("%s is not ready after %s of fixing: %s", e.Path, report.Plural(e.Iterations, "round"), strings.Join(rules, ", "))
}

func newReport(r *report.Report) *Report {
	out := &Report{Passed: r.Verdict == report.Pass, Notes: r.Notes}
	for _, result := range r.Results {
		var findings []Finding
		for _, f := range result.Findings {
			findings = append(findings, Finding{Path: f.Path, Line: f.Line, Message: f.Message, Hint: f.Hint, Warning: f.Severity == report.Warning})
		}
		out.Results = append(out.Results, Result{
			Rule: result.Rule, Status: string(result.Status), Blocks: result.Fails() || result.Incomplete(),
			Findings: findings, Reason: result.Reason,
		})
	}
	return out
}
