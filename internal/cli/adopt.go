package cli

import (
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"github.com/gatepost-action/gatepost/internal/app/adopt"
	"github.com/gatepost-action/gatepost/internal/app/workspace"
	"github.com/gatepost-action/gatepost/internal/policy"
	"github.com/gatepost-action/gatepost/internal/source/git"
)

func initCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "init",
		Short: "Propose a workflow and a policy that fit this repository",
		Long: `Print a workflow and a policy fitted to the repository's specs, migrations, manifests,
tests and written rules. A rule that recent commits would often have broken is offered as a warning.
A second, optional workflow re-runs the failed job when someone posts a waiver.`,
		Example: "  gatepost init\n  gatepost init --write",
		Args:    noArgs,
	}
	write := cmd.Flags().Bool("write", false, "create the files; nothing is overwritten")
	cmd.RunE = onHistory(new(adopt.DefaultLast), func(repo *git.Repo, history git.FirstParentLog) error {
		proposal, err := adopt.Propose(repo.WorkTree(), history, replayProgress(cmd.ErrOrStderr()))
		if err != nil {
			return err
		}
		if release != "" {
			proposal.Pin(release)
		}
		if *write {
			return proposal.Write(cmd.OutOrStdout(), repo.Root)
		}
		proposal.Print(cmd.OutOrStdout(), repo.Root)
		return nil
	})
	return cmd
}

func replayCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "replay",
		Short: "Show how often each guardrail and rule would have fired on past commits",
		Long: `Apply the work tree's policy to the last first-parent commits, each against its first parent.
A commit's message stands for the task description. No model is asked, and the exit code is 0
whatever fires.`,
		Example: "  gatepost replay\n  gatepost replay --last 500 --format json",
		Args:    noArgs,
	}
	last := lastFlag(cmd)
	config := cmd.Flags().String("config", "", configUsage)
	output := formatFlag(cmd, formatText, formatJSON)
	cmd.RunE = onHistory(last, func(repo *git.Repo, history git.FirstParentLog) error {
		tree, err := workspace.WithConfig(repo.WorkTree(), *config)
		if err != nil {
			return err
		}
		p, err := policy.Parents{Remote: repo.Parents()}.Load(tree, "")
		if err != nil {
			return err
		}
		warnOfCache(cmd, p)
		summary, err := adopt.Replay(p, history, replayProgress(cmd.ErrOrStderr()))
		if err != nil {
			return err
		}
		return printListing(cmd, output, summary)
	})
	return cmd
}

// onHistory returns a RunE that is handed the current repository and its last commits.
func onHistory(last *int, run func(*git.Repo, git.FirstParentLog) error) func(*cobra.Command, []string) error {
	return func(cmd *cobra.Command, _ []string) error {
		repo, err := git.Open(cmd.Context(), ".")
		if err != nil {
			return err
		}
		defer repo.Close()
		log, err := history(cmd, repo, *last)
		if err != nil {
			return err
		}
		return run(repo, log)
	}
}

func lastFlag(cmd *cobra.Command) *int {
	return cmd.Flags().Int("last", adopt.DefaultLast, "replay this `number` of commits")
}

func history(cmd *cobra.Command, repo *git.Repo, last int) (git.FirstParentLog, error) {
	if last < 1 {
		return git.FirstParentLog{}, usageError(cmd, fmt.Errorf("--last is %d; give it 1 or more", last))
	}
	return repo.FirstParentLog(last)
}

// replayProgress counts commits on one line of a terminal, and wipes it at the end.
func replayProgress(w io.Writer) adopt.Progress {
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
