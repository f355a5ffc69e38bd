package guardrail

import (
	"fmt"

	"github.com/gatepost-action/gatepost/internal/report"
)

// Test runs each guardrail on its examples.
func (gate Gate) Test() []report.Result {
	var results []report.Result
	for _, g := range gate.Settings.Guardrails {
		r := report.Result{Gate: report.GuardrailGate, Rule: "examples", Subject: string(g.ID), Severity: report.Error}
		if g.Examples == nil {
			results = append(results, r.Skipped(report.NotEvaluated, "it has no examples"))
			continue
		}
		alone := gate
		alone.Settings = Settings{Guardrails: []Guardrail{g}}
		var findings []report.Finding
		for _, e := range g.Examples {
			if problem := e.mismatch(alone.Change(e.Change())[0]); problem != "" {
				findings = append(findings, report.Finding{
					Path: g.File, Line: e.line,
					Message: fmt.Sprintf("this example of %s %s", report.Code(string(g.ID)), problem),
					Hint:    "correct the guardrail or the example",
				})
			}
		}
		results = append(results, r.With(findings, nil))
	}
	return results
}

func (e *Example) mismatch(r report.Result) string {
	switch failed := r.Status == report.Failed; {
	case r.Status == report.NotEvaluated || r.Status == report.Errored:
		return "was not decided: " + r.Reason
	case failed && e.Fail == nil:
		return "should pass, but " + r.Findings[0].Message
	case !failed && e.Fail != nil:
		return "should fail, but passes: " + r.Reading
	default:
		return ""
	}
}
