package cli

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/gatepost-action/gatepost/internal/app/agent"
	"github.com/gatepost-action/gatepost/internal/app/workspace"
	"github.com/gatepost-action/gatepost/internal/gate/agentrun"
	"github.com/gatepost-action/gatepost/internal/gate/steps"
	"github.com/gatepost-action/gatepost/internal/render"
	"github.com/gatepost-action/gatepost/internal/report"
)

func agentLintCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "lint PATH...",
		Short:   "Judge whole agent definitions, given as files or folders",
		Example: "  gatepost agent lint .claude/agents\n  gatepost agent lint agents/reviewer.md --format json",
		Args:    atLeastOneArg("an agent definition or a folder of them"),
	}
	return judging(cmd, func(args []string) (*report.Report, error) {
		w, err := workspace.Open(cmd.Context(), "", args...)
		if err != nil {
			return nil, err
		}
		defer w.Close()
		warnOfCache(cmd, w.Policy)
		names, err := w.Files(args, "agent with <step> tags", w.Policy.Steps.Find)
		return steps.Lint(w.Read, names, w.Policy.Levels()), err
	})
}

func agentAuditCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "audit TRANSCRIPT",
		Short:   "Find where an agent got stuck in a Claude Code transcript",
		Example: "  gatepost agent audit session.jsonl\n  gatepost agent audit - < session.jsonl",
		Args:    oneArg("a transcript, or - for stdin"),
	}
	maxReads := cmd.Flags().Int("max-reads", agentrun.DefaultMaxReads, "fail when `N` replies in a row only read")
	return judgingWorkspace(cmd, func(w *workspace.Workspace, args []string) (*report.Report, error) {
		if *maxReads < 1 {
			return nil, usageError(cmd, errors.New("--max-reads must be at least 1"))
		}
		return agent.Audit(w, args[0], cmd.InOrStdin(), *maxReads)
	})
}

func agentHookCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "hook",
		Short: "As a Claude Code hook, nudge an agent that only reads",
		Long: `Count an agent's reads from the hook payload on stdin, and nudge it from the fifth in a row.
A fault of the hook's own exits 0 with a line on stderr, so it never blocks the agent.`,
		Example: `  echo '{"session_id": "a", "tool_name": "Read"}' | gatepost agent hook`,
	}
	block := cmd.Flags().Bool("block", false, "exit 2 instead of nudging, which before a tool call refuses it")
	return asHook(cmd, func() error {
		switch nudge, err := agent.DefaultStore().Handle(cmd.InOrStdin()); {
		case err != nil || nudge == nil:
			return hookFault(cmd, err)
		case *block:
			fmt.Fprintln(cmd.ErrOrStderr(), nudge.Message())
			return exitCode(report.ExitFail)
		default:
			return hookFault(cmd, nudge.Write(cmd.OutOrStdout()))
		}
	})
}

func agentStopCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "stop",
		Short: "As a Stop hook, keep an agent at work while its change would be blocked",
		Long: `Judge the work tree that the hook payload on stdin names, under the base's policy. If a finding
blocks, print a reply that tells the agent so, at most three times in a row. The exit code is always 0.`,
		Example: `  echo '{"session_id": "a"}' | gatepost agent stop`,
	}
	base := cmd.Flags().String("base", "", baseUsage)
	return asHook(cmd, func() error {
		hold, err := agent.DefaultStore().Stop(cmd.Context(), cmd.InOrStdin(), *base)
		if hold != nil {
			err = cmp.Or(json.NewEncoder(cmd.OutOrStdout()).Encode(hold), err)
		}
		return hookFault(cmd, err)
	})
}

// asHook makes a command of run for which bad usage or a panic is a [hookFault].
func asHook(cmd *cobra.Command, run func() error) *cobra.Command {
	cmd.SetFlagErrorFunc(func(_ *cobra.Command, err error) error { return hookFault(cmd, usageError(cmd, err)) })
	cmd.RunE = func(_ *cobra.Command, args []string) (err error) {
		defer func() { // a panic would exit 2
			if cause := recover(); cause != nil {
				err = hookFault(cmd, fmt.Errorf("the hook failed: %v", cause))
			}
		}()
		if err := noArgs(cmd, args); err != nil {
			return hookFault(cmd, err)
		}
		return run()
	}
	return cmd
}

// hookFault prints a hook's own fault, if err is one, and has the hook exit 0. Claude Code refuses the agent's call on
// exit code 2, and some other agents do on any code but 0.
func hookFault(cmd *cobra.Command, err error) error {
	if err != nil {
		fmt.Fprintln(cmd.ErrOrStderr(), "gatepost:", render.Visible(err.Error()))
	}
	return exitCode(report.ExitPass)
}

func agentResumeCommand() *cobra.Command {
	return judgingWorkspace(&cobra.Command{
		Use:     "resume PROMPT",
		Short:   "Check a prompt's completed tasks, and say where to go on",
		Example: "  gatepost agent resume continuation.md",
		Args:    oneArg("the file that holds the prompt"),
	}, func(w *workspace.Workspace, args []string) (*report.Report, error) { return agent.Resume(w, args[0]) })
}
