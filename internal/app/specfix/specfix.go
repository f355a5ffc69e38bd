// Package specfix is `gatepost spec auto-fix`.
package specfix

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"os"

	"github.com/gatepost-action/gatepost/internal/app/workspace"
	"github.com/gatepost-action/gatepost/internal/gate/spec"
	"github.com/gatepost-action/gatepost/internal/render"
	"github.com/gatepost-action/gatepost/internal/report"
)

// Options say how to fix, and where the fixes go.
type Options struct {
	Rounds int
	Fixer  workspace.Shell // without a command, the built-in fixer is used
	Write  bool
	Diffs  io.Writer // gets the fixes if they are not written
}

// Run fixes specs, and returns the report on the fixed text.
func Run(ctx context.Context, specs *workspace.Specs, o Options) (*report.Report, error) {
	fix := spec.Heuristic
	if o.Fixer.Command != "" {
		fix = commandFixer(ctx, o.Fixer)
	}
	outcome, err := specs.Fix(fix, o.Rounds)
	if err != nil {
		return nil, err
	}
	r := outcome.Report
	if outcome.Rounds > 0 {
		note, err := o.saveOrShow(specs, outcome.Drafts)
		if err != nil {
			return nil, err
		}
		r.Notes = append(r.Notes, note)
	}
	if r.Verdict == report.Fail {
		why := "the fixer has nothing more to change"
		if outcome.Rounds == o.Rounds {
			why = "`--max-iter` is spent"
		}
		r.Notes = append(r.Notes, fmt.Sprintf("Refusing to advance after %s of fixing: %s.", report.Plural(outcome.Rounds, "round"), why))
	}
	return r, nil
}

// saveOrShow saves or shows the fixes, and returns a note that says which.
func (o Options) saveOrShow(specs *workspace.Specs, fixed []spec.Draft) (string, error) {
	if o.Write {
		saved, err := specs.Save(fixed)
		return fmt.Sprintf("Saved the fixes to %s.", report.Plural(saved, "spec")), err
	}
	for i, d := range fixed {
		if err := workspace.ShowDiff(o.Diffs, d.Path, specs.Drafts[i].Data, d.Data); err != nil {
			return "", err
		}
	}
	return "This is a dry run: the report is on the fixed text, which `--write` saves.", nil
}

// commandFixer hands the user's command the spec on stdin, and the report as a file.
func commandFixer(ctx context.Context, fixer workspace.Shell) spec.Fixer {
	return spec.TextFixer(func(text string, r *report.Report) (string, error) {
		file, err := os.CreateTemp("", "gatepost-report-*.json")
		if err != nil {
			return "", err
		}
		defer os.Remove(file.Name())
		if err := cmp.Or(render.JSON(file, r), file.Close()); err != nil {
			return "", err
		}
		if text, err = fixer.Run(ctx, text, []string{"GATEPOST_REPORT=" + file.Name()}); err != nil {
			return "", fmt.Errorf("the fixer %q failed (%w); no file was changed", fixer.Command, err)
		}
		return text, nil
	})
}
