// Package cli wires the command line to the sources, gates and renderers.
package cli

import (
	"errors"
	"fmt"
	"os"
	"os/signal"
	"runtime/debug"
	"syscall"

	"github.com/spf13/cobra"

	"github.com/gatepost-action/gatepost/internal/action"
	"github.com/gatepost-action/gatepost/internal/render"
	"github.com/gatepost-action/gatepost/internal/report"
)

// Main runs the process's command line and returns its exit code.
func Main() int {
	// Without a soft limit, the heap would double between collections when several of the largest specs are judged.
	if os.Getenv("GOMEMLIMIT") == "" {
		debug.SetMemoryLimit(400 << 20)
	}
	// A run is short and its heap small, so collecting less often saves more time than it costs memory.
	if os.Getenv("GOGC") == "" {
		debug.SetGCPercent(400)
	}
	err := Command().Execute()
	if code, ok := errors.AsType[exitCode](err); ok {
		return int(code)
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, "gatepost:", render.VisibleLines(err.Error()))
		return report.ExitError
	}
	return report.ExitPass
}

// An exitCode is the error of a command that has already printed its outcome. [Main] exits with it and prints nothing.
type exitCode int

func (c exitCode) Error() string { return fmt.Sprintf("exit code %d", int(c)) }

// Command returns the whole command line.
func Command() *cobra.Command {
	root := &cobra.Command{
		Use:   "gatepost",
		Short: "Check the specs and the diff of a change",
		Long: `Gatepost judges a change the same way in CI and on a laptop.

Exit codes: 0 passed (warnings allowed), 2 a gate failed, 1 could not evaluate.`,
		Example:           "  gatepost check\n  gatepost spec check specs/",
		Version:           version(),
		SilenceErrors:     true,
		SilenceUsage:      true,
		PersistentPreRunE: refuseEmptyFlags,
	}
	root.SetFlagErrorFunc(usageError)
	root.AddCommand(
		checkCommand(),
		rulesCommand(),
		group("spec", "Check specs", specCheckCommand(), specAutoFixCommand()),
		guardrailsCommand(),
		group("policy", "Show the effective policy", policyShowCommand()),
		group("plan", "Check a plan before work begins", planCheckCommand()),
		group("wave", "Check each wave of a plan, before and after its work", waveListCommand(), wavePreCommand(), wavePostCommand()),
		group("story", "Prepare, verify and reconcile stories", storyPrepareCommand(), storyVerifyCommand(), storyReconcileCommand()),
		group("agent", "Lint agent definitions, and notice a stuck agent",
			agentLintCommand(), agentAuditCommand(), agentHookCommand(), agentStopCommand(), agentResumeCommand()),
		initCommand(),
		replayCommand(),
		actionCommand(),
	)
	return root
}

func actionCommand() *cobra.Command {
	return &cobra.Command{
		Use:     "action",
		Short:   "Run as a GitHub Action (the container's entry point)",
		Long:    "Judge the event in GITHUB_EVENT_PATH through the REST API, with inputs from INPUT_* variables.",
		Example: "  - uses: gatepost-action/gatepost@main",
		Args:    noArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			// A cancelled job must still report that it was cancelled. Other commands just end on a signal.
			ctx, stop := signal.NotifyContext(cmd.Context(), os.Interrupt, syscall.SIGTERM)
			defer stop()
			return exitCode(action.Run(ctx, os.Getenv, cmd.OutOrStdout()))
		},
	}
}

// release is set by the linker, in scripts/build-release.
var release string

func version() string {
	if release != "" {
		return release
	}
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" && info.Main.Version != "(devel)" {
		return info.Main.Version
	}
	return "devel"
}
