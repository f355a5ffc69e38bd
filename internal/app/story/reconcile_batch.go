package story

import (
	"fmt"
	"io"
	"slices"

	"github.com/gatepost-action/gatepost/internal/app/workspace"
	"github.com/gatepost-action/gatepost/internal/format/bmad"
	"github.com/gatepost-action/gatepost/internal/format/text"
	"github.com/gatepost-action/gatepost/internal/gate/completion"
	"github.com/gatepost-action/gatepost/internal/report"
)

// Reconcile brings each story up to date with its artifacts. Unless it is to write them, it prints the changes to diffs.
func (b Batch) Reconcile(write bool, diffs io.Writer) *report.Report {
	levels := b.Policy.Levels()
	// No level applies to the errors: a file that could not be written is never a success.
	return b.each(completion.StoryReconciled.Info, nil, func(key string) (*report.Report, string, error) {
		d, err := b.Policy.Completion.Open(b.Tree, key)
		if err != nil {
			return nil, "", err
		}
		failed := d.FirstFailure(levels, completion.ArtifactValid)
		if slices.ContainsFunc(failed, report.Result.Fails) {
			return untouched(failed)
		}
		if d.Story == nil {
			return nil, "", fmt.Errorf("no story has this key; check it, or create %s with 'gatepost story prepare'", d.StoryPath)
		}
		failed = append(failed, d.FirstFailure(levels, completion.ArtifactSucceeded, completion.TestsConsistent)...)
		if slices.ContainsFunc(failed, report.Result.Fails) {
			return untouched(failed)
		}
		if !slices.ContainsFunc(d.Artifacts, isEvidence) {
			return untouched(append(failed, completion.ArtifactPresent.Report(levels, d.Key, []report.Finding{{
				Path: d.StoryPath, Message: "no artifact of a successful builder or fixer gives evidence for this story",
				Hint: "have the builder write its completion artifact, then reconcile",
			}}, nil)...))
		}
		r, progress, err := b.reconcileStory(d, write, diffs)
		if err != nil {
			return nil, "", err
		}
		return report.Merge(report.New(failed), r), progress, nil
	})
}

func (b Batch) reconcileStory(d *completion.StoryFiles, write bool, diffs io.Writer) (*report.Report, string, error) {
	plan, err := planReconciliation(d.Story, d.Artifacts, d.Locate)
	if err != nil {
		return nil, "", fmt.Errorf("%s: %w", d.StoryPath, err)
	}
	before, after, err := b.applyEdits(d, plan.edits)
	if err != nil {
		return nil, "", err
	}
	edited := bmad.ParseStory(text.Decode(after))
	if err := plan.verify(edited, d.Artifacts, d.Locate); err != nil {
		return nil, "", fmt.Errorf("%s was not changed: %w", d.StoryPath, err)
	}
	var open []report.Finding
	for _, task := range edited.Tasks {
		if !task.Done {
			open = append(open, report.Finding{
				Severity: report.Warning, Path: d.StoryPath, Line: task.Line, Source: edited.Doc.Line(task.Line),
				Message: "no artifact gives evidence for this task", Hint: "finish it and claim it in an artifact, or tick it yourself",
			})
		}
	}
	r, outcome := report.New(completion.StoryReconciled.Report(b.Policy.Levels(), d.Key, open, nil)), d.StoryPath+" is up to date"
	switch {
	case slices.Equal(before, after):
	case write:
		outcome, err = "saved "+d.StoryPath, b.Write(d.StoryPath, after)
	default:
		outcome, err = "would change "+d.StoryPath, workspace.ShowDiff(diffs, d.StoryPath, before, after)
		r.Notes = []string{"This is a dry run: the report is on the reconciled text, which `--write` saves."}
	}
	return r, fmt.Sprintf("%s; %s newly ticked, %d open", outcome, report.Plural(len(plan.ticked), "task"), len(open)), err
}
