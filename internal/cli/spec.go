package cli

import (
	"cmp"
	"context"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/gatepost-action/gatepost/internal/app/workspace"
	"github.com/gatepost-action/gatepost/internal/gate/spec"
	"github.com/gatepost-action/gatepost/internal/report"
)

// specOptions are the flags that the spec commands share.
type specOptions struct{ root, dialect string }

func specFlags(cmd *cobra.Command) *specOptions {
	var o specOptions
	cmd.Flags().StringVar(&o.root, "workspace-root", "", "the `folder` that paths in specs start from (default: the root of the specs' repository)")
	cmd.Flags().StringVar(&o.dialect, "dialect", "", "judge the specs as the dialect of this `name` (default: the policy's, else detected)")
	return &o
}

// open returns the specs that args name. The caller closes them.
func (o *specOptions) open(ctx context.Context, args []string) (*workspace.Specs, error) {
	var dialect spec.DialectName
	if o.dialect != "" {
		if err := dialect.UnmarshalText([]byte(o.dialect)); err != nil {
			return nil, fmt.Errorf("--dialect: %w", err)
		}
	}
	return workspace.OpenSpecs(ctx, o.root, dialect, args)
}

func specCheckCommand() *cobra.Command {
	var noStrict bool
	cmd := &cobra.Command{
		Use:     "check PATH...",
		Short:   "Judge whole specs, given as files or folders",
		Example: "  gatepost spec check specs/login.md\n  gatepost spec check specs/ --no-strict",
		Args:    some("a spec or a folder of specs"),
	}
	cmd.Flags().BoolVar(&noStrict, "no-strict", false, "print the same report, but exit 0 when a rule fails")
	options, output := specFlags(cmd), formatFlag(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		specs, err := options.open(cmd.Context(), args)
		if err != nil {
			return err
		}
		defer specs.Close()
		switch r := specs.Judge(); {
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
