package cli

import (
	"fmt"
	"os"
	"path/filepath"
	"runtime/debug"

	"github.com/spf13/cobra"

	"github.com/gatepost-action/gatepost/internal/app/workspace"
	"github.com/gatepost-action/gatepost/internal/change"
	"github.com/gatepost-action/gatepost/internal/gate/agentrun"
)

// auditMemory is a soft limit. Without one, the collector lets the heap grow
// to twice what an audit keeps.
const auditMemory = 80 * change.MiB

func agentAuditCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "audit TRANSCRIPT",
		Short:   "Find where an agent got stuck in a Claude Code transcript",
		Example: "  gatepost agent audit session.jsonl\n  gatepost agent audit - < session.jsonl",
		Args:    one("a transcript, or - for stdin"),
	}
	output := formatFlag(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		name, in := "stdin", cmd.InOrStdin()
		if args[0] != "-" {
			file, err := os.Open(args[0])
			if err != nil {
				return fmt.Errorf("%w; name a .jsonl transcript, or - for stdin", err)
			}
			defer func() { _ = file.Close() }()
			name, in = filepath.ToSlash(args[0]), file
		}
		w, err := workspace.Open(cmd.Context(), "")
		if err != nil {
			return err
		}
		defer w.Close()
		debug.SetMemoryLimit(auditMemory)
		return output.print(cmd, agentrun.Audit(name, in, w.Policy.Levels()))
	}
	return cmd
}
