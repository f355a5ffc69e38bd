package action

import (
	"bytes"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"time"

	"github.com/gatepost-action/gatepost/internal/github"
	"github.com/gatepost-action/gatepost/internal/render"
	"github.com/gatepost-action/gatepost/internal/report"
	"github.com/gatepost-action/gatepost/internal/runner"
)

// publishTimeout comes on top of the timeout input, so that a run that ran out
// of time can still say so.
const publishTimeout = time.Minute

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

	a.warn(a.writeReportFile(r))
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

func (a *action) publish(ctx context.Context, r *report.Report) github.Receipt {
	if a.client == nil {
		return github.Receipt{}
	}
	ctx, cancel := context.WithTimeout(ctx, publishTimeout)
	defer cancel()
	receipt := a.client.Publish(ctx, github.Publication{
		Report:     r,
		Event:      a.event,
		Name:       a.checkName,
		Conclusion: a.failOn.conclusion(r),
		Comment:    a.comment,
		FileURL:    a.fileURL(),
	})
	a.warn(receipt.CheckErr)
	a.warn(receipt.CommentErr)
	if receipt.CheckErr != nil {
		a.annotateInLog(r)
	}
	return receipt
}

func (a *action) annotateInLog(r *report.Report) {
	annotations, _ := github.Annotations(r)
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

func (a *action) writeReportFile(r *report.Report) error {
	if a.reportFile == "" {
		return nil
	}
	name := a.reportFile
	if !filepath.IsAbs(name) {
		name = filepath.Join(a.job.Workspace, name)
	}
	var data bytes.Buffer
	err := render.JSON(&data, r)
	if err == nil {
		err = os.MkdirAll(filepath.Dir(name), 0o755)
	}
	if err == nil {
		err = os.WriteFile(name, data.Bytes(), 0o644) // later steps run as another user
	}
	if err != nil {
		return fmt.Errorf("could not write `report-file`: %w", err)
	}
	return nil
}

type output struct{ id, value string }

func outputs(r *report.Report, receipt github.Receipt) []output {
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
