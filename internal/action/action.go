// Package action is the GitHub Action: it wires the runner's inputs to the API,
// the gates and the outputs.
package action

import (
	"context"
	"errors"
	"io"
	"sync/atomic"
	"time"

	"github.com/gatepost-action/gatepost/internal/action/publish"
	"github.com/gatepost-action/gatepost/internal/action/runner"
	"github.com/gatepost-action/gatepost/internal/report"
	"github.com/gatepost-action/gatepost/internal/source/github"
)

// These limits are variables so that tests can raise them, and so pass on a slow machine.
var (
	headCheckTimeout = 2 * time.Second
	// minPublishTime lets a run that ran out of time still say so.
	minPublishTime = 10 * time.Second
)

type action struct {
	inputs
	step          *runner.Step
	job           runner.Job
	event         github.Event
	started       time.Time
	client        *github.Client // nil when there is nowhere to publish, or no way to
	awaitedParent atomic.Pointer[string]
}

// Run judges the event that the environment describes, presents the report and
// returns the job's exit code.
func Run(ctx context.Context, getenv func(string) string, stdout io.Writer) int {
	a := &action{step: runner.New(getenv, stdout), started: time.Now()}
	var r *report.Report
	err := a.prepare(getenv("GITHUB_SHA"))
	if a.event.Kind == github.CommentEvent {
		a.answerComment(ctx, err)
		return report.ExitPass
	}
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
	a.step.Mask(a.policyToken)
	a.step.Mask(a.model.Key)
	a.job = a.step.Job()

	name, payload, err := a.step.Event()
	if err == nil {
		a.event, err = github.ParseEvent(name, payload, commit)
	}
	if err == nil && a.token != "" && a.event.Kind != github.DeleteEvent {
		a.client, err = github.NewClient(a.job.APIURL, a.job.Repository, a.token)
	}
	if a.client != nil && a.policyToken != "" {
		a.client.UsePolicyToken(a.policyToken)
	}
	return errors.Join(err, inputErr)
}
