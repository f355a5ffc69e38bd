package github

import (
	"context"
	"fmt"
	"slices"

	"github.com/google/go-github/v60/github"

	"github.com/gatepost-action/gatepost/internal/render"
	"github.com/gatepost-action/gatepost/internal/report"
)

const annotationsPerRequest = 50

// createCheckRun posts a check run that is complete from the start, so that a
// cancelled job cannot strand one in progress. Where only later annotations
// fail, it returns both the run and the error.
func (c *Client) createCheckRun(ctx context.Context, p Publication) (*github.CheckRun, error) {
	annotations, omitted := Annotations(p.Report)
	var footer string
	if omitted > 0 {
		footer = fmt.Sprintf("\n\nOnly the first %d findings are annotated. The job's log also has the other %d.\n", len(annotations), omitted)
	}
	title := render.Cut(render.Headline(p.Report), maxTitleBytes)
	summary := p.markdown(maxBodyBytes-len(footer)) + footer
	output := func(batch []Annotation) *github.CheckRunOutput {
		o := &github.CheckRunOutput{Title: &title, Summary: &summary}
		for _, a := range batch {
			o.Annotations = append(o.Annotations, a.forCheckRun())
		}
		return o
	}

	first := min(len(annotations), annotationsPerRequest)
	run, _, err := c.api.Checks.CreateCheckRun(ctx, c.owner, c.repo, github.CreateCheckRunOptions{
		Name:       p.Name,
		HeadSHA:    p.Event.Head,
		Status:     new("completed"),
		Conclusion: new(string(p.Conclusion)),
		Output:     output(annotations[:first]),
	})
	if err == nil && run.GetID() == 0 {
		err = errEmptyReply
	}
	if err != nil {
		return nil, explain("create the check run", writeChecks, err)
	}
	for batch := range slices.Chunk(annotations[first:], annotationsPerRequest) {
		update := github.UpdateCheckRunOptions{Name: p.Name, Output: output(batch)}
		if _, _, err := c.api.Checks.UpdateCheckRun(ctx, c.owner, c.repo, run.GetID(), update); err != nil {
			return run, explain("add every annotation to the check run", writeChecks, err)
		}
	}
	return run, nil
}

func (a Annotation) forCheckRun() *github.CheckRunAnnotation {
	level := "warning"
	if a.Severity == report.Error {
		level = "failure"
	}
	return &github.CheckRunAnnotation{
		Path: &a.Path, StartLine: &a.Line, EndLine: &a.Line,
		AnnotationLevel: &level, Title: &a.Title, Message: &a.Message,
	}
}
