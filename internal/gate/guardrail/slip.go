package guardrail

import (
	"cmp"
	"slices"
	"strings"

	"github.com/gatepost-action/gatepost/internal/change"
	"github.com/gatepost-action/gatepost/internal/format/text"
	"github.com/gatepost-action/gatepost/internal/gate"
	"github.com/gatepost-action/gatepost/internal/report"
	"github.com/gatepost-action/gatepost/internal/rule"
)

var cannotFire = rule.Rule[lintSubject]{
	Info: rule.Info{
		ID: "cannot_fire", Gate: report.GuardrailGate, Default: report.Warning,
		Summary: "No slip keeps a guardrail's check from matching.",
		Doc: "`guardrails lint` warns of a check that is valid YAML and selects nothing: a pattern with `\\` or a comma, `\"\\b\"` between " +
			"double quotes, `adds` with only `status: deleted`, an `except` that covers its `paths`. In a run, that guardrail is not evaluated.",
		Why:     "It would pass every change, and nobody looks at a check that passes.",
		Example: policyExample("lint", "{id: frozen, forbid: {paths: 'vendor/,dist/'}}", "{id: frozen, forbid: {paths: [vendor/, dist/]}}"),
	},
	Check: func(g lintSubject) ([]report.Finding, error) {
		slip := slipIn(g.Checks)
		if g.Why == text.GarbledPattern {
			slip = g.Why
		}
		if slip == "" {
			return nil, nil
		}
		return g.warn("cannot fire: "+slip, "correct it, and give it `examples` so that `gatepost guardrails test` shows it firing")
	},
}

// Slip says why some part of the check could be broken by no change, or returns "".
func (c Check) Slip() string { return slipIn([]Check{c}) }

// slipIn says why some part of the checks could be broken by no change, or returns "".
func slipIn(checks []Check) (slip string) {
	for _, c := range checks {
		if c.Forbid != nil {
			slip = cmp.Or(slip, gate.SlipInSelector(c.Forbid.Selector), gate.SlipInSelector(*cmp.Or(c.Forbid.When, &change.Selector{})))
		}
		if c.Require != nil {
			slip = cmp.Or(slip, gate.SlipInSelector(c.Require.When))
		}
		if c.Limit != nil {
			slip = cmp.Or(slip, gate.SlipInSelector(c.Limit.Selector), c.Limit.slip())
		}
		if c.Dependencies != nil {
			slip = cmp.Or(slip, gate.SlipInPatterns(c.Dependencies.Manifests))
		}
		if c.Dependencies != nil && slices.Contains(c.Dependencies.Allow, "*") {
			slip = cmp.Or(slip, "`allow` has `*`, which allows every name")
		}
		if c.Text != nil {
			slip = cmp.Or(slip, gate.SlipInRegexp(c.Text.MustNotMatch))
		}
		if c.Text != nil && c.Text.MustNotMatch != nil && strings.HasSuffix(c.Text.MustNotMatch.String(), "\n") {
			slip = cmp.Or(slip, "`must_not_match` ends in a line break, which a text's last line lacks; write it in quotes, on one line")
		}
		if c.Text != nil && c.Text.MustMatch != nil && slices.Contains([]string{"", ".*", "^.*$"}, c.Text.MustMatch.String()) {
			slip = cmp.Or(slip, "`must_match` matches even an empty text; `\\S` asks for some")
		}
	}
	return slip
}

func (l *Limit) slip() string {
	switch {
	case l.Size == Size{Additions: l.Additions} && slices.Equal(l.Status, []change.Status{change.Deleted}):
		return "a deleted file adds no line; limit `deletions`"
	case l.Size == Size{Deletions: l.Deletions} && slices.Equal(l.Status, []change.Status{change.Added}):
		return "an added file deletes no line; limit `additions`"
	}
	return ""
}
