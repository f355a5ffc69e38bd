package guardrail

import (
	"errors"
	"strings"

	"github.com/gatepost-action/gatepost/internal/change"
	"github.com/gatepost-action/gatepost/internal/report"
)

// Settings are a policy's "execute" key.
type Settings struct {
	Unevaluated Unevaluated `yaml:"unevaluated"`
	Guardrails  []Guardrail `yaml:"guardrails"`
}

// A Gate applies guardrails.
type Gate struct {
	Settings Settings
	// Policy is the tree at the policy's revision, where scripts are read.
	Policy change.Tree
	// SelfApproval makes labels count even if the author applied them.
	SelfApproval bool
	// Read reads the description of a guardrail that has no check.
	Read func(description string) Reading
	// Model, if there is one, decides what is left.
	Model Model
}

// Change returns one result for each guardrail, in the policy's order.
func (gate Gate) Change(c *change.Change) []report.Result {
	results := make([]report.Result, len(gate.Settings.Guardrails))
	doubts := make([]error, len(results)) // why an exemption could not be settled
	var open []Guardrail
	var slots []int // of the open guardrails' results
	for i, g := range gate.Settings.Guardrails {
		r, decider, why := gate.prepare(g)
		var exemption string
		switch exemption, doubts[i] = gate.exemption(g, c); {
		case exemption != "":
			r = r.Skipped(report.Waived, exemption)
		case decider != nil:
			r = gate.decide(r, decider, c)
		case gate.Model != nil:
			open, slots = append(open, g), append(slots, i)
		default:
			r = gate.undecided(r, why)
		}
		results[i] = r
	}
	if open != nil {
		for k, decider := range gate.Model.Deciders(open) {
			r := results[slots[k]]
			r.DecidedBy, r.Reading, r.Unread = report.ByModel, decider.Reading(), nil
			results[slots[k]] = gate.decide(r, decider, c)
		}
	}
	for i, doubt := range doubts {
		if doubt != nil && results[i].Status == report.Failed {
			results[i].Reason = "its exemption could not be checked: " + doubt.Error()
		}
	}
	return results
}

// prepare returns the start of g's result, and its check or else the reading of
// its description. With neither, it says why.
func (gate Gate) prepare(g Guardrail) (r report.Result, d Decider, why string) {
	r = report.Result{Gate: report.GuardrailGate, Rule: string(g.ID), Severity: g.Level(), Description: strings.TrimSpace(g.Description)}
	reading := gate.Checks(g)
	if r.Unread = reading.Unread; reading.Checks == nil {
		return r, nil, reading.Why
	}
	d = gate.deciders(reading.Checks)
	if r.DecidedBy, r.Reading = report.ByCheck, d.Reading(); g.Check == (Check{}) {
		r.DecidedBy = report.ByDescription
	}
	return r, d, ""
}

// Checks returns g's own check, or else the reading of its description.
func (gate Gate) Checks(g Guardrail) Reading {
	if g.Check != (Check{}) {
		return Reading{Checks: []Check{g.Check}}
	}
	return gate.Read(g.Description)
}

// Words says what checks enforce.
func (gate Gate) Words(checks []Check) string { return gate.deciders(checks).Reading() }

func (gate Gate) decide(r report.Result, d Decider, c *change.Change) report.Result {
	findings, err := d.Decide(c)
	if why, ok := errors.AsType[Undecided](err); ok {
		return gate.undecided(r, string(why))
	}
	if why, ok := errors.AsType[change.UnavailableError](err); ok {
		if findings == nil {
			return r.Skipped(report.NotEvaluated, string(why))
		}
		err = nil
	}
	return r.With(findings, err)
}

func (gate Gate) undecided(r report.Result, reason string) report.Result {
	r.DecidedBy, r.Reading = "", ""
	if gate.Settings.Unevaluated != FailUnevaluated {
		return r.Skipped(report.NotEvaluated, reason)
	}
	return r.With([]report.Finding{{
		Message: "this guardrail could not be decided: " + reason,
		Hint:    "reword it or give it a check in the policy, or set `execute.unevaluated` to `warn`",
	}}, nil)
}
