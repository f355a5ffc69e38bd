// Package guardrail judges a change by a repository's own rules.
package guardrail

import (
	"cmp"
	"errors"
	"strings"

	"github.com/gatepost-action/gatepost/internal/report"
	"github.com/gatepost-action/gatepost/internal/rule"
)

// A Guardrail is one rule of a repository.
type Guardrail struct {
	ID          ID         `yaml:"id" jsonschema:"required"` // The name in reports and waivers.
	Description string     `yaml:"description,omitempty"`    // The rule in words. Without a check, this is what gets enforced.
	Severity    rule.Level `yaml:"severity,omitempty"`       // Whether a fault blocks, or the guardrail is off. The default is error.
	Hint        string     `yaml:"hint,omitempty"`           // What to do about a finding, in place of Gatepost's own advice.
	Source      string     `yaml:"source,omitempty"`         // Where the rule is written for people, as in AGENTS.md:41.
	Check       `yaml:",inline"`

	Unless   []Condition `yaml:"unless,omitempty"`   // Exemptions. The guardrail is waived when one of them holds.
	Examples []Example   `yaml:"examples,omitempty"` // Changes for `gatepost guardrails test`.

	// File and Line are where the guardrail is defined.
	File string `yaml:"-"`
	Line int    `yaml:"-"`

	prepared *preparation `yaml:"-"`
}

// SetLine records where the policy defines the guardrail.
func (g *Guardrail) SetLine(line int) { g.Line = line }

// Validate refuses a guardrail that has no name.
func (g Guardrail) Validate() error {
	if g.ID == "" {
		return errors.New(`"id" is missing; name the guardrail, as in "id: frozen-vendor"`)
	}
	return nil
}

// Empty reports whether the guardrail has neither a description nor a check.
func (g Guardrail) Empty() bool {
	return strings.TrimSpace(g.Description) == "" && g.Check == Check{}
}

// Over returns g with the fields that it leaves unset taken from base.
func (g Guardrail) Over(base Guardrail) Guardrail {
	g.Description, g.Severity = cmp.Or(g.Description, base.Description), cmp.Or(g.Severity, base.Severity)
	g.Hint, g.Source, g.Check = cmp.Or(g.Hint, base.Hint), cmp.Or(g.Source, base.Source), cmp.Or(g.Check, base.Check)
	if g.Unless == nil {
		g.Unless = base.Unless
	}
	if g.Examples == nil && g.Check == base.Check {
		g.Examples = base.Examples
	}
	return g
}

// Setting returns the guardrail's severity, or off.
func (g Guardrail) Setting() rule.Level { return rule.Level(g.Level()) }

// Level returns the guardrail's severity, which is error by default.
func (g Guardrail) Level() report.Severity { return cmp.Or(report.Severity(g.Severity), report.Error) }

// IsOff reports whether the policy turns the guardrail off.
func (g Guardrail) IsOff() bool { return g.Severity == rule.Off }

// decidedBy says where the guardrail's checks come from.
func (g Guardrail) decidedBy() report.Decider {
	if g.Check == (Check{}) {
		return report.ByDescription
	}
	return report.ByCheck
}

// Result returns a result for the guardrail that has no status yet.
func (g Guardrail) Result() report.Result {
	return report.Result{
		Gate: report.GuardrailGate, Rule: string(g.ID), Severity: g.Level(),
		IsGuardrail: true, Description: strings.TrimSpace(g.Description), Source: strings.TrimSpace(g.Source),
	}
}

// An ID names a guardrail in reports and commands, so it is a single word.
type ID string

// UnmarshalText reads an id from a policy.
func (id *ID) UnmarshalText(text []byte) error {
	if err := rule.ValidateID(string(text)); err != nil {
		return err
	}
	*id = ID(text)
	return nil
}

// Unevaluated says what becomes of a guardrail that nothing decides.
type Unevaluated string

// The default is to warn: the guardrail is left to reviewers.
const (
	WarnUnevaluated Unevaluated = "warn"
	FailUnevaluated Unevaluated = "fail"
)

// Choices lists the settings.
func (Unevaluated) Choices() []string {
	return []string{string(WarnUnevaluated), string(FailUnevaluated)}
}

// withHint gives the findings the guardrail's own hint, if it has one.
func (g Guardrail) withHint(findings []report.Finding) []report.Finding {
	for i, f := range findings {
		findings[i].Hint = cmp.Or(strings.Join(strings.Fields(g.Hint), " "), f.Hint)
	}
	return findings
}
