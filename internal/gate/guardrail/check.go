package guardrail

import (
	"cmp"
	"errors"
	"fmt"
	"strings"

	"github.com/gatepost-action/gatepost/internal/change"
	"github.com/gatepost-action/gatepost/internal/gate/script"
	"github.com/gatepost-action/gatepost/internal/report"
)

// A Decider is one way to decide a guardrail.
type Decider interface {
	// Decide returns the ways in which c breaks the rule. With an error it may
	// still return those that it found.
	Decide(c *change.Change) ([]report.Finding, error)
	// Reading says in words what Decide enforces.
	Reading() string
}

// A Check is the declarative part of a guardrail. All that it sets must hold.
type Check struct {
	Forbid       *Forbid       `yaml:"forbid,omitempty"`       // Fails when any change is selected.
	Require      *Require      `yaml:"require,omitempty"`      // Fails when one change comes without another.
	Limit        *Limit        `yaml:"limit,omitempty"`        // Fails when a total is over its maximum.
	Dependencies *Dependencies `yaml:"dependencies,omitempty"` // Fails when a manifest gains a dependency without approval.
	Text         *Text         `yaml:"text,omitempty"`         // Fails by what the pull request's text says.
	Script       script.Path   `yaml:"script,omitempty"`       // The path of a Starlark script that defines check(change).
}

// deciders returns one for each part of the checks. Scripts are read from the policy's tree.
func (k Checker) deciders(checks []Check) all {
	var ds all
	for _, c := range checks {
		if c.Forbid != nil {
			ds = append(ds, c.Forbid)
		}
		if c.Require != nil {
			ds = append(ds, c.Require)
		}
		if c.Limit != nil {
			ds = append(ds, c.Limit)
		}
		if c.Dependencies != nil {
			ds = append(ds, c.Dependencies)
		}
		if c.Text != nil {
			ds = append(ds, c.Text)
		}
		if c.Script != "" {
			ds = append(ds, scripted{k, c.Script})
		}
	}
	return ds
}

// all is a Decider that enforces each of several.
type all []Decider

func (ds all) Decide(c *change.Change) (findings []report.Finding, err error) {
	for _, d := range ds {
		found, failure := d.Decide(c)
		findings, err = append(findings, found...), worseError(err, failure)
	}
	return findings, err
}

// worseError picks a failure over a fact that the change merely does not have.
func worseError(a, b error) error {
	if _, mild := errors.AsType[change.UnavailableError](a); mild {
		return cmp.Or(b, a)
	}
	return cmp.Or(a, b)
}

func (ds all) Reading() string {
	readings := make([]string, len(ds))
	for i, d := range ds {
		readings[i] = d.Reading()
	}
	return strings.Join(readings, "; and ")
}

// validatePlain validates a selector in which a capture would mean nothing.
func validatePlain(s change.Selector) error {
	if names := append(s.Paths.Captures(), s.Except.Captures()...); len(names) > 0 {
		return fmt.Errorf(`{%s} captures only in "require"; use * here, or a comma for alternatives`, names[0])
	}
	return s.Validate()
}

// at returns a finding on f.
func at(f change.File, message, hint string) report.Finding {
	return report.Finding{Path: f.Path, Gone: f.Status == change.Deleted, Message: message, Hint: hint}
}
