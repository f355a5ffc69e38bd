package guardrail

import (
	"cmp"

	"github.com/gatepost-action/gatepost/internal/change"
	"github.com/gatepost-action/gatepost/internal/gate/script"
	"github.com/gatepost-action/gatepost/internal/report"
	"github.com/gatepost-action/gatepost/internal/rule"
)

// scriptCheck is the decider of a "script" check. The script is read from the policy's tree.
type scriptCheck struct {
	checker Checker
	path    script.Path
}

func (s scriptCheck) Reading() string {
	return "the script " + report.Code(string(s.path)) + " must find nothing"
}

func (s scriptCheck) Decide(c *change.Change) ([]report.Finding, error) {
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
