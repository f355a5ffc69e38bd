package policy

import (
	"fmt"
	"slices"

	"github.com/gatepost-action/gatepost/internal/gate/guardrail"
	"github.com/gatepost-action/gatepost/internal/report"
)

// loosens lists, each to follow "this change", what p lets pass that old may not.
func (p *Policy) loosens(old *Policy) []string {
	var list []string
	note := func(loosened bool, what string) {
		if loosened {
			list = append(list, what)
		}
	}
	for _, rule := range BuiltinRules() {
		was, wasOn := old.Levels().Of(rule.ID, rule.Severity)
		is, isOn := p.Levels().Of(rule.ID, rule.Severity)
		note(wasOn && !isOn, "turns off "+report.Code(rule.ID))
		note(was == report.Error && is == report.Warning, "makes "+report.Code(rule.ID)+" a warning")
	}
	note(!old.AllowsWaivers() && p.AllowsWaivers(), "allows waivers")
	note(!old.SelfApproval && p.SelfApproval, "lets authors approve their own exemptions")
	for _, name := range old.Scripts() {
		note(slices.Contains(p.Scripts(), name) && !sameFile(p.tree, old.tree, string(name)), fmt.Sprintf("edits the script %s", report.Code(string(name))))
	}
	list = append(list, p.Spec.Loosens(old.Spec)...)
	note(old.Execute.Unevaluated == guardrail.FailUnevaluated && p.Execute.Unevaluated != guardrail.FailUnevaluated, "lets undecided guardrails pass")
	gate := p.GuardrailGate(nil)
	return slices.Concat(list,
		gate.Loosens(p.Execute.Guardrails, old.Execute.Guardrails, "guardrail"),
		gate.Loosens(p.Plan.Guardrails, old.Plan.Guardrails, "plan guardrail"),
		p.Completion.Loosens(old.Completion),
		p.Steps.Loosens(old.Steps))
}
