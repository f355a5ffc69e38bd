package action

import (
	"fmt"
	"slices"

	"github.com/gatepost-action/gatepost/internal/change"
	"github.com/gatepost-action/gatepost/internal/gate/guardrail"
	"github.com/gatepost-action/gatepost/internal/github"
	"github.com/gatepost-action/gatepost/internal/policy"
	"github.com/gatepost-action/gatepost/internal/report"
)

// doubtRenames withdraws each pass that could rest on a rename being taken for a
// deletion and an addition.
func doubtRenames(r *report.Report, source *github.Source, config string) *report.Report {
	if source.Unpaired == nil {
		return r
	}
	ruling, err := policy.For(source.Change, source.Change.Base, config)
	if err != nil {
		return failure(err)
	}
	unknown := fmt.Errorf("%d deleted and added files are past the end of GitHub's list, too many to learn which were renamed; split the change, or run `gatepost check` on a checkout", len(source.Unpaired))
	gate := ruling.Policy.GuardrailGate(nil)
	for _, g := range gate.Settings.Guardrails {
		i := slices.IndexFunc(r.Results, func(result report.Result) bool {
			return result.Gate == report.GuardrailGate && result.Rule == string(g.ID) && result.Status == report.Passed
		})
		if i >= 0 && slices.ContainsFunc(gate.Checks(g).Checks, func(c guardrail.Check) bool { return turnsOnRenames(c, source.Unpaired) }) {
			r.Results[i] = r.Results[i].With(nil, unknown)
		}
	}
	doubted := report.New(r.Results, append(r.Notes, unknown.Error()+".")...)
	doubted.Waivable = r.Waivable
	return doubted
}

// turnsOnRenames reports whether c, which holds, might not if some of files were
// renames. Only a rename could be picked as renamed or modified, and only what
// is no rename is sure to meet a requirement.
func turnsOnRenames(c guardrail.Check, files []change.File) bool {
	var triggers, required []change.Selector
	if c.Forbid != nil {
		triggers = append(triggers, c.Forbid.Selector)
		if c.Forbid.When != nil {
			triggers = append(triggers, *c.Forbid.When)
		}
	}
	if c.Limit != nil {
		triggers = append(triggers, c.Limit.Selector)
	}
	if c.Require != nil {
		triggers, required = append(triggers, c.Require.When), c.Require.Then
	}
	covers := func(s change.Selector) bool { return slices.ContainsFunc(files, s.Covers) }
	return c.Script != "" ||
		slices.ContainsFunc(required, func(s change.Selector) bool { return (s.Status != nil || s.Adds != nil) && covers(s) }) ||
		slices.ContainsFunc(triggers, func(s change.Selector) bool {
			return (slices.Contains(s.Status, change.Renamed) || slices.Contains(s.Status, change.Modified)) && covers(s)
		})
}
