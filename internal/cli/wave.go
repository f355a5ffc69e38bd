package cli

import (
	"cmp"
	"errors"

	"github.com/spf13/cobra"

	"github.com/gatepost-action/gatepost/internal/app/wave"
	"github.com/gatepost-action/gatepost/internal/app/workspace"
	"github.com/gatepost-action/gatepost/internal/engine"
	"github.com/gatepost-action/gatepost/internal/format/plan"
	"github.com/gatepost-action/gatepost/internal/report"
	"github.com/gatepost-action/gatepost/internal/source/llm"
)

func planCheckCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "check PLAN",
		Short:   "Validate a plan and apply plan.guardrails to it",
		Long:    "Judge a plan's text and the files that its tasks declare, by the policy of the current repository.",
		Example: "  gatepost plan check docs/plans/checkout.md",
		Args:    oneArg("a plan"),
	}
	return judgingWorkspace(cmd, func(w *workspace.Workspace, args []string) (*report.Report, error) {
		p, planErr := wave.ReadPlan(w, args[0])
		model, modelErr := llm.FromEnv(cmd.Context())
		if err := cmp.Or(planErr, modelErr); err != nil {
			return nil, err
		}
		return wave.CheckPlan(w, p, engine.Options{Model: model})
	})
}

func waveListCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "list --plan PLAN",
		Short:   "Show the waves that a plan's tasks fall into",
		Example: "  gatepost wave list --plan plan.md",
		Args:    requireFlags("plan"),
	}
	path := cmd.Flags().String("plan", "", "the plan's `file`")
	output := formatFlag(cmd, formatText, formatJSON)
	cmd.RunE = onWorkspace(func(w *workspace.Workspace, _ []string) error {
		p, err := wave.ReadPlan(w, *path)
		if err != nil {
			return err
		}
		return printListing(cmd, output, wave.NewList(p))
	})
	return cmd
}

func wavePreCommand() *cobra.Command {
	return judgingWave(&cobra.Command{
		Use:     "pre --plan PLAN --wave N",
		Short:   "Apply the blocking guardrails to what a wave's tasks declare",
		Example: "  gatepost wave pre --plan plan.md --wave 2 --auto",
		Args:    requireFlags("plan", "wave"),
	}, wave.Pre)
}

func wavePostCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "post --base REF [--plan PLAN --wave N]",
		Short: "Apply all guardrails and the integrity gate to what a wave changed",
		Example: `  gatepost wave post --base main --plan plan.md --wave 2
  gatepost wave post --base main --override 'frozen-vendor=agreed with the owners'`,
		Args: func(cmd *cobra.Command, args []string) error {
			if cmd.Flags().Changed("plan") || cmd.Flags().Changed("wave") {
				return requireFlags("base", "plan", "wave")(cmd, args)
			}
			return requireFlags("base")(cmd, args)
		},
	}
	base := cmd.Flags().String("base", "", "the `ref` that the work started from")
	return judgingWave(cmd, func(w *workspace.Workspace, stage *plan.Stage, o engine.Options) (*report.Report, error) {
		return wave.Post(w, *base, stage, o)
	})
}

// judgingWave is [judging] with the flags of "wave pre" and "wave post". The stage is nil without --plan.
func judgingWave(cmd *cobra.Command, judge func(*workspace.Workspace, *plan.Stage, engine.Options) (*report.Report, error)) *cobra.Command {
	flags := cmd.Flags()
	path := flags.String("plan", "", "the plan's `file`")
	number := flags.Int("wave", 0, "the wave's `number`, from 1")
	auto := flags.Bool("auto", false, "run unattended: errors always block, and --override is refused")
	overrides := flags.StringArray("override", nil, "waive one guardrail or rule, as `ID=REASON`; may be repeated")
	return judgingWorkspace(cmd, func(w *workspace.Workspace, _ []string) (*report.Report, error) {
		reasons, err := wave.ParseOverrides(w.Policy, *overrides)
		if *auto && len(*overrides) > 0 {
			err = errors.New("--override is refused with --auto, where errors always block; fix the fault, or run without --auto")
		}
		if err != nil {
			return nil, usageError(cmd, err)
		}
		var stage *plan.Stage
		if *path != "" {
			if stage, err = wave.ReadWave(w, *path, *number); err != nil {
				return nil, err
			}
		}
		model, err := llm.FromEnv(cmd.Context())
		if err != nil {
			return nil, err
		}
		return judge(w, stage, engine.Options{Model: model, Overrides: reasons})
	})
}
