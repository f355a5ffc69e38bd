package cli

import (
	"github.com/spf13/cobra"

	"github.com/gatepost-action/gatepost/internal/app/workspace"
)

func agentLintCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "lint PATH...",
		Short:   "Judge whole agent definitions, given as files or folders",
		Example: "  gatepost agent lint .claude/agents\n  gatepost agent lint agents/reviewer.md --format json",
		Args:    some("an agent definition or a folder of them"),
	}
	output := formatFlag(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		w, err := workspace.Open(cmd.Context(), "", args...)
		if err != nil {
			return err
		}
		defer w.Close()
		gate := w.Policy.StepsGate()
		names, err := w.Files(args, "agent with <step> tags", gate.Find)
		if err != nil {
			return err
		}
		return output.print(cmd, gate.Files(w.Read, names))
	}
	return cmd
}
