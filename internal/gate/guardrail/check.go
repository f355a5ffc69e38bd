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

// A decider enforces one kind of check.
type decider interface {
	// Decide returns the ways in which c breaks the rule. With an error it may still return those that it found.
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

// deciders returns a decider for each field that the checks set.
func (k Checker) deciders(checks []Check) allOf {
	var ds allOf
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
			ds = append(ds, scriptCheck{k, c.Script})
		}
	}
	return ds
}

// allOf enforces each of several deciders.
type allOf []decider

func (ds allOf) Decide(c *change.Change) (findings []report.Finding, err error) {
	for _, d := range ds {
		found, failure := d.Decide(c)
		findings, err = append(findings, found...), worseError(err, failure)
	}
	return findings, err
}

// A blindError says why a check could not look at what it is about. Unlike a fact that one run lacks, that will not
// mend itself in CI, so the guardrail counts as undecided.
type blindError string

func (e blindError) Error() string { return string(e) }
func (e blindError) Unwrap() error { return change.UnavailableError(e) }

// worseError prefers any other error to a [change.UnavailableError], and otherwise the first.
func worseError(a, b error) error {
	_, aIsMild := errors.AsType[change.UnavailableError](a)
	if _, bIsMild := errors.AsType[change.UnavailableError](b); aIsMild && !bIsMild {
		return cmp.Or(b, a)
	}
	return cmp.Or(a, b)
}

func (ds allOf) Reading() string { return strings.Join(mapSlice(ds, decider.Reading), "; and ") }

// validateNoCaptures validates a selector in which captures are not allowed.
func validateNoCaptures(s change.Selector) error {
	if names := append(s.Paths.Captures(), s.Except.Captures()...); len(names) > 0 {
		return fmt.Errorf(`{%s} captures only in "require"; use * here, or a comma for alternatives`, names[0])
	}
	return s.Validate()
}

// findingAt returns a finding on f.
func findingAt(f change.File, message, hint string) report.Finding {
	return report.Finding{Path: f.Path, Gone: f.Status == change.Deleted, Message: message, Hint: hint}
}

// Words says what the check enforces.
func (c Check) Words() string { return Checker{}.Words([]Check{c}) }
