// Package engine runs gates over one change. The action and every command that judges a change come through here,
// which is why they agree.
package engine

import (
	"github.com/gatepost-action/gatepost/internal/change"
	"github.com/gatepost-action/gatepost/internal/gate"
	"github.com/gatepost-action/gatepost/internal/policy"
	"github.com/gatepost-action/gatepost/internal/report"
)

// Options are the settings of a run that come from the caller, not from the policy.
type Options struct {
	Parents policy.Parents
	Model   gate.Model // may be nil
	// WarningsBlock says that warnings fail the run too, so they can be waived.
	WarningsBlock bool
	// Overrides waive rules by id, each for a reason.
	Overrides map[string]string
	// Glance asks for [report.Report.Glance], which only Markdown shows.
	Glance bool
}

// Check runs every gate under the policy in a tree. File is the policy's path, if not the default. The error is a
// failure to read the policy.
func Check(c *change.Change, revision change.Tree, file string, o Options) (*report.Report, error) {
	p, review, err := o.Parents.Resolve(c, revision, file)
	if err != nil {
		return nil, err
	}
	checks := []gate.Check{func(*change.Change, gate.Env) *report.Report { return review }}
	for _, g := range p.All() {
		checks = append(checks, g.Check)
	}
	return Run(c, p, o, checks...), nil
}

// Run applies checks to c under a policy, and then the waivers that the policy allows.
func Run(c *change.Change, p *policy.Policy, o Options, checks ...gate.Check) *report.Report {
	env := p.Env()
	env.Model, env.WarningsBlock = o.Model, o.WarningsBlock
	var reports []*report.Report
	for _, check := range checks {
		reports = append(reports, check(c, env))
	}
	r := report.Merge(reports...)
	p.Attribute(r.Results)
	r.Notes = append(r.Notes, leniencyNotes(r.Results)...)
	if !c.Predicted { // no file has been written yet
		addFingerprints(c, r.Results, o.WarningsBlock)
	}
	if p.AllowsWaivers() {
		applyOverrides(o.Overrides, r.Results)
	}
	for i, result := range r.Results {
		r.Results[i].Final = !p.AllowsWaiverOf(result)
	}
	r = report.Merge(r, report.New(nil, applyWaivers(c, p.SelfApproval, r.Results)...))
	r.Waivable = c.Conversation != nil
	if r.WarningsBlock = o.WarningsBlock; r.Outcome() != r.Verdict {
		r.Notes = append(r.Notes, "Warnings fail this job, as `fail-on` is `warning`.")
	}
	r.Notes = append(r.Notes, c.Notes...)
	if o.Glance {
		r.Glance = glance(c, r.Results)
	}
	return r
}
