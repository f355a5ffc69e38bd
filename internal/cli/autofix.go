package cli

import (
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/gatepost-action/gatepost/internal/app/workspace"
	"github.com/gatepost-action/gatepost/internal/gate/spec"
	"github.com/gatepost-action/gatepost/internal/report"
)

type autoFixOptions struct {
	write  bool
	rounds int
	fixer  string
	specs  *specOptions
	output *format
}

func specAutoFixCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "auto-fix PATH...",
		Short: "Add missing sections to specs and defer their TODO markers",
		Long: `Fix specs and judge them again, until they pass, nothing changes or the rounds are spent.
Without --write, print a diff and exit as --write would.`,
		Example: "  gatepost spec auto-fix specs/login.md\n  gatepost spec auto-fix specs/ --write --fixer ./scripts/fix-spec",
		Args:    some("a spec or a folder of specs"),
	}
	o := autoFixOptions{specs: specFlags(cmd), output: formatFlag(cmd)}
	flags := cmd.Flags()
	flags.BoolVar(&o.write, "write", false, "save the fixes, even if faults remain")
	flags.Bool("dry-run", false, "print a diff and change no file (the default)")
	flags.IntVar(&o.rounds, "max-iter", spec.DefaultRounds, "the most `rounds` of fixing")
	flags.StringVar(&o.fixer, "fixer", "", "a shell `command` that reads a spec on stdin and prints the new one; GATEPOST_REPORT names its JSON report")
	cmd.MarkFlagsMutuallyExclusive("write", "dry-run")
	cmd.RunE = o.run
	return cmd
}

func (o *autoFixOptions) run(cmd *cobra.Command, args []string) error {
	if o.rounds < 0 {
		return usageError(cmd, errors.New("--max-iter must be 0 or more"))
	}
	fix := spec.Heuristic
	if cmd.Flags().Changed("fixer") {
		if strings.TrimSpace(o.fixer) == "" {
			return errors.New("--fixer is empty; give it a command, or leave it out")
		}
		fix = commandFixer(cmd.Context(), o.fixer, cmd.ErrOrStderr())
	}
	specs, err := o.specs.open(cmd.Context(), args)
	if err != nil {
		return err
	}
	defer specs.Close()
	outcome, err := specs.Fix(fix, o.rounds)
	if err != nil {
		return err
	}
	r := outcome.Report
	if outcome.Rounds > 0 {
		note, err := o.deliver(cmd, specs, outcome.Drafts)
		if err != nil {
			return err
		}
		r.Notes = append(r.Notes, note)
	}
	if r.Verdict == report.Fail {
		why := "the fixer has nothing more to change"
		if outcome.Rounds == o.rounds {
			why = report.Code("--max-iter") + " is spent"
		}
		r.Notes = append(r.Notes, fmt.Sprintf("Refusing to advance after %s of fixing: %s.", report.Plural(outcome.Rounds, "round"), why))
	}
	return o.output.print(cmd, r)
}

// deliver saves or shows the fixes, and returns a note that says which.
func (o *autoFixOptions) deliver(cmd *cobra.Command, specs *workspace.Specs, fixed []spec.Draft) (string, error) {
	if o.write {
		saved, err := specs.Save(fixed)
		return fmt.Sprintf("Saved the fixes to %s.", report.Plural(len(saved), "spec")), err
	}
	out := cmd.OutOrStdout()
	if o.output.name != formatText {
		out = cmd.ErrOrStderr() // stdout must parse
	}
	for i, d := range fixed {
		if err := showDiff(out, d.Path, specs.Drafts[i].Data, d.Data); err != nil {
			return "", err
		}
	}
	return "This is a dry run: the report is on the fixed text, which " + report.Code("--write") + " saves.", nil
}
