package action

import (
	"context"
	"errors"
	"slices"

	"github.com/gatepost-action/gatepost/internal/action/runner"
	"github.com/gatepost-action/gatepost/internal/engine"
	"github.com/gatepost-action/gatepost/internal/report"
	"github.com/gatepost-action/gatepost/internal/source/github"
)

// answerComment re-runs the failed job after a waiver. It judges nothing, so a failure, that of the setup included, is
// only a warning: the pull request's own check stays as it was.
func (a *action) answerComment(ctx context.Context, setupErr error) {
	err := setupErr
	if err == nil {
		ctx, cancel := context.WithTimeout(ctx, a.timeout)
		defer cancel()
		err = a.rerunAfterWaiver(ctx)
	}
	if err != nil {
		message := "A waiver takes effect only when Gatepost's job runs again: " + err.Error()
		a.step.Annotate(runner.Annotation{Level: runner.Warning, Message: message})
	}
}

func (a *action) rerunAfterWaiver(ctx context.Context) error {
	comment := a.event.Comment
	if !engine.HasWaiver(comment.Body) {
		a.step.Log("This is no new waiver by a person on an open pull request, so nothing is re-run.\n")
		return nil
	}
	switch allowed, err := a.client.CanWrite(ctx, comment.Login); {
	case err != nil:
		return err
	case !allowed:
		a.step.Log("A waiver needs write access, which " + report.Code(comment.Login) + " lacks, so nothing is re-run.\n")
		return nil
	}
	runs, err := a.failedRuns(ctx)
	if err == nil && len(runs) == 0 {
		a.step.Log(`The latest commit has no failed job or step with "gatepost" in its name, so nothing is re-run.` + "\n")
	}
	for _, run := range runs {
		if failure := a.client.Rerun(ctx, run); failure != nil {
			err = errors.Join(err, failure)
		} else {
			a.step.Log("Started Gatepost's job again: " + run.URL + "\n")
		}
	}
	return err
}

// failedRuns waits for the runs that may have missed the waiver, and returns those in which Gatepost failed.
func (a *action) failedRuns(ctx context.Context) ([]github.Run, error) {
	isUnfinished := func(run github.Run) bool { return run.Unfinished }
	runs, err := a.client.UnpassedRuns(ctx, a.event.Pull)
	if !slices.ContainsFunc(runs, isUnfinished) {
		return runs, err
	}
	for _, run := range runs {
		if run.Unfinished {
			a.step.Log("Waiting for " + run.URL + " to finish.\n")
			err = errors.Join(err, a.client.Await(ctx, run))
		}
	}
	// The head may have moved meanwhile. A run that has begun since will see the waiver.
	runs, failure := a.client.UnpassedRuns(ctx, a.event.Pull)
	return slices.DeleteFunc(runs, isUnfinished), errors.Join(err, failure)
}
