// Package check runs the gates over one change. The action and the command line
// both come through here, which is why they agree.
package check

import (
	"slices"

	"github.com/gatepost-action/gatepost/internal/change"
	"github.com/gatepost-action/gatepost/internal/gate/guardrail"
	"github.com/gatepost-action/gatepost/internal/policy"
	"github.com/gatepost-action/gatepost/internal/report"
	"github.com/gatepost-action/gatepost/internal/waiver"
)

// Options say what to judge a change by.
type Options struct {
	// Revision is where the policy is read, and File its name if not the default.
	Revision change.Tree
	File     string
	Model    guardrail.Model // may be nil
	Waivers  waiver.Source   // may be nil
	// WarningsBlock says that warnings fail the run too, so they can be waived.
	WarningsBlock bool
}

// Judge runs every gate. The error is a failure to read the policy.
func Judge(c *change.Change, o Options) (*report.Report, error) {
	ruling, err := policy.For(c, o.Revision, o.File)
	if err != nil {
		return nil, err
	}
	p := ruling.Policy
	specs := p.SpecGate().Change(c)
	results := slices.Concat(ruling.Results, specs.Results, p.GuardrailGate(o.Model).Change(c))
	notes := slices.Concat(ruling.Notes, specs.Notes)

	waiver.Fingerprint(c, results, o.WarningsBlock)
	waivable := o.Waivers != nil && p.AllowsWaivers()
	if waivable {
		notes = append(notes, waiver.Desk{Source: o.Waivers, Author: c.Author, SelfApproval: p.SelfApproval}.Apply(results)...)
	}
	r := report.New(results, notes...)
	if o.WarningsBlock && r.Verdict == report.Pass && slices.ContainsFunc(results, report.Result.Waivable) {
		r.Notes = append(r.Notes, "The job fails all the same, as `fail-on` is `warning`.")
	}
	r.Waivable = waivable
	return r, nil
}
