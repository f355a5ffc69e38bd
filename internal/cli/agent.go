package cli

import (
	"github.com/spf13/cobra"
)

func agentCommand() *cobra.Command {
	return group("agent", "Lint agent definitions, and notice a stuck agent", agentLintCommand(), agentAuditCommand(), agentHookCommand(), agentResumeCommand())
}
