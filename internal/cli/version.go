package cli

import (
	"runtime/debug"

	"github.com/spf13/cobra"

	"github.com/gatepost-action/gatepost/internal/gate/spec"
)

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

// selfDescribing lets root tell its version, and tell a shell its flags' values.
func selfDescribing(root *cobra.Command) *cobra.Command {
	root.Version = version()
	completeFlags(root)
	return root
}

func completeFlags(cmd *cobra.Command) {
	offer := func(flag string, values []string) {
		// This fails only for a flag that is absent, or that completes already.
		_ = cmd.RegisterFlagCompletionFunc(flag, cobra.FixedCompletions(values, cobra.ShellCompDirectiveNoFileComp))
	}
	if flag := cmd.Flags().Lookup("format"); flag != nil {
		if f, ok := flag.Value.(*format); ok {
			offer("format", f.allowed)
		}
	}
	if cmd.Flags().Lookup("dialect") != nil {
		offer("dialect", spec.DialectNames())
	}
	for _, sub := range cmd.Commands() {
		completeFlags(sub)
	}
}
