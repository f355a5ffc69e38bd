package publish

import (
	"context"
	"crypto/rand"
	"fmt"
	"net/http"
	"slices"

	rest "github.com/google/go-github/v60/github"

	"github.com/gatepost-action/gatepost/internal/render"
	"github.com/gatepost-action/gatepost/internal/report"
	"github.com/gatepost-action/gatepost/internal/source/github"
)

const annotationsPerRequest = 50

// postCheckRun posts the check run and returns how many annotations it has.
// Where only those fail, it returns both the run and the error.
func (c client) postCheckRun(ctx context.Context, p Publication) (run *rest.CheckRun, annotated int, err error) {
	annotations, omitted := Annotations(p.Report)
	var footer string
	if omitted > 0 {
		footer = fmt.Sprintf("\n\nOnly the first %d findings are annotated. The job's log also has the other %d.\n", len(annotations), omitted)
	}
	title := render.Cut(render.Headline(p.Report), maxTitleBytes)
	summary := p.markdown(maxBodyBytes-len(footer)) + footer
	output := func(batch []Annotation) *rest.CheckRunOutput {
		o := &rest.CheckRunOutput{Title: &title, Summary: &summary}
		for _, a := range batch {
			o.Annotations = append(o.Annotations, a.forCheckRun())
		}
		return o
	}

	annotated = min(len(annotations), annotationsPerRequest)
	run, err = c.createCheckRun(ctx, p, output(annotations[:annotated]))
	if github.StatusOf(err) == http.StatusUnprocessableEntity && annotated > 0 {
		// One annotation that GitHub dislikes must not cost the whole check run.
		annotated = 0
		run, err = c.createCheckRun(ctx, p, output(nil))
	}
	if err != nil {
		return nil, 0, github.Explain("create the check run", github.WriteChecks, err)
	}
	for batch := range slices.Chunk(annotations[annotated:], annotationsPerRequest) {
		update := rest.UpdateCheckRunOptions{Name: p.Name, Output: output(batch)}
		if err := c.annotate(ctx, run.GetID(), update, annotated); err != nil {
			return run, annotated, github.Explain("add every annotation to the check run", github.WriteChecks, err)
		}
		annotated += len(batch)
	}
	return run, annotated, nil
}

// createCheckRun creates a run that is complete from the start, so that a
// cancelled job cannot strand one in progress.
func (c client) createCheckRun(ctx context.Context, p Publication, output *rest.CheckRunOutput) (run *rest.CheckRun, err error) {
	externalID := rand.Text() // tells this run from others of its name on the commit
	err = github.WriteOnce(ctx, func() (err error) {
		run, _, err = c.API.Checks.CreateCheckRun(ctx, c.Owner, c.Repo, rest.CreateCheckRunOptions{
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
		run, err = c.findCheckRun(ctx, p, externalID)
		return run != nil, err
	})
	return run, err
}

// findCheckRun returns the commit's run with this external id, or nil.
func (c client) findCheckRun(ctx context.Context, p Publication, externalID string) (*rest.CheckRun, error) {
	runs, err := github.AllPages(func(page rest.ListOptions) ([]*rest.CheckRun, *rest.Response, error) {
		list, reply, err := c.API.Checks.ListCheckRunsForRef(ctx, c.Owner, c.Repo, p.Event.Head,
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

// annotate appends a batch to a run that has had annotations so far.
func (c client) annotate(ctx context.Context, id int64, update rest.UpdateCheckRunOptions, had int) error {
	return github.WriteOnce(ctx, func() error {
		_, _, err := c.API.Checks.UpdateCheckRun(ctx, c.Owner, c.Repo, id, update)
		return err
	}, func() (bool, error) {
		run, _, err := c.API.Checks.GetCheckRun(ctx, c.Owner, c.Repo, id)
		if err == nil && (run.GetOutput() == nil || run.Output.AnnotationsCount == nil) {
			err = github.ErrEmptyReply
		}
		return run.GetOutput().GetAnnotationsCount() > had, err
	})
}

func (a Annotation) forCheckRun() *rest.CheckRunAnnotation {
	level := "warning"
	if a.Severity == report.Error {
		level = "failure"
	}
	return &rest.CheckRunAnnotation{
		Path: &a.Path, StartLine: &a.Line, EndLine: &a.Line,
		AnnotationLevel: &level, Title: &a.Title, Message: &a.Message,
	}
}
