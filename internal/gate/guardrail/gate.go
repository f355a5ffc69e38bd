package guardrail

import (
	"strings"

	"github.com/gatepost-action/gatepost/internal/change"
	"github.com/gatepost-action/gatepost/internal/report"
)

// Settings are a policy's "execute" key.
type Settings struct {
	Unevaluated Unevaluated `yaml:"unevaluated"`
	Guardrails  []Guardrail `yaml:"guardrails"`
}

// A Gate applies guardrails.
type Gate struct {
	Settings Settings
}

// Change returns one result for each guardrail, in the policy's order.
func (gate Gate) Change(c *change.Change) []report.Result {
	var results []report.Result
	for _, g := range gate.Settings.Guardrails {
		results = append(results, gate.judge(g, c))
	}
	return results
}

func (gate Gate) judge(g Guardrail, c *change.Change) report.Result {
	r := report.Result{
		Gate:        report.GuardrailGate,
		Rule:        string(g.ID),
		Severity:    g.Level(),
		Description: strings.TrimSpace(g.Description),
	}
	decider := g.deciders()
	if decider == nil {
		return gate.undecided(r, "it has no check")
	}
	r.DecidedBy, r.Reading = report.ByCheck, decider.Reading()
	return r.With(decider.Decide(c))
}

func (gate Gate) undecided(r report.Result, reason string) report.Result {
	if gate.Settings.Unevaluated != FailUnevaluated {
		return r.Skipped(report.NotEvaluated, reason)
	}
	return r.With([]report.Finding{{
		Message: "this guardrail could not be decided: " + reason,
		Hint:    "give it a check in the policy, or set `execute.unevaluated` to `warn`",
	}}, nil)
}
