// Package cli wires the command line to the sources, gates and renderers.
package cli

import (
	"cmp"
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
	// Several specs of the largest size at once would otherwise double their
	// memory between collections.
	if os.Getenv("GOMEMLIMIT") == "" {
		debug.SetMemoryLimit(400 << 20)
	}
	err := rootCommand().Execute()
	if code, ok := errors.AsType[exitCode](err); ok {
		return int(code)
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, "gatepost:", render.VisibleLines(err.Error()))
		return report.ExitError
	}
	return report.ExitPass
}

// An exitCode ends a command that has said all it has to say.
type exitCode int

func (c exitCode) Error() string { return fmt.Sprintf("exit code %d", int(c)) }

func rootCommand() *cobra.Command {
	root := &cobra.Command{
		Use:   "gatepost",
		Short: "Check the specs and the diff of a change",
		Long: `Gatepost judges a change the same way in CI and on a laptop.

Exit codes: 0 passed (warnings allowed), 2 a gate failed, 1 could not evaluate.`,
		Example:           "  gatepost check\n  gatepost spec check specs/",
		SilenceErrors:     true,
		SilenceUsage:      true,
		PersistentPreRunE: refuseEmptyRefs,
	}
	root.SetFlagErrorFunc(usageError)
	root.AddCommand(
		checkCommand(),
		group("spec", "Check specs", specCheckCommand(), specAutoFixCommand()),
		group("guardrails", "Explain, lint and test the guardrails", explainCommand(), lintCommand(), testCommand()),
		planCommand(),
		waveCommand(),
		storyCommand(),
		agentCommand(),
		initCommand(),
		replayCommand(),
		actionCommand(),
	)
	return selfDescribing(root)
}

func usageError(cmd *cobra.Command, err error) error {
	return fmt.Errorf("%w; see '%s --help'", err, cmd.CommandPath())
}

// refuseEmptyRefs keeps an unset shell variable from quietly meaning the default.
func refuseEmptyRefs(cmd *cobra.Command, _ []string) error {
	for _, name := range []string{"base", "head", "policy-ref"} {
		if flag := cmd.Flag(name); flag != nil && flag.Changed && flag.Value.String() == "" {
			return fmt.Errorf("--%s is empty; give it a ref, or leave it out", name)
		}
	}
	return nil
}

// group returns a command that only holds others. Left to itself, cobra answers
// a mistyped subcommand with help and exit code 0, which a script takes for a pass.
func group(name, short string, commands ...*cobra.Command) *cobra.Command {
	cmd := &cobra.Command{
		Use:                name + " COMMAND",
		Short:              short,
		Example:            commands[0].Example,
		FParseErrWhitelist: cobra.FParseErrWhitelist{UnknownFlags: true},
		RunE: func(cmd *cobra.Command, args []string) error {
			var names []string
			for _, sub := range cmd.Commands() {
				names = append(names, sub.Name())
			}
			if len(args) == 0 {
				return usageError(cmd, fmt.Errorf("name a command: %s", report.Join(names, "or")))
			}
			return usageError(cmd, fmt.Errorf("unknown command %q; use %s", args[0], report.Join(names, "or")))
		},
	}
	cmd.AddCommand(commands...)
	return cmd
}

// some accepts one or more arguments, and asks for what if there are none.
func some(what string) cobra.PositionalArgs {
	return func(cmd *cobra.Command, args []string) error {
		if len(args) == 0 {
			return usageError(cmd, fmt.Errorf("name %s", what))
		}
		return nil
	}
}

// one accepts a single argument, and asks for what if there is none.
func one(what string) cobra.PositionalArgs {
	return func(cmd *cobra.Command, args []string) error {
		return cmp.Or(some(what)(cmd, args), none(cmd, args[min(1, len(args)):]))
	}
}

// none accepts no arguments.
func none(cmd *cobra.Command, args []string) error {
	if len(args) > 0 {
		return usageError(cmd, fmt.Errorf("unexpected argument %q", args[0]))
	}
	return nil
}

func actionCommand() *cobra.Command {
	return &cobra.Command{
		Use:     "action",
		Short:   "Run as a GitHub Action (the container's entry point)",
		Long:    "Judge the event in GITHUB_EVENT_PATH through the REST API, with inputs from INPUT_* variables.",
		Example: "  - uses: gatepost-action/gatepost@main",
		Args:    none,
		RunE: func(cmd *cobra.Command, _ []string) error {
			// A cancelled job still says so. Other commands just end on a signal.
			ctx, stop := signal.NotifyContext(cmd.Context(), os.Interrupt, syscall.SIGTERM)
			defer stop()
			return exitCode(action.Run(ctx, os.Getenv, cmd.OutOrStdout()))
		},
	}
}
