package guardrail

import (
	"cmp"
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
	// Model, if there is one, decides the guardrails that are left.
	Model Model
}

// A Reading is what a description was understood to mean.
type Reading struct {
	Checks []Check  // all must hold; nil if nothing was read
	Unread []string // the sentences that are not enforced
	Why    string   // if nothing was read, at which word reading stopped
}

// A Model decides several guardrails with one request. An error applies to all of them.
type Model func([]Guardrail, *change.Change) (map[ID]Outcome, error)

// An Outcome is a model's answer for one guardrail.
type Outcome struct {
	Findings []report.Finding
	Err      error
}

// An UndecidedError says why a model cannot tell. Unlike with a [change.UnavailableError], a policy may fail the guardrail for it.
type UndecidedError string

func (u UndecidedError) Error() string { return string(u) }

// A preparation is what follows from a guardrail alone, whatever the change.
type preparation struct {
	Reading
	words, slip string
}

func (k Checker) prepare(g Guardrail) *preparation {
	if g.prepared != nil {
		return g.prepared
	}
	reading := k.Checks(g)
	return &preparation{reading, k.Words(reading.Checks), slipIn(reading.Checks)}
}

// Prepared returns copies of the guardrails that are quicker to apply to many changes. They must not be edited.
func (k Checker) Prepared() []Guardrail {
	return mapSlice(k.Guardrails, func(g Guardrail) Guardrail {
		g.prepared = k.prepare(g)
		return g
	})
}

// Change returns one result for each guardrail, in the policy's order.
func (k Checker) Change(c *change.Change) []report.Result {
	results := make([]report.Result, len(k.Guardrails))
	exemptionErrs := make([]error, len(results))
	var forModel []int
	shared := c.WithMemo()
	for i, g := range k.Guardrails {
		r, reading := g.Result(), k.prepare(g)
		checks := k.deciders(reading.Checks)
		r.Reading, r.Unread = reading.words, reading.Unread
		if checks != nil {
			r.DecidedBy = g.decidedBy()
		}
		exemption, err := k.exemption(g, c)
		switch {
		case exemption != "":
			r = r.Skipped(report.Waived, exemption)
		case checks != nil:
			findings, err := checks.Decide(shared)
			if reading.slip != "" {
				err = worseError(blindError("it cannot fire: "+reading.slip), err)
			}
			r = k.complete(r, g.withHint(findings), err)
		case reading.Why == text.GarbledPattern:
			r = k.undecided(r, reading.Why)
		case k.Model != nil:
			forModel = append(forModel, i)
		default:
			r = k.unread(r, reading.Why)
		}
		results[i], exemptionErrs[i] = r, err
	}
	if forModel != nil {
		k.askModel(c, results, forModel)
	}
	for i, err := range exemptionErrs {
		if results[i].Status != report.Failed {
			continue
		}
		k.offerExemption(&results[i], k.Guardrails[i], c)
		if err != nil {
			results[i].Reason = "its exemption could not be checked: " + err.Error()
		}
	}
	return results
}

// askModel completes the results at the given indexes.
func (k Checker) askModel(c *change.Change, results []report.Result, indexes []int) {
	outcomes, err := k.Model(mapSlice(indexes, func(i int) Guardrail { return k.Guardrails[i] }), c)
	for _, i := range indexes {
		r, outcome := results[i], outcomes[k.Guardrails[i].ID]
		r.DecidedBy, r.Reading, r.Unread = report.ByModel, "the description, as a model judges it", nil
		results[i] = k.complete(r, k.Guardrails[i].withHint(outcome.Findings), cmp.Or(err, outcome.Err))
	}
}

// Checks returns g's own check, or else the reading of its description. If a pattern is garbled, it returns no checks.
func (k Checker) Checks(g Guardrail) Reading {
	reading := Reading{Checks: []Check{g.Check}}
	if g.Check == (Check{}) {
		reading = k.Read(g.Description)
	}
	// The words of a check quote all of its patterns.
	if text.IsGarbled(fmt.Sprint(k.Words(reading.Checks), g.Unless)) || reading.Checks == nil && text.IsGarbled(g.Description) {
		return Reading{Why: text.GarbledPattern}
	}
	return reading
}

// Words says what checks enforce.
func (k Checker) Words(checks []Check) string { return k.deciders(checks).Reading() }

// complete gives r the status that follows from the findings and the error.
func (k Checker) complete(r report.Result, findings []report.Finding, err error) report.Result {
	if why, ok := errors.AsType[UndecidedError](err); ok {
		return k.undecided(r, string(why))
	}
	if why, ok := errors.AsType[blindError](err); ok && findings == nil && k.Unevaluated == FailUnevaluated {
		return failUndecided(r, string(why), "correct that or ask a maintainer for a waiver")
	}
	if why, ok := errors.AsType[change.UnavailableError](err); ok {
		if findings == nil {
			return r.Skipped(report.NotEvaluated, string(why))
		}
		err = nil
	}
	return r.With(findings, err)
}

// unreadRemedy names AGENTS.md because the importer reads instruction files, and not the policy's descriptions.
const unreadRemedy = "give it a check, or move its description to AGENTS.md and run `gatepost guardrails import`"

// unread completes the result of a guardrail whose description was not read.
func (k Checker) unread(r report.Result, why string) report.Result {
	if k.Unevaluated == FailUnevaluated {
		return failUndecided(r, why, unreadRemedy)
	}
	return r.Skipped(report.NotEvaluated, why+"; "+unreadRemedy)
}

func (k Checker) undecided(r report.Result, reason string) report.Result {
	r.DecidedBy, r.Reading = "", ""
	if k.Unevaluated != FailUnevaluated {
		return r.Skipped(report.NotEvaluated, reason)
	}
	return failUndecided(r, reason, "reword it or give it a check in the policy")
}

func failUndecided(r report.Result, reason, remedy string) report.Result {
	return r.With([]report.Finding{{
		Message: "this guardrail could not be decided: " + reason,
		Hint:    remedy + ", or set `execute.unevaluated` to `warn`",
	}}, nil)
}
