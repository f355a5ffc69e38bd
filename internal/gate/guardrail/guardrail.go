// Package guardrail judges a change by a repository's own rules.
package guardrail

import (
	"cmp"
	"errors"
	"fmt"
	"strings"

	"github.com/gatepost-action/gatepost/internal/report"
)

// A Guardrail is one rule of a repository.
type Guardrail struct {
	ID          ID              `yaml:"id"`
	Description string          `yaml:"description,omitempty"`
	Severity    report.Severity `yaml:"severity,omitempty"`
	Check       `yaml:",inline"`

	// Unless waives the guardrail when any of its conditions holds.
	Unless   []Condition `yaml:"unless,omitempty"`
	Examples []Example   `yaml:"examples,omitempty"`

	// File and Line are where the guardrail is defined.
	File string `yaml:"-"`
	Line int    `yaml:"-"`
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

// Empty reports whether the guardrail says nothing at all.
func (g Guardrail) Empty() bool {
	return strings.TrimSpace(g.Description) == "" && g.Check == Check{}
}

// Over returns g with the fields that it leaves unset taken from base.
func (g Guardrail) Over(base Guardrail) Guardrail {
	g.Description, g.Severity = cmp.Or(g.Description, base.Description), cmp.Or(g.Severity, base.Severity)
	return g
}

// Level returns the guardrail's severity, which is error by default.
func (g Guardrail) Level() report.Severity { return cmp.Or(g.Severity, report.Error) }

// An ID names a guardrail in reports and commands, so it is a single word.
type ID string

// UnmarshalText reads an id from a policy.
func (id *ID) UnmarshalText(text []byte) error {
	if err := report.ValidateRuleID(string(text)); err != nil {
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

// UnmarshalText reads the setting from a policy.
func (u *Unevaluated) UnmarshalText(text []byte) error {
	switch setting := Unevaluated(strings.ToLower(string(text))); setting {
	case WarnUnevaluated, FailUnevaluated:
		*u = setting
		return nil
	default:
		return fmt.Errorf(`"unevaluated" is warn or fail, not %q`, text)
	}
}
