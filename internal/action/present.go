package action

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/gatepost-action/gatepost/internal/action/publish"
	"github.com/gatepost-action/gatepost/internal/action/runner"
	"github.com/gatepost-action/gatepost/internal/catalog"
	"github.com/gatepost-action/gatepost/internal/render"
	"github.com/gatepost-action/gatepost/internal/report"
	"github.com/gatepost-action/gatepost/internal/source/github"
)

// present sends the report everywhere it goes and returns the exit code, which
// no failure to present it changes.
func (a *action) present(ctx context.Context, r *report.Report) int {
	code := a.failOn.exitCode(r)
	var text strings.Builder
	a.warn(render.Text(&text, r, false))
	a.step.Log(text.String())
	if code != report.ExitPass {
		// Before the findings, which could use up the annotations that are shown.
		a.step.Annotate(runner.Annotation{Level: runner.Error, Title: a.checkName, Message: verdictMessage(r)})
	}

	a.warn(a.writeFile("report-file", a.reportFile, func(w io.Writer) error { return render.JSON(w, r) }))
	a.warn(a.writeFile("sarif-file", a.sarifFile, func(w io.Writer) error { return render.SARIF(w, r, catalog.Rules()) }))
	a.warn(a.step.WriteSummary(render.Markdown(r, render.MarkdownOptions{FileURL: a.fileURL(), MaxBytes: runner.MaxSummaryBytes})))
	receipt := a.publish(ctx, r)
	for _, o := range outputs(r, receipt) {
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

func (a *action) publish(ctx context.Context, r *report.Report) publish.Receipt {
	if a.client == nil {
		return publish.Receipt{}
	}
	if ctx.Err() != nil { // often for a newer run, whose comment must stand
		a.step.Log("The job was cancelled, so nothing is posted.")
		return publish.Receipt{}
	}
	receipt := publish.Post(ctx, a.client, publish.Publication{
		Report:     r,
		Event:      a.event,
		Name:       a.checkName,
		Conclusion: a.failOn.conclusion(r),
		Comment:    a.comment,
		FileURL:    a.fileURL(),
		Timeout:    a.timeout,
	})
	a.notPosted(receipt.CheckErr)
	a.notPosted(receipt.CommentErr)
	if receipt.CheckErr != nil {
		annotations, _ := publish.Annotations(r)
		a.annotateInLog(annotations[receipt.Annotated:])
	}
	return receipt
}

// notPosted warns of a post that failed, unless nothing else was to be expected.
func (a *action) notPosted(err error) {
	if errors.Is(err, github.ErrReadOnly) {
		if name, payload, eventErr := a.step.Event(); eventErr == nil && github.ExpectsReadOnly(name, payload) {
			message := err.Error() + ". That is usual for forks and Dependabot: the report is in the job's summary, and its result carries the verdict."
			a.step.Annotate(runner.Annotation{Level: runner.Notice, Title: a.checkName, Message: message})
			return
		}
	}
	a.warn(err)
}

func (a *action) annotateInLog(annotations []publish.Annotation) {
	for _, finding := range annotations {
		level := runner.Warning
		if finding.Severity == report.Error {
			level = runner.Error
		}
		a.step.Annotate(runner.Annotation{Level: level, Title: finding.Title, Message: finding.Message, File: finding.Path, Line: finding.Line})
	}
	if len(annotations) >= runner.AnnotationsShown {
		a.step.Log(fmt.Sprintf("GitHub shows only %d errors and %[1]d warnings of a step as annotations. The report above has every finding.", runner.AnnotationsShown))
	}
}

// warn reports a failure to present the report, if there was one.
func (a *action) warn(err error) {
	if err != nil {
		a.step.Annotate(runner.Annotation{Level: runner.Warning, Title: a.checkName, Message: err.Error() + ". The job's result still carries the verdict."})
	}
}

func (a *action) fileURL() string {
	return a.job.ServerURL + "/" + a.job.Repository + "/blob/" + a.event.Head + "/"
}

// writeFile fills the file that an input names, if it names one.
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
		err = os.MkdirAll(filepath.Dir(name), 0o755)
	}
	if err == nil {
		err = os.WriteFile(name, data.Bytes(), 0o644) // later steps run as another user
	}
	if err != nil {
		return fmt.Errorf("could not write %s: %w", report.Code(input), err)
	}
	return nil
}

type output struct{ id, value string }

func outputs(r *report.Report, receipt publish.Receipt) []output {
	totals := r.Totals()
	return []output{
		{"verdict", string(r.Verdict)},
		{"errors", strconv.Itoa(totals.Errors)},
		{"warnings", strconv.Itoa(totals.Warnings)},
		{"not-evaluated", strconv.Itoa(totals.NotEvaluated)},
		{"check-url", receipt.CheckURL},
		{"comment-url", receipt.CommentURL},
	}
}
