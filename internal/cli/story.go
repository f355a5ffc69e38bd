package cli

import (
	"fmt"

	"github.com/spf13/cobra"

	"github.com/gatepost-action/gatepost/internal/app/story"
	"github.com/gatepost-action/gatepost/internal/app/workspace"
	"github.com/gatepost-action/gatepost/internal/format/bmad"
	"github.com/gatepost-action/gatepost/internal/report"
)

var storyKeys = atLeastOneArg("a story's key, such as 19-4")

func batch(cmd *cobra.Command, w *workspace.Workspace, keys []string) story.Batch {
	return story.Batch{Workspace: w, Keys: keys, Progress: cmd.ErrOrStderr()}
}

func storyPrepareCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "prepare KEY...",
		Short:   "Create a missing story and a missing Gap Analysis",
		Example: "  gatepost story prepare 19-4 19-5\n  gatepost story prepare 20-1 --create './scripts/draft-story \"$1\"'",
		Args:    storyKeys,
	}
	create := cmd.Flags().String("create", "",
		"a shell `command` that prints a missing story or creates its file; the key is $1 and GATEPOST_STORY_KEY")
	cmd.RunE = onWorkspace(func(w *workspace.Workspace, keys []string) error {
		return exitCode(batch(cmd, w, keys).Prepare(cmd.Context(), workspace.Shell{Command: *create, Stderr: cmd.ErrOrStderr()}).ExitCode())
	})
	return cmd
}

func storyVerifyCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "verify KEY...",
		Short:   "Check what the agents of a story claim against what changed",
		Example: "  gatepost story verify 19-4 --after builder --base main\n  gatepost story verify 19-4 19-5",
		Args:    storyKeys,
	}
	flags := cmd.Flags()
	after := flags.String("after", "", "the `agent` that has just finished: builder, inspector, reviewer or fixer (default: the whole story)")
	base := flags.String("base", "", "the `ref` that the work started from (default: the remote's default branch, else main or master)")
	return judgingWorkspace(cmd, func(w *workspace.Workspace, keys []string) (*report.Report, error) {
		var role bmad.Role
		if err := role.UnmarshalText([]byte(*after)); err != nil && flags.Changed("after") {
			return nil, usageError(cmd, fmt.Errorf("--after: %w", err))
		}
		return batch(cmd, w, keys).Verify(*base, role)
	})
}

func storyReconcileCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "reconcile KEY...",
		Short: "Tick the tasks that artifacts give evidence for, and fill the Dev Agent Record",
		Long: `Bring stories up to date with their completion artifacts.
Without --write, print a diff and exit as --write would.`,
		Example: "  gatepost story reconcile 19-4\n  gatepost story reconcile 19-4 19-5 --write",
		Args:    storyKeys,
	}
	write := cmd.Flags().Bool("write", false, "save the stories")
	return judgingWorkspace(cmd, func(w *workspace.Workspace, keys []string) (*report.Report, error) {
		return batch(cmd, w, keys).Reconcile(*write, diffWriter(cmd)), nil
	})
}
