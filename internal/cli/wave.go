package cli

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/gatepost-action/gatepost/internal/app/workspace"
	"github.com/gatepost-action/gatepost/internal/format/plan"
	"github.com/gatepost-action/gatepost/internal/gate/guardrail"
	"github.com/gatepost-action/gatepost/internal/report"
	"github.com/gatepost-action/gatepost/internal/source/git"
)

func waveCommand() *cobra.Command {
	return group("wave", "Check each wave of a plan, before and after its work", waveListCommand(), wavePreCommand(), wavePostCommand())
}

// waveOptions are the flags of "wave pre" and "wave post".
type waveOptions struct {
	plan, base string
	wave       int
	auto       bool
	overrides  []string
}

func wavePreCommand() *cobra.Command {
	var o waveOptions
	cmd := &cobra.Command{
		Use:     "pre --plan PLAN --wave N",
		Short:   "Apply the blocking guardrails to what a wave's tasks declare",
		Example: "  gatepost wave pre --plan plan.md --wave 2 --auto",
		Args:    needs("plan", "wave"),
	}
	o.bind(cmd, o.pre)
	return cmd
}

func wavePostCommand() *cobra.Command {
	var o waveOptions
	cmd := &cobra.Command{
		Use:   "post --base REF [--plan PLAN --wave N]",
		Short: "Apply all guardrails to what a wave changed",
		Example: `  gatepost wave post --base main --plan plan.md --wave 2
  gatepost wave post --base main --override 'frozen-vendor=agreed with the owners'`,
		Args: func(cmd *cobra.Command, args []string) error {
			if cmd.Flags().Changed("plan") || cmd.Flags().Changed("wave") {
				return needs("base", "plan", "wave")(cmd, args)
			}
			return needs("base")(cmd, args)
		},
	}
	cmd.Flags().StringVar(&o.base, "base", "", "the `ref` that the work started from")
	o.bind(cmd, o.post)
	return cmd
}

// needs accepts no arguments, and asks for the first of the flags that is missing or empty.
func needs(flags ...string) cobra.PositionalArgs {
	return func(cmd *cobra.Command, args []string) error {
		for _, name := range flags {
			if flag := cmd.Flag(name); !flag.Changed || flag.Value.String() == "" {
				return usageError(cmd, fmt.Errorf("give --%s a value", name))
			}
		}
		return none(cmd, args)
	}
}

// bind adds the shared flags to cmd and makes it print what judge reports.
func (o *waveOptions) bind(cmd *cobra.Command, judge func(context.Context, *workspace.Workspace) (*report.Report, error)) {
	flags := cmd.Flags()
	flags.StringVar(&o.plan, "plan", "", "the plan's `file`")
	flags.IntVar(&o.wave, "wave", 0, "the wave's `number`, from 1")
	flags.BoolVar(&o.auto, "auto", false, "run unattended: errors always block, and --override is refused")
	flags.StringArrayVar(&o.overrides, "override", nil, "waive one guardrail, as `ID=REASON`; may be repeated")
	output := formatFlag(cmd)
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		if o.auto && len(o.overrides) > 0 {
			return usageError(cmd, errors.New("--override is refused with --auto, where errors always block; fix the fault, or run without --auto"))
		}
		w, err := workspace.Open(cmd.Context(), "")
		if err != nil {
			return err
		}
		defer w.Close()
		reasons, err := o.reasons(w)
		if err != nil {
			return usageError(cmd, err)
		}
		r, err := judge(cmd.Context(), w)
		if err != nil {
			return err
		}
		for i, result := range r.Results {
			if reason, ok := reasons[result.Rule]; ok && (result.Status == report.Failed || result.Status == report.Errored) {
				r.Results[i].Status, r.Results[i].Reason = report.Waived, "overridden: "+reason
			}
		}
		return output.print(cmd, report.New(r.Results, r.Notes...))
	}
}

// reasons returns those that --override gives, by rule id.
func (o *waveOptions) reasons(w *workspace.Workspace) (map[string]string, error) {
	if len(o.overrides) > 0 && !w.Policy.AllowsWaivers() {
		return nil, errors.New(`--override is refused, as the policy says "waivers: false"; fix the fault`)
	}
	var known []string
	for _, g := range w.Policy.Execute.Guardrails {
		known = append(known, string(g.ID))
	}
	known = append(known, report.IDs(plan.Rules())...)
	reasons := map[string]string{}
	for _, override := range o.overrides {
		id, reason, _ := strings.Cut(override, "=")
		id, reason = strings.TrimSpace(id), strings.TrimSpace(reason)
		if !slices.Contains(known, id) {
			return nil, fmt.Errorf("--override names %q, which is no guardrail; use %s", id, report.Join(known, "or"))
		}
		if reason == "" {
			return nil, fmt.Errorf("--override needs a reason; write %s=REASON", id)
		}
		reasons[id] = reason
	}
	return reasons, nil
}

func (o *waveOptions) pre(ctx context.Context, w *workspace.Workspace) (*report.Report, error) {
	p, err := readPlan(w, o.plan)
	if err != nil {
		return nil, err
	}
	stage, err := p.Wave(o.wave)
	if err != nil {
		return nil, err
	}
	blocking := slices.DeleteFunc(slices.Clone(w.Policy.Execute.Guardrails), func(g guardrail.Guardrail) bool { return g.Level() != report.Error })
	if len(blocking) == 0 {
		return report.New(nil, "The policy has no `execute.guardrails` of severity `error` to apply before a wave."), nil
	}
	if p.Small() {
		var results []report.Result
		for _, g := range blocking {
			r := report.Result{Gate: report.GuardrailGate, Rule: string(g.ID), Severity: g.Level(), Description: strings.TrimSpace(g.Description)}
			results = append(results, r.Skipped(report.NotEvaluated, "a plan of up to three tasks is judged once, by `wave post`"))
		}
		return report.New(results), nil
	}
	gate, err := gateOf(ctx, w, blocking)
	if err != nil {
		return nil, err
	}
	return stage.Predict(w.Tree, gate.Change)
}

func (o *waveOptions) post(ctx context.Context, w *workspace.Workspace) (*report.Report, error) {
	if w.Repo == nil {
		return nil, fmt.Errorf("%s is not in a git repository; run this where the wave's work was done", w.Root)
	}
	gate, err := gateOf(ctx, w, w.Policy.Execute.Guardrails)
	if err != nil {
		return nil, err
	}
	c, err := w.Repo.Change(git.Range{Base: o.base})
	if err != nil {
		return nil, err
	}
	var compared []report.Result
	if o.plan != "" {
		p, err := readPlan(w, o.plan)
		if err != nil {
			return nil, err
		}
		stage, err := p.Wave(o.wave)
		if err != nil {
			return nil, err
		}
		stage.Describe(c)
		compared = stage.Compare(c, w.Policy.Levels())
	}
	r := report.New(append(gate.Change(c), compared...))
	if len(gate.Settings.Guardrails) == 0 {
		r.Notes = append(r.Notes, "The policy has no `execute.guardrails` to apply.")
	}
	return r, nil
}
