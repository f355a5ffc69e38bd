package cli

import (
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"github.com/gatepost-action/gatepost/internal/app/adopt"
	"github.com/gatepost-action/gatepost/internal/policy"
	"github.com/gatepost-action/gatepost/internal/render"
	"github.com/gatepost-action/gatepost/internal/source/git"
)

func replayCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "replay",
		Short: "Show how often each guardrail would have fired on past commits",
		Long: `Apply the work tree's guardrails to the last first-parent commits, each against its
first parent. A commit's message stands for the task description. No model is asked,
and the exit code is 0 whatever fires.`,
		Example: "  gatepost replay\n  gatepost replay --last 500 --format json",
		Args:    none,
	}
	last := cmd.Flags().Int("last", adopt.DefaultLast, "replay this `number` of commits")
	output := formatFlagOf(cmd, formatText, formatJSON)
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		if *last < 1 {
			return usageError(cmd, fmt.Errorf("--last is %d; give it 1 or more", *last))
		}
		summary, err := replayLast(cmd, *last)
		if err != nil {
			return err
		}
		if output.name == formatText {
			_, err = io.WriteString(cmd.OutOrStdout(), summary.Text())
			return err
		}
		return render.JSON(cmd.OutOrStdout(), summary)
	}
	return cmd
}

func replayLast(cmd *cobra.Command, last int) (*adopt.Summary, error) {
	repo, err := git.Open(cmd.Context(), ".")
	if err != nil {
		return nil, err
	}
	defer repo.Close()
	p, err := policy.Load(repo.WorkTree(), "")
	if err != nil {
		return nil, err
	}
	history, err := repo.FirstParentLog(last)
	if err != nil {
		return nil, err
	}
	return adopt.Replay(p.GuardrailGate(nil), history, replayProgress(cmd.ErrOrStderr()))
}

// replayProgress counts commits on one line of a terminal, and wipes it at the end.
func replayProgress(w io.Writer) func(done, total int) {
	if !isTerminal(w) {
		w = io.Discard
	}
	return func(done, total int) {
		line := fmt.Sprintf("Replaying commit %d of %d", done, total)
		if done == total {
			line = fmt.Sprintf("%*s", len(line), "")
		}
		fmt.Fprint(w, line+"\r")
	}
}
