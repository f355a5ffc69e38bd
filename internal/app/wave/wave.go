// Package wave is `gatepost plan check` and the `gatepost wave` commands.
package wave

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/gatepost-action/gatepost/internal/app/workspace"
	"github.com/gatepost-action/gatepost/internal/change"
	"github.com/gatepost-action/gatepost/internal/engine"
	"github.com/gatepost-action/gatepost/internal/format/plan"
	"github.com/gatepost-action/gatepost/internal/gate"
	"github.com/gatepost-action/gatepost/internal/gate/guardrail"
	"github.com/gatepost-action/gatepost/internal/gate/wave"
	"github.com/gatepost-action/gatepost/internal/policy"
	"github.com/gatepost-action/gatepost/internal/report"
	"github.com/gatepost-action/gatepost/internal/rule"
	"github.com/gatepost-action/gatepost/internal/source/disk"
)

// ReadPlan reads the plan that an argument names. It may lie outside the workspace.
func ReadPlan(w *workspace.Workspace, arg string) (*plan.Plan, error) {
	if arg == "" {
		return nil, errors.New("the plan's path is empty; name a Markdown file")
	}
	names, err := w.Files([]string{arg}, "plan", func(change.Tree, string) ([]string, error) {
		return nil, fmt.Errorf("%s is a folder; name one plan", arg)
	})
	if err != nil {
		return nil, err
	}
	data, err := disk.ReadFile(arg, names[0], plan.MaxSize)
	if err != nil {
		return nil, err
	}
	return plan.Parse(names[0], data)
}

// ReadWave reads one wave of a plan.
func ReadWave(w *workspace.Workspace, arg string, number int) (*plan.Stage, error) {
	p, err := ReadPlan(w, arg)
	if err != nil {
		return nil, err
	}
	stage, err := p.Wave(number)
	return &stage, err
}

// CheckPlan applies the plan guardrails to a whole plan.
func CheckPlan(w *workspace.Workspace, p *plan.Plan, o engine.Options) (*report.Report, error) {
	r, err := predict(w, p.Whole(), w.Policy.Plan.Guardrails, o)
	if err != nil {
		return nil, err
	}
	note := fmt.Sprintf("The plan is well formed: %s in %s.", report.Plural(len(p.Tasks), "task"), report.Plural(len(p.Waves), "wave"))
	if len(r.Results) == 0 {
		note += " The policy has no `plan.guardrails` to apply."
	}
	r.Notes = append(r.Notes, note)
	return r, nil
}

// Pre applies the guardrails that can block to what a wave's tasks declare.
func Pre(w *workspace.Workspace, stage *plan.Stage, o engine.Options) (*report.Report, error) {
	blocking := slices.DeleteFunc(slices.Clone(w.Policy.Execute.Guardrails), func(g guardrail.Guardrail) bool {
		return g.Level() != report.Error
	})
	if len(blocking) == 0 {
		return report.New(nil, "The policy has no `execute.guardrails` of severity `error` to apply before a wave."), nil
	}
	if !stage.Plan.Small() {
		return predict(w, *stage, blocking, o)
	}
	var results []report.Result
	for _, g := range blocking {
		results = append(results, g.Result().Skipped(report.NotEvaluated, "a plan of up to three tasks is judged once, by `wave post`"))
	}
	return report.New(results), nil
}

func predict(w *workspace.Workspace, stage plan.Stage, guardrails []guardrail.Guardrail, o engine.Options) (*report.Report, error) {
	return stage.Predict(w.Tree, func(c *change.Change) *report.Report {
		return engine.Run(c, w.Policy, o, w.Policy.Execute.With(guardrails).Check)
	})
}

// Post applies all guardrails and the integrity gate to the work since base. Given a stage, it also compares the work with that.
func Post(w *workspace.Workspace, base string, stage *plan.Stage, o engine.Options) (*report.Report, error) {
	c, err := w.Change(base)
	if err != nil {
		return nil, err
	}
	checks := []gate.Check{w.Policy.Execute.Check, w.Policy.Integrity.Check}
	if stage != nil {
		stage.Describe(c)
		checks = append(checks, wave.Check(*stage))
	}
	r := engine.Run(c, w.Policy, o, checks...)
	if len(w.Policy.Execute.Guardrails) == 0 {
		r.Notes = append(r.Notes, "The policy has no `execute.guardrails` to apply.")
	}
	return r, nil
}

// ParseOverrides reads the values of --override, and returns the reasons by rule id.
func ParseOverrides(p *policy.Policy, overrides []string) (map[string]string, error) {
	if len(overrides) > 0 && !p.AllowsWaivers() {
		return nil, errors.New(`--override is refused, as the policy says "waivers: false"; fix the fault`)
	}
	var known []string
	for _, g := range p.Execute.Guardrails {
		known = append(known, string(g.ID))
	}
	known = slices.Concat(known, rule.IDs(wave.Rules()), rule.IDs(p.Integrity.Rules()))
	reasons := map[string]string{}
	for _, override := range overrides {
		id, reason, _ := strings.Cut(override, "=")
		id, reason = strings.TrimSpace(id), strings.TrimSpace(reason)
		if !slices.Contains(known, id) {
			return nil, fmt.Errorf("--override names %q, which is no guardrail or rule of a wave; use %s", id, report.Join(known, "or"))
		}
		if reason == "" {
			return nil, fmt.Errorf("--override needs a reason; write %s=REASON", id)
		}
		reasons[id] = reason
	}
	return reasons, nil
}
