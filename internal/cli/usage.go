package cli

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/gatepost-action/gatepost/internal/report"
)

func usageError(cmd *cobra.Command, err error) error {
	return fmt.Errorf("%w; see '%s --help'", err, cmd.CommandPath())
}

// refuseEmptyFlags keeps an unset shell variable from quietly meaning the default.
func refuseEmptyFlags(cmd *cobra.Command, _ []string) error {
	for _, name := range []string{"base", "head", "policy-ref", "fixer", "create"} {
		if flag := cmd.Flag(name); flag != nil && flag.Changed && strings.TrimSpace(flag.Value.String()) == "" {
			return fmt.Errorf("--%s is empty; give it a value, or leave it out", name)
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

// atLeastOneArg accepts one or more arguments, and asks for what if there are none.
func atLeastOneArg(what string) cobra.PositionalArgs {
	return func(cmd *cobra.Command, args []string) error {
		if len(args) == 0 {
			return usageError(cmd, fmt.Errorf("name %s", what))
		}
		return nil
	}
}

// oneArg accepts a single argument, and asks for what if there is none.
func oneArg(what string) cobra.PositionalArgs {
	return func(cmd *cobra.Command, args []string) error {
		return cmp.Or(atLeastOneArg(what)(cmd, args), atMostOneArg(cmd, args))
	}
}

func atMostOneArg(cmd *cobra.Command, args []string) error {
	return noArgs(cmd, args[min(1, len(args)):])
}

// noArgs accepts no arguments.
func noArgs(cmd *cobra.Command, args []string) error {
	if len(args) > 0 {
		return usageError(cmd, fmt.Errorf("unexpected argument %q", args[0]))
	}
	return nil
}

// requireFlags accepts no arguments, and asks for the first of the flags that is missing or empty.
func requireFlags(flags ...string) cobra.PositionalArgs {
	return func(cmd *cobra.Command, args []string) error {
		for _, name := range flags {
			if flag := cmd.Flag(name); !flag.Changed || flag.Value.String() == "" {
				return usageError(cmd, fmt.Errorf("give --%s a value", name))
			}
		}
		return noArgs(cmd, args)
	}
}

// completeFlag tells shells the values of a flag.
func completeFlag(cmd *cobra.Command, flag string, values []string) {
	// This fails only for a flag that is absent, or that completes already.
	_ = cmd.RegisterFlagCompletionFunc(flag, cobra.FixedCompletions(values, cobra.ShellCompDirectiveNoFileComp))
}
