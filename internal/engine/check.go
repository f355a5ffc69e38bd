// Package engine runs the gates over one change. The action and the command line
// both come through here, which is why they agree.
package engine

import (
	"slices"

	"github.com/gatepost-action/gatepost/internal/change"
	"github.com/gatepost-action/gatepost/internal/gate/guardrail"
	"github.com/gatepost-action/gatepost/internal/policy"
	"github.com/gatepost-action/gatepost/internal/report"
)

// Options say what to judge a change by.
type Options struct {
	// Revision is where the policy is read, and File its name if not the default.
	Revision change.Tree
	File     string
	Model    guardrail.Model // may be nil
	// WarningsBlock says that warnings fail the run too, so they can be waived.
	WarningsBlock bool
}

// Check runs every gate. The error is a failure to read the policy.
func Check(c *change.Change, o Options) (*report.Report, error) {
	ruling, err := policy.Resolve(c, o.Revision, o.File)
	if err != nil {
		return nil, err
	}
	p := ruling.Policy
	r := report.Merge(
		report.New(ruling.Results, ruling.Notes...),
		p.SpecGate().Change(c),
		report.New(p.GuardrailGate(o.Model).Change(c)),
		p.CompletionGate().Change(c),
		p.StepsGate().Change(c),
	)

	Fingerprint(c, r.Results, o.WarningsBlock)
	if c.Conversation != nil && p.AllowsWaivers() {
		refusals := applyWaivers(c, p.SelfApproval, r.Results)
		r = report.Merge(r, report.New(nil, refusals...))
		r.Waivable = true
	}
	if o.WarningsBlock && r.Verdict == report.Pass && slices.ContainsFunc(r.Results, report.Result.Waivable) {
		r.Notes = append(r.Notes, "The job fails all the same, as `fail-on` is `warning`.")
	}
	return r, nil
}
