package action

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"strconv"
	"strings"
	"time"

	"github.com/gatepost-action/gatepost/internal/action/publish"
	"github.com/gatepost-action/gatepost/internal/action/runner"
	"github.com/gatepost-action/gatepost/internal/catalog"
	"github.com/gatepost-action/gatepost/internal/render"
	"github.com/gatepost-action/gatepost/internal/report"
	"github.com/gatepost-action/gatepost/internal/source/disk"
	"github.com/gatepost-action/gatepost/internal/source/github"
)

// present writes the report to the log, the files, the summary, GitHub and the outputs. It returns the exit code, which
// does not depend on whether those writes succeed.
func (a *action) present(ctx context.Context, r *report.Report) int {
	code := a.failOn.exitCode(r)
	var text strings.Builder
	a.warn(render.Text(&text, r, false))
	a.step.Log(text.String())
	if code != report.ExitPass {
		// Before the findings, which could use up the annotations that are shown.
		a.annotate(runner.Error, verdictMessage(r))
	}

	a.warn(a.writeFile("report-file", a.reportFile, func(w io.Writer) error { return render.JSON(w, r) }))
	a.warn(a.writeFile("sarif-file", a.sarifFile, func(w io.Writer) error { return render.SARIF(w, r, catalog.Rules()) }))
	a.warn(a.step.WriteSummary(render.Markdown(r, render.MarkdownOptions{FileURL: a.fileURL(), MaxBytes: runner.MaxSummaryBytes})))
	for _, o := range outputs(r, a.publish(ctx, r)) {
		a.warn(a.step.SetOutput(o.id, o.value))
	}
	return code
}

// verdictMessage is the headline, with the first reason why a run is incomplete.
func verdictMessage(r *report.Report) string {
	for _, result := range r.Results {
		if result.Incomplete() {
			return render.Headline(r) + "\n" + result.Reason
		}
	}
	return render.Headline(r)
}

func (a *action) publish(ctx context.Context, r *report.Report) publish.Result {
	if a.client == nil {
		return publish.Result{}
	}
	if ctx.Err() != nil { // often because a newer run started, whose comment must not be overwritten
		a.step.Log("The job was cancelled, so nothing is posted.")
		return publish.Result{}
	}
	ctx, cancel := context.WithTimeout(ctx, max(a.timeout-time.Since(a.started), minPublishTime))
	defer cancel()
	posted := publish.Post(ctx, a.client, publish.Publication{
		Report:     r,
		Event:      a.event,
		Name:       a.checkName,
		Conclusion: a.failOn.conclusion(r),
		Comment:    a.comment,
		FileURL:    a.fileURL(),
	})
	a.warnNotPosted(posted.CheckErr)
	a.warnNotPosted(posted.CommentErr)
	if posted.CheckErr != nil {
		annotations, _ := publish.Annotations(r)
		a.annotateInLog(annotations[posted.Annotated:])
	}
	return posted
}

// warnNotPosted reports a post that failed. A refusal that is usual for the event is only a notice.
func (a *action) warnNotPosted(err error) {
	if !errors.Is(err, github.ErrReadOnly) || !a.event.UsuallyReadOnly {
		a.warn(err)
		return
	}
	const usual = ". That is usual for forks and Dependabot: the report is in the job's summary, and its result carries the verdict."
	a.annotate(runner.Notice, err.Error()+usual)
}

func (a *action) annotateInLog(annotations []runner.Annotation) {
	for _, annotation := range annotations {
		a.step.Annotate(annotation)
	}
	if len(annotations) >= runner.AnnotationsShown {
		a.step.Log(fmt.Sprintf("GitHub shows only %d errors and %[1]d warnings of a step as annotations. The report above has every finding.",
			runner.AnnotationsShown))
	}
}

// warn reports a failure to present the report, if there was one.
func (a *action) warn(err error) {
	if err != nil {
		a.annotate(runner.Warning, err.Error()+". The job's result still carries the verdict.")
	}
}

func (a *action) annotate(level runner.Level, message string) {
	a.step.Annotate(runner.Annotation{Level: level, Title: a.checkName, Message: render.VisibleLines(message)})
}

func (a *action) fileURL() string {
	return a.job.ServerURL + "/" + a.job.Repository + "/blob/" + a.event.Head + "/"
}

// writeFile writes the file that an input names, if it names one.
func (a *action) writeFile(input, name string, write func(io.Writer) error) error {
	if name == "" {
		return nil
	}
	if !filepath.IsAbs(name) {
		name = filepath.Join(a.job.Workspace, name)
	}
	var data bytes.Buffer
	err := write(&data)
	if err == nil {
		err = disk.WriteAsOwnerOf(a.job.Workspace, name, data.Bytes())
	}
	if err != nil {
		return fmt.Errorf("could not write %s: %w", report.Code(input), err)
	}
	return nil
}

type output struct{ id, value string }

func outputs(r *report.Report, posted publish.Result) []output {
	totals := r.Totals()
	return []output{
		{"verdict", string(r.Verdict)},
		{"errors", strconv.Itoa(totals.Errors)},
		{"warnings", strconv.Itoa(totals.Warnings)},
		{"not-evaluated", strconv.Itoa(totals.NotEvaluated)},
		{"check-url", posted.CheckURL},
		{"comment-url", posted.CommentURL},
	}
}
