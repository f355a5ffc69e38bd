package cli

import (
	"cmp"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/gatepost-action/gatepost/internal/change"
	"github.com/gatepost-action/gatepost/internal/format/text"
	"github.com/gatepost-action/gatepost/internal/gate/agentrun"
	"github.com/gatepost-action/gatepost/internal/report"
	"github.com/gatepost-action/gatepost/internal/source/disk"
	"github.com/gatepost-action/gatepost/internal/source/git"
)

func agentResumeCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "resume PROMPT",
		Short:   "Check a prompt's completed tasks, and say where to go on",
		Example: "  gatepost agent resume continuation.md",
		Args:    one("the file that holds the prompt"),
	}
	output := formatFlag(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		data, err := disk.ReadFile(args[0], args[0], 2*change.MiB)
		if err != nil {
			return fmt.Errorf("%w; name the file that holds the prompt", err)
		}
		tasks, err := agentrun.ParseCompleted(args[0], text.Decode(data))
		if err != nil {
			return err
		}
		repo, err := git.Open(cmd.Context(), ".")
		if err != nil {
			return err
		}
		defer repo.Close()
		findings, next, err := agentrun.CheckCompleted(args[0], tasks, repo.Absence)
		if err != nil {
			return err
		}
		rule := agentrun.CommitsExist
		r := report.New([]report.Result{report.Result{Gate: report.StepsGate, Rule: rule.ID, Subject: args[0], Severity: rule.Severity}.With(findings, nil)})
		if r.Verdict != report.Pass {
			return output.print(cmd, r)
		}
		r.ResumeAt = next
		if output.name != formatText {
			return output.write(cmd, r)
		}
		err = output.write(cmd, r)
		_, printErr := fmt.Fprintln(cmd.OutOrStdout(), "Resume at task", next)
		return cmp.Or(err, printErr)
	}
	return cmd
}
