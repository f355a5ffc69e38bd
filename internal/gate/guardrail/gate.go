package guardrail

import (
	"errors"
	"fmt"

	"github.com/gatepost-action/gatepost/internal/change"
	"github.com/gatepost-action/gatepost/internal/format/text"
	"github.com/gatepost-action/gatepost/internal/gate"
	"github.com/gatepost-action/gatepost/internal/report"
)

// Settings are a policy's "execute" key.
type Settings struct {
	Unevaluated Unevaluated `yaml:"unevaluated"` // What becomes of a guardrail that nothing decides. The default is warn.
	Guardrails  []Guardrail `yaml:"guardrails"`  // The rules that a change must keep.
}

// A Checker applies guardrails.
type Checker struct {
	Settings
	gate.Env
	// Read reads the description of a guardrail that has no check.
	Read func(description string) Reading
	// Model, if there is one, decides what is left.
	Model Model
}

// Change returns one result for each guardrail, in the policy's order.
func (k Checker) Change(c *change.Change) []report.Result {
	results := make([]report.Result, len(k.Guardrails))
	doubts := make([]error, len(results)) // why an exemption could not be settled
	var open []Guardrail
	var slots []int // of the open guardrails' results
	for i, g := range k.Guardrails {
		r, decider, why := k.prepare(g)
		var exemption string
		switch exemption, doubts[i] = k.exemption(g, c); {
		case exemption != "":
			r = r.Skipped(report.Waived, exemption)
		case decider != nil:
			r = k.decide(r, decider, c)
		case k.Model != nil && why != text.GarbledPattern:
			open, slots = append(open, g), append(slots, i)
		default:
			r = k.undecided(r, why)
		}
		results[i] = r
	}
	if open != nil {
		for i, decider := range k.Model.Deciders(open) {
			r := results[slots[i]]
			r.DecidedBy, r.Reading, r.Unread = report.ByModel, decider.Reading(), nil
			results[slots[i]] = k.decide(r, decider, c)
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
func (k Checker) prepare(g Guardrail) (r report.Result, d Decider, why string) {
	r = g.Result()
	reading := k.Checks(g)
	if r.Unread = reading.Unread; reading.Checks == nil {
		return r, nil, reading.Why
	}
	d = k.deciders(reading.Checks)
	if r.DecidedBy, r.Reading = report.ByCheck, d.Reading(); g.Check == (Check{}) {
		r.DecidedBy = report.ByDescription
	}
	return r, d, ""
}

// Checks returns g's own check, or else the reading of its description. A garbled pattern leaves g with none.
func (k Checker) Checks(g Guardrail) Reading {
	reading := Reading{Checks: []Check{g.Check}}
	if g.Check == (Check{}) {
		reading = k.Read(g.Description)
	}
	patterns := k.Words(reading.Checks) // it quotes them all
	for _, u := range g.Unless {
		patterns += fmt.Sprint(u.HeadBranch, u.OnlyPaths)
	}
	if text.IsGarbled(patterns) || reading.Checks == nil && text.IsGarbled(g.Description) {
		return Reading{Why: text.GarbledPattern}
	}
	return reading
}

// Words says what checks enforce.
func (k Checker) Words(checks []Check) string { return k.deciders(checks).Reading() }

func (k Checker) decide(r report.Result, d Decider, c *change.Change) report.Result {
	findings, err := d.Decide(c)
	if why, ok := errors.AsType[Undecided](err); ok {
		return k.undecided(r, string(why))
	}
	if why, ok := errors.AsType[change.UnavailableError](err); ok {
		if findings == nil {
			return r.Skipped(report.NotEvaluated, string(why))
		}
		err = nil
	}
	return r.With(findings, err)
}

func (k Checker) undecided(r report.Result, reason string) report.Result {
	r.DecidedBy, r.Reading = "", ""
	if k.Unevaluated != FailUnevaluated {
		return r.Skipped(report.NotEvaluated, reason)
	}
	return r.With([]report.Finding{{
		Message: "this guardrail could not be decided: " + reason,
		Hint:    "reword it or give it a check in the policy, or set `execute.unevaluated` to `warn`",
	}}, nil)
}
