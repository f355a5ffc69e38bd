package catalog

import (
	"github.com/gatepost-action/gatepost/internal/change"
	"github.com/gatepost-action/gatepost/internal/gate"
	"github.com/gatepost-action/gatepost/internal/gate/guardrail"
	"github.com/gatepost-action/gatepost/internal/gate/guardrail/english"
	"github.com/gatepost-action/gatepost/internal/gate/guardrail/model"
	"github.com/gatepost-action/gatepost/internal/lazy"
	"github.com/gatepost-action/gatepost/internal/report"
	"github.com/gatepost-action/gatepost/internal/rule"
)

// Guardrails is the guardrail gate, joined with the English reader and the model. Those import it, so it cannot import them.
type Guardrails struct {
	guardrail.Settings `yaml:",inline"`
}

// readings caches the parsed descriptions, so that a replay does not parse them again for every commit.
var readings lazy.Map[string, guardrail.Reading]

func read(description string) guardrail.Reading {
	reading, _ := readings.Get(description, func() (guardrail.Reading, error) { return english.Read(description), nil })
	return reading
}

// Checker returns the checker that applies these guardrails.
func (g Guardrails) Checker(env gate.Env) guardrail.Checker {
	return guardrail.Checker{Settings: g.Settings, Env: env, Read: read, Model: model.New(env.Model)}
}

// With returns a copy that has these guardrails instead.
func (g Guardrails) With(guardrails []guardrail.Guardrail) Guardrails {
	g.Guardrails = guardrails
	return g
}

func (Guardrails) Rules() []rule.Info { return guardrail.Rules() }

func (g Guardrails) Check(c *change.Change, env gate.Env) *report.Report {
	return report.New(g.Checker(env).Change(c))
}

func (g Guardrails) Loosens(old gate.Gate) gate.Loosenings {
	return g.Checker(gate.Env{}).Loosens(old.(Guardrails).Settings, "guardrail")
}

// PlanGuardrails are the policy's "plan" key. Only `plan check` applies them, so as a gate they judge no change.
type PlanGuardrails struct {
	Guardrails []guardrail.Guardrail `yaml:"guardrails"` // The rules that a plan must keep.
}

func (PlanGuardrails) Rules() []rule.Info { return nil }

func (PlanGuardrails) Check(*change.Change, gate.Env) *report.Report { return report.New(nil) }

func (p PlanGuardrails) Loosens(old gate.Gate) gate.Loosenings {
	was := guardrail.Settings{Guardrails: old.(PlanGuardrails).Guardrails}
	return Guardrails{}.With(p.Guardrails).Checker(gate.Env{}).Loosens(was, "plan guardrail")
}
