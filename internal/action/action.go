// Package action is the GitHub Action: it wires the runner's inputs to the API,
// the gates and the outputs.
package action

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"time"

	"github.com/gatepost-action/gatepost/internal/action/publish"
	"github.com/gatepost-action/gatepost/internal/action/runner"
	"github.com/gatepost-action/gatepost/internal/catalog"
	"github.com/gatepost-action/gatepost/internal/engine"
	"github.com/gatepost-action/gatepost/internal/report"
	"github.com/gatepost-action/gatepost/internal/source/github"
	"github.com/gatepost-action/gatepost/internal/source/llm"
)

// These limits are variables so that tests can raise them, and so pass on a slow machine.
var (
	headCheckTimeout = 2 * time.Second
	// minPublishTime lets a run that ran out of time still say so.
	minPublishTime = 10 * time.Second
)

type action struct {
	inputs
	step    *runner.Step
	job     runner.Job
	event   github.Event
	started time.Time
	client  *github.Client // nil when there is nowhere to publish, or no way to
}

// Run judges the event that the environment describes, presents the report and
// returns the job's exit code.
func Run(ctx context.Context, getenv func(string) string, stdout io.Writer) int {
	a := &action{step: runner.New(getenv, stdout), started: time.Now()}
	var r *report.Report
	err := a.prepare(getenv("GITHUB_SHA"))
	if err == nil {
		r, err = a.evaluateInTime(ctx)
	}
	if err != nil {
		r = failure(err)
	}
	if a.event.Kind != github.PullEvent || errors.Is(err, github.ErrSuperseded) || err != nil && a.headHasMoved(ctx) {
		a.comment = publish.Never // there is no pull request to comment on, or a newer commit owns the comment
	}
	return a.present(ctx, r)
}

// headHasMoved checks for a newer head, for a run that failed before it made that check itself.
func (a *action) headHasMoved(ctx context.Context) bool {
	ctx, cancel := context.WithTimeout(ctx, headCheckTimeout)
	defer cancel()
	return a.client != nil && a.client.Superseded(ctx, a.event, a.event.Head) != nil
}

// prepare reads the inputs and the event, and makes the client. It goes on after a bad input so that the failure can
// be published: otherwise an earlier pass would stay visible.
func (a *action) prepare(commit string) error {
	var inputErr error
	a.inputs, inputErr = readInputs(a.step.Input)
	a.step.Mask(a.token)
	a.step.Mask(a.model.Key)
	a.job = a.step.Job()

	name, payload, err := a.step.Event()
	if err == nil {
		a.event, err = github.ParseEvent(name, payload, commit)
	}
	if err == nil && a.token != "" && a.event.Kind != github.DeleteEvent {
		a.client, err = github.NewClient(a.job.APIURL, a.job.Repository, a.token)
	}
	return errors.Join(err, inputErr)
}

// evaluateInTime enforces the timeout even on a rule that is busy computing.
func (a *action) evaluateInTime(ctx context.Context) (*report.Report, error) {
	late := fmt.Errorf("the run took longer than %s; re-run the job, or raise the `timeout` input", a.timeout)
	ctx, cancel := context.WithTimeoutCause(ctx, a.timeout, late)
	defer cancel()

	var r *report.Report
	done := make(chan error, 1)
	go func() {
		var err error
		r, err = a.evaluate(ctx)
		done <- err
	}()
	select {
	case err := <-done:
		return r, err
	case <-ctx.Done():
		return nil, context.Cause(ctx)
	}
}

func (a *action) evaluate(ctx context.Context) (*report.Report, error) {
	if a.event.Kind == github.DeleteEvent {
		return report.New(nil, report.Code(a.event.Ref)+" was deleted, which leaves nothing to judge and nowhere to post."), nil
	}
	model, err := llm.New(ctx, a.model)
	if err != nil {
		return nil, err
	}
	c, err := a.client.Load(ctx, a.event, os.DirFS(a.job.Workspace))
	if err != nil {
		return nil, err
	}
	options := engine.Options{Model: model, WarningsBlock: a.failOn == failOnWarning, Glance: true}
	r, err := engine.Check(c, c.Base, a.config, options)
	if err != nil {
		r = failure(err)
		r.Notes = c.Notes
	}
	return r, a.client.Superseded(ctx, a.event, c.Head)
}

// failure is the report of a run that could evaluate nothing.
func failure(err error) *report.Report {
	return report.New(catalog.Evaluation.Report(nil, "", nil, err))
}
