package cli

import (
	"github.com/spf13/cobra"

	"github.com/gatepost-action/gatepost/internal/app/workspace"
	"github.com/gatepost-action/gatepost/internal/report"
)

func guardrailsCommand() *cobra.Command {
	explain := &cobra.Command{
		Use:     "explain",
		Short:   "Show how each guardrail is enforced, as checks to paste into the policy",
		Example: "  gatepost guardrails explain",
		Args:    noArgs,
	}
	explain.RunE = onWorkspace(func(w *workspace.Workspace, _ []string) error { return w.Policy.Explain(explain.OutOrStdout()) })
	lint := judgingWorkspace(&cobra.Command{
		Use:     "lint",
		Short:   "Warn of guardrails that are vacuous, repeated or undecidable",
		Example: "  gatepost guardrails lint",
		Args:    noArgs,
	}, func(w *workspace.Workspace, _ []string) (*report.Report, error) {
		return report.New(w.Policy.Guardrails().Lint(w.Policy.Plan.Guardrails)), nil
	})
	test := judgingWorkspace(&cobra.Command{
		Use:     "test",
		Short:   "Run each guardrail on its examples",
		Example: "  gatepost guardrails test",
		Args:    noArgs,
	}, func(w *workspace.Workspace, _ []string) (*report.Report, error) {
		return report.New(w.Policy.Guardrails().Test(w.Policy.Plan.Guardrails)), nil
	})
	return group("guardrails", "Import, explain, lint and test the guardrails", importCommand(), explain, lint, test)
}
