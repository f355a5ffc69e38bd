package cli

import (
	"fmt"

	"github.com/spf13/cobra"

	"github.com/gatepost-action/gatepost/internal/app/agent"
	"github.com/gatepost-action/gatepost/internal/report"
)

func agentHookCommand() *cobra.Command {
	var block bool
	cmd := &cobra.Command{
		Use:   "hook",
		Short: "As a Claude Code hook, nudge an agent that only reads",
		Long: `Count an agent's reads from the hook payload on stdin, and nudge it at the fifth in a row.

A fault of the hook's own never exits 2, so it never blocks the agent.`,
		Example: `  echo '{"session_id": "a", "tool_name": "Read"}' | gatepost agent hook`,
		Args:    none,
		RunE: func(cmd *cobra.Command, _ []string) error {
			// A panic would end the process with the very code that blocks.
			defer func() {
				if cause := recover(); cause != nil {
					fmt.Fprintln(cmd.ErrOrStderr(), "gatepost: the hook failed:", cause)
				}
			}()
			switch nudge, err := agent.DefaultStore().Handle(cmd.InOrStdin()); {
			case err != nil || nudge == nil:
				return err
			case block:
				fmt.Fprintln(cmd.ErrOrStderr(), nudge.Message())
				return exitCode(report.ExitFail)
			default:
				return nudge.Write(cmd.OutOrStdout())
			}
		},
	}
	cmd.Flags().BoolVar(&block, "block", false, "exit 2 instead of nudging, which before a tool call refuses it")
	return cmd
}
