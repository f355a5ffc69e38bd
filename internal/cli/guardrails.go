package cli

import (
	"github.com/spf13/cobra"

	"github.com/gatepost-action/gatepost/internal/app/workspace"
	"github.com/gatepost-action/gatepost/internal/policy"
	"github.com/gatepost-action/gatepost/internal/report"
)

// onPolicy returns a RunE that is handed the work tree's policy.
func onPolicy(run func(*cobra.Command, *policy.Policy) error) func(*cobra.Command, []string) error {
	return func(cmd *cobra.Command, _ []string) error {
		w, err := workspace.Open(cmd.Context(), "")
		if err != nil {
			return err
		}
		defer w.Close()
		return run(cmd, w.Policy)
	}
}

func explainCommand() *cobra.Command {
	return &cobra.Command{
		Use:     "explain",
		Short:   "Show how each guardrail is enforced, as checks to paste into the policy",
		Example: "  gatepost guardrails explain",
		Args:    none,
		RunE:    onPolicy(func(cmd *cobra.Command, p *policy.Policy) error { return p.Explain(cmd.OutOrStdout()) }),
	}
}

func lintCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "lint",
		Short:   "Warn of guardrails that are vacuous, repeated or undecidable",
		Example: "  gatepost guardrails lint",
		Args:    none,
	}
	output := formatFlag(cmd)
	cmd.RunE = onPolicy(func(cmd *cobra.Command, p *policy.Policy) error {
		return output.print(cmd, report.New(p.GuardrailGate(nil).Lint(p.Plan.Guardrails)))
	})
	return cmd
}

func testCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "test",
		Short:   "Run each guardrail on its examples",
		Example: "  gatepost guardrails test",
		Args:    none,
	}
	output := formatFlag(cmd)
	cmd.RunE = onPolicy(func(cmd *cobra.Command, p *policy.Policy) error {
		gate := p.GuardrailGate(nil)
		results := gate.Test()
		gate.Settings.Guardrails = p.Plan.Guardrails
		for _, r := range gate.Test() {
			r.Subject = "plan: " + r.Subject // the two lists can share an id
			results = append(results, r)
		}
		return output.print(cmd, report.New(results))
	})
	return cmd
}
