package guardrail

import (
	"cmp"

	"github.com/gatepost-action/gatepost/internal/change"
	"github.com/gatepost-action/gatepost/internal/gate/script"
	"github.com/gatepost-action/gatepost/internal/report"
	"github.com/gatepost-action/gatepost/internal/rule"
)

// scripted is the Decider of a "script" check.
type scripted struct {
	checker Checker
	path    script.Path
}

func (s scripted) Reading() string {
	return "the script " + report.Code(string(s.path)) + " must find nothing"
}

func (s scripted) Decide(c *change.Change) ([]report.Finding, error) {
	program, err := script.Load(s.checker.Policy, s.path)
	if err != nil {
		return rule.ReportBroken(nil, err)
	}
	findings, err := program.Change(c, func() ([]string, error) { return s.checker.labels(c) })
	for i := range findings {
		findings[i].Hint = cmp.Or(findings[i].Hint, "see "+report.Code(string(s.path))+" for what the rule asks")
	}
	return rule.ReportBroken(findings, err)
}
