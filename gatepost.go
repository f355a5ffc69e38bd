// Package gatepost lets an orchestrator ask whether a spec is ready before it
// dispatches an agent to build it. It judges as "gatepost spec check" does, under
// the policy and with the history of the spec's repository.
package gatepost

import (
	"context"
	"errors"
	"fmt"
	"os"

	"github.com/gatepost-action/gatepost/internal/app/workspace"
	"github.com/gatepost-action/gatepost/internal/gate/spec"
	"github.com/gatepost-action/gatepost/internal/report"
)

// Options adjust an evaluation. The zero value is ready to use.
type Options struct {
	// Root is the folder that paths in the spec start from. It defaults to the
	// root of the spec's repository, else of the current one, else the current folder.
	Root string
	// Rules run after the built-in rules and the policy's.
	Rules []Rule
	// MaxIterations bounds the calls of a [Fixer]. Zero means 3.
	MaxIterations int
}

// A Fixer returns the whole new text of a spec that failed. The text is UTF-8
// with "\n" line endings, whatever the file's are.
type Fixer func(ctx context.Context, text string, r *Report) (string, error)

// Evaluate returns the report on the spec at path. A spec that fails is no
// error: see [Report.Passed].
func Evaluate(ctx context.Context, path string, opts Options) (*Report, error) {
	specs, err := open(ctx, path, opts)
	if err != nil {
		return nil, err
	}
	defer specs.Close()
	r := specs.Judge()
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	return newReport(r), nil
}

// RefuseToAdvance returns the report on the spec at path if it passes, and an
// [*UnresolvedError] if it does not. Before refusing it calls fix, unless that is
// nil, until the spec passes, stops changing or the iterations are spent.
//
// The fixes are saved, in the file's encoding and line endings, even if faults
// remain. If fix returns an error or no text, nothing is saved.
func RefuseToAdvance(ctx context.Context, path string, fix Fixer, opts Options) (*Report, error) {
	rounds := opts.MaxIterations
	switch {
	case rounds < 0:
		return nil, errors.New("MaxIterations must be 0 or more")
	case fix == nil:
		rounds = 0
	case rounds == 0:
		rounds = spec.DefaultRounds
	}
	specs, err := open(ctx, path, opts)
	if err != nil {
		return nil, err
	}
	defer specs.Close()
	outcome, err := specs.Fix(spec.TextFixer(func(text string, r *report.Report) (string, error) {
		if err := ctx.Err(); err != nil {
			return "", err
		}
		return fix(ctx, text, newReport(r))
	}), rounds)
	if err != nil {
		return nil, err
	}
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	if _, err := specs.Save(outcome.Drafts); err != nil {
		return nil, err
	}
	r := newReport(outcome.Report)
	if !r.Passed {
		return nil, &UnresolvedError{Path: path, Iterations: outcome.Rounds, Report: r}
	}
	return r, nil
}

func open(ctx context.Context, path string, opts Options) (*workspace.Specs, error) {
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	// In a change a link to nowhere only warns; here nobody could build from it.
	info, err := os.Stat(path)
	if err != nil {
		return nil, err
	}
	if info.IsDir() {
		return nil, fmt.Errorf("%s is a folder; name one spec", path)
	}
	specs, err := workspace.OpenSpecs(ctx, opts.Root, "", []string{path})
	if err != nil {
		return nil, err
	}
	if d := specs.Drafts[0]; d.Data == nil {
		_, err = specs.Read(d.Path, spec.MaxSize)
	}
	if err == nil {
		err = addRules(&specs.Checker, opts.Rules)
	}
	if err != nil {
		specs.Close()
		return nil, err
	}
	return specs, nil
}
