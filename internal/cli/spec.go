package cli

import (
	"cmp"

	"github.com/spf13/cobra"

	"github.com/gatepost-action/gatepost/internal/report"
)

func specCheckCommand() *cobra.Command {
	var root string
	var noStrict bool
	cmd := &cobra.Command{
		Use:     "check PATH...",
		Short:   "Judge whole specs, given as files or folders",
		Example: "  gatepost spec check specs/login.md\n  gatepost spec check specs/ --no-strict",
		Args:    some("a spec or a folder of specs"),
	}
	cmd.Flags().BoolVar(&noStrict, "no-strict", false, "print the same report, but exit 0 when a rule fails")
	cmd.Flags().StringVar(&root, "workspace-root", "", "the `folder` that paths in specs start from (default: the repository's root)")
	output := formatFlag(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		w, err := openWorkspace(cmd.Context(), root)
		if err != nil {
			return err
		}
		defer w.close()
		gate := w.policy.SpecGate()
		paths, err := w.files(args, "specs", gate.Find)
		if err != nil {
			return err
		}
		r := report.New(gate.Files(w.tree, paths))
		switch {
		case !noStrict:
			return output.print(cmd, r)
		case r.Incomplete():
			return cmp.Or[error](output.write(cmd, r), exitCode(report.ExitError))
		default:
			return output.write(cmd, r)
		}
	}
	return cmd
}
