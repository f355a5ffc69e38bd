package publish

import (
	"context"
	"crypto/rand"
	"fmt"
	"net/http"
	"slices"

	rest "github.com/google/go-github/v60/github"

	"github.com/gatepost-action/gatepost/internal/action/runner"
	"github.com/gatepost-action/gatepost/internal/render"
	"github.com/gatepost-action/gatepost/internal/source/github"
)

const annotationsPerRequest = 50

// postCheckRun posts the check run and returns how many annotations it has.
// If only adding those fails, it returns both the run and the error.
func (p publisher) postCheckRun(ctx context.Context) (run *rest.CheckRun, annotated int, err error) {
	annotations, omitted := Annotations(p.Report)
	var footer string
	if omitted > 0 {
		footer = fmt.Sprintf("\n\nOnly the first %d findings are annotated. The job's log also has the other %d.\n", len(annotations), omitted)
	}
	title := render.Cut(render.Headline(p.Report), maxTitleBytes)
	summary := p.markdown(maxBodyBytes-len(footer)) + footer
	output := func(batch []runner.Annotation) *rest.CheckRunOutput {
		o := &rest.CheckRunOutput{Title: &title, Summary: &summary}
		for _, a := range batch {
			o.Annotations = append(o.Annotations, checkRunAnnotation(a))
		}
		return o
	}

	annotated = min(len(annotations), annotationsPerRequest)
	run, err = p.createCheckRun(ctx, output(annotations[:annotated]))
	if github.StatusOf(err) == http.StatusUnprocessableEntity && annotated > 0 {
		// Try without annotations, so that one that GitHub rejects does not lose the whole check run.
		annotated = 0
		run, err = p.createCheckRun(ctx, output(nil))
	}
	if err != nil {
		return nil, 0, github.Explain("create the check run", github.WriteChecks, err)
	}
	for batch := range slices.Chunk(annotations[annotated:], annotationsPerRequest) {
		update := rest.UpdateCheckRunOptions{Name: p.Name, Output: output(batch)}
		if err := p.annotate(ctx, run.GetID(), update, annotated); err != nil {
			return run, annotated, github.Explain("add every annotation to the check run", github.WriteChecks, err)
		}
		annotated += len(batch)
	}
	return run, annotated, nil
}

// createCheckRun creates a run that is complete from the start, so that a
// cancelled job cannot leave one in progress.
func (p publisher) createCheckRun(ctx context.Context, output *rest.CheckRunOutput) (run *rest.CheckRun, err error) {
	externalID := rand.Text() // tells this run from others of its name on the commit
	err = github.WriteOnce(ctx, func() (err error) {
		run, _, err = p.API.Checks.CreateCheckRun(ctx, p.Owner, p.Repo, rest.CreateCheckRunOptions{
			Name:       p.Name,
			HeadSHA:    p.Event.Head,
			ExternalID: &externalID,
			Status:     new("completed"),
			Conclusion: new(string(p.Conclusion)),
			Output:     output,
		})
		if err == nil && run.GetID() == 0 {
			return github.ErrEmptyReply
		}
		return err
	}, func() (_ bool, err error) {
		run, err = p.findCheckRun(ctx, externalID)
		return run != nil, err
	})
	return run, err
}

// findCheckRun returns the commit's run with this external id, or nil.
func (p publisher) findCheckRun(ctx context.Context, externalID string) (*rest.CheckRun, error) {
	runs, err := github.AllPages(func(page rest.ListOptions) ([]*rest.CheckRun, *rest.Response, error) {
		list, reply, err := p.API.Checks.ListCheckRunsForRef(ctx, p.Owner, p.Repo, p.Event.Head,
			&rest.ListCheckRunsOptions{CheckName: &p.Name, Filter: new("all"), ListOptions: page})
		if err != nil {
			return nil, nil, err
		}
		if list == nil || list.Total == nil {
			return nil, nil, github.ErrEmptyReply
		}
		return list.CheckRuns, reply, nil
	})
	for _, run := range runs {
		if run.GetExternalID() == externalID {
			return run, nil
		}
	}
	return nil, err
}

// annotate appends a batch of annotations to a run that has count of them so far.
func (p publisher) annotate(ctx context.Context, id int64, update rest.UpdateCheckRunOptions, count int) error {
	return github.WriteOnce(ctx, func() error {
		_, _, err := p.API.Checks.UpdateCheckRun(ctx, p.Owner, p.Repo, id, update)
		return err
	}, func() (bool, error) {
		run, _, err := p.API.Checks.GetCheckRun(ctx, p.Owner, p.Repo, id)
		if err == nil && (run.GetOutput() == nil || run.Output.AnnotationsCount == nil) {
			err = github.ErrEmptyReply
		}
		return run.GetOutput().GetAnnotationsCount() > count, err
	})
}

func checkRunAnnotation(a runner.Annotation) *rest.CheckRunAnnotation {
	level := "warning"
	if a.Level == runner.Error {
		level = "failure"
	}
	return &rest.CheckRunAnnotation{
		Path: &a.File, StartLine: &a.Line, EndLine: &a.Line,
		AnnotationLevel: &level, Title: &a.Title, Message: &a.Message,
	}
}
