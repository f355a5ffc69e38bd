package action

import (
	"context"
	"errors"

	"github.com/gatepost-action/gatepost/internal/action/runner"
	"github.com/gatepost-action/gatepost/internal/engine"
	"github.com/gatepost-action/gatepost/internal/report"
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
	runs, err := a.client.UnpassedRuns(ctx, a.event.Pull)
	if err == nil && len(runs) == 0 {
		a.step.Log(`The latest commit has no failed job or step with "gatepost" in its name, so nothing is re-run.` + "\n")
	}
	for _, run := range runs {
		if run.Unfinished {
			err = errors.Join(err, errors.New(run.URL+" has not finished; if it fails, re-run it or post the waiver again"))
		} else if failure := a.client.Rerun(ctx, run); failure != nil {
			err = errors.Join(err, failure)
		} else {
			a.step.Log("Started Gatepost's job again: " + run.URL + "\n")
		}
	}
	return err
}
