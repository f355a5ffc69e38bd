package guardrail

import (
	"fmt"
	"slices"

	"github.com/gatepost-action/gatepost/internal/change"
	"github.com/gatepost-action/gatepost/internal/report"
	"github.com/gatepost-action/gatepost/internal/rule"
)

// examplesHold judges a checker that holds a single guardrail.
var examplesHold = rule.Rule[Checker]{
	Info: rule.Info{
		ID: "examples", Gate: report.GuardrailGate, Default: report.Error,
		Summary: "A guardrail passes and fails its own examples as they say.",
		Doc:     "`guardrails test` runs each guardrail on the changes under its `examples` key. One that has none is not evaluated.",
		Why:     "A pattern with a slip in it matches nothing, and nothing else would show that.",
		Example: policyExample(
			"test",
			"{id: frozen, forbid: {paths: vendors/}, examples: [{fail: {path: vendor/a.go}}]}",
			"{id: frozen, forbid: {paths: vendor/}, examples: [{fail: {path: vendor/a.go}}]}",
		),
	},
	Check: func(k Checker) (findings []report.Finding, _ error) {
		g := k.Guardrails[0]
		if g.Examples == nil {
			return nil, change.UnavailableError("it has no examples")
		}
		for _, e := range g.Examples {
			if problem := e.mismatch(k.Change(e.Change())[0]); problem != "" {
				message := fmt.Sprintf("this example of %s %s", report.Code(string(g.ID)), problem)
				findings = append(findings, report.Finding{Path: g.File, Line: e.line, Message: message, Hint: "correct the guardrail or the example"})
			}
		}
		return findings, nil
	},
}

// Test runs each guardrail, and each of the plan's, on its examples.
func (k Checker) Test(plan []Guardrail) (results []report.Result) {
	for i, g := range slices.Concat(k.Guardrails, plan) {
		name, alone := string(g.ID), k
		if i >= len(k.Guardrails) {
			name = "plan: " + name // the two lists can share an id
		}
		alone.Settings = Settings{Guardrails: []Guardrail{g}}
		results = append(results, rule.Run([]rule.Rule[Checker]{examplesHold}, k.Levels, name, alone)...)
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
