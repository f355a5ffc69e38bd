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

// Run judges c by p.
func Run(c *change.Change, p *policy.Policy) *report.Report {
	specs := p.SpecGate().Change(c)
	return report.New(slices.Concat(
		specs.Results,
		guardrail.Gate{Settings: p.Execute}.Change(c),
	), specs.Notes...)
}
