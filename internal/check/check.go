// Package check runs the gates over one change. The action and the command line
// both come through here, which is why they agree.
package check

import (
	"slices"

	"github.com/gatepost-action/gatepost/internal/change"
	"github.com/gatepost-action/gatepost/internal/gate/guardrail"
	"github.com/gatepost-action/gatepost/internal/policy"
	"github.com/gatepost-action/gatepost/internal/report"
)

// Run judges c by p. The model may be nil.
func Run(c *change.Change, p *policy.Policy, model guardrail.Model) *report.Report {
	specs := p.SpecGate().Change(c)
	return report.New(slices.Concat(
		specs.Results,
		p.GuardrailGate(model).Change(c),
	), specs.Notes...)
}
