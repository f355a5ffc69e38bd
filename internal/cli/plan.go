package cli

import (
	"context"
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/gatepost-action/gatepost/internal/app/workspace"
	"github.com/gatepost-action/gatepost/internal/change"
	"github.com/gatepost-action/gatepost/internal/format/plan"
	"github.com/gatepost-action/gatepost/internal/gate/guardrail"
	"github.com/gatepost-action/gatepost/internal/report"
	"github.com/gatepost-action/gatepost/internal/source/disk"
)

func planCommand() *cobra.Command {
	return group("plan", "Check a plan before work begins", planCheckCommand())
}

func planCheckCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "check PLAN",
		Short:   "Validate a plan and apply plan.guardrails to it",
		Long:    "Judge a plan's text and the files that its tasks declare, by the policy of the current repository.",
		Example: "  gatepost plan check docs/plans/checkout.md",
		Args:    one("a plan"),
	}
	output := formatFlag(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		w, err := workspace.Open(cmd.Context(), "")
		if err != nil {
			return err
		}
		defer w.Close()
		p, err := readPlan(w, args[0])
		if err != nil {
			return err
		}
		gate, err := gateOf(cmd.Context(), w, w.Policy.Plan.Guardrails)
		if err != nil {
			return err
		}
		r, err := p.Whole().Predict(w.Tree, gate.Change)
		if err != nil {
			return err
		}
		note := fmt.Sprintf("The plan is well formed: %s in %s.", report.Plural(len(p.Tasks), "task"), report.Plural(len(p.Waves), "wave"))
		if len(r.Results) == 0 {
			note += " The policy has no `plan.guardrails` to apply."
		}
		r.Notes = append(r.Notes, note)
		return output.print(cmd, r)
	}
	return cmd
}

// readPlan reads the plan that an argument names. It may lie outside the workspace.
func readPlan(w *workspace.Workspace, arg string) (*plan.Plan, error) {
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

// gateOf returns the workspace's guardrail gate, holding only some guardrails.
func gateOf(ctx context.Context, w *workspace.Workspace, guardrails []guardrail.Guardrail) (guardrail.Gate, error) {
	model, err := modelFromEnv(ctx)
	if err != nil {
		return guardrail.Gate{}, err
	}
	gate := w.Policy.GuardrailGate(model)
	gate.Settings.Guardrails = guardrails
	return gate, nil
}
