package cli

import (
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/gatepost-action/gatepost/internal/app/specfix"
	"github.com/gatepost-action/gatepost/internal/app/workspace"
	"github.com/gatepost-action/gatepost/internal/format/data"
	"github.com/gatepost-action/gatepost/internal/gate/spec"
	"github.com/gatepost-action/gatepost/internal/report"
)

func specCheckCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "check PATH...",
		Short:   "Judge whole specs, given as files or folders",
		Example: "  gatepost spec check specs/login.md\n  gatepost spec check specs/ --no-strict",
	}
	cmd.Flags().Bool("no-strict", false, "print the same report, but exit 0 when a rule fails")
	return judgingSpecs(cmd, func(specs *workspace.Specs) (*report.Report, error) { return specs.Judge(), nil })
}

func specAutoFixCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "auto-fix PATH...",
		Short: "Add missing sections to specs and defer their TODO markers",
		Long: `Fix specs and judge them again, until they pass, nothing changes or the rounds are spent.
Without --write, print a diff and exit as --write would.`,
		Example: "  gatepost spec auto-fix specs/login.md\n  gatepost spec auto-fix specs/ --write --fixer ./scripts/fix-spec",
	}
	var o specfix.Options
	flags := cmd.Flags()
	flags.BoolVar(&o.Write, "write", false, "save the fixes, even if faults remain")
	flags.Bool("dry-run", false, "print a diff and change no file (the default)")
	flags.IntVar(&o.Rounds, "max-iter", spec.DefaultRounds, "the most `rounds` of fixing")
	flags.StringVar(&o.Fixer.Command, "fixer", "",
		"a shell `command` that reads a spec on stdin and prints the new one; GATEPOST_REPORT names its JSON report")
	cmd.MarkFlagsMutuallyExclusive("write", "dry-run")
	return judgingSpecs(cmd, func(specs *workspace.Specs) (*report.Report, error) {
		if o.Rounds < 0 {
			return nil, usageError(cmd, errors.New("--max-iter must be 0 or more"))
		}
		o.Diffs, o.Fixer.Stderr = diffWriter(cmd), cmd.ErrOrStderr()
		return specfix.Run(cmd.Context(), specs, o)
	})
}

// judgingSpecs is [judging] for the specs that the arguments name.
func judgingSpecs(cmd *cobra.Command, judge func(*workspace.Specs) (*report.Report, error)) *cobra.Command {
	cmd.Args = atLeastOneArg("a spec or a folder of specs")
	root := cmd.Flags().String("workspace-root", "",
		"the `folder` that paths in specs start from (default: the root of the specs' repository)")
	name := cmd.Flags().String("dialect", "", "judge the specs as the dialect of this `name` (default: the policy's, else detected)")
	completeFlag(cmd, "dialect", spec.DialectName("").Choices())
	return judging(cmd, func(args []string) (*report.Report, error) {
		dialect, err := data.Choose[spec.DialectName](*name)
		if err != nil && *name != "" {
			return nil, fmt.Errorf("--dialect %w", err)
		}
		specs, err := workspace.OpenSpecs(cmd.Context(), *root, dialect, args)
		if err != nil {
			return nil, err
		}
		defer specs.Close()
		return judge(specs)
	})
}
