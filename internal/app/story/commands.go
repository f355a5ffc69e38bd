// Package story implements the `gatepost story` commands. The methods of [Batch] read and write files; the functions in
// the edit_*.go files only compute edits.
package story

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"

	"github.com/gatepost-action/gatepost/internal/app/workspace"
	"github.com/gatepost-action/gatepost/internal/change"
	"github.com/gatepost-action/gatepost/internal/engine"
	"github.com/gatepost-action/gatepost/internal/format/bmad"
	"github.com/gatepost-action/gatepost/internal/format/text"
	"github.com/gatepost-action/gatepost/internal/gate"
	"github.com/gatepost-action/gatepost/internal/gate/completion"
	"github.com/gatepost-action/gatepost/internal/gate/spec"
	"github.com/gatepost-action/gatepost/internal/render"
	"github.com/gatepost-action/gatepost/internal/report"
	"github.com/gatepost-action/gatepost/internal/rule"
	"github.com/gatepost-action/gatepost/internal/source/disk"
)

// A Batch is the stories that one command works on.
type Batch struct {
	*workspace.Workspace
	Keys     []string
	Progress io.Writer // gets a line for each story
}

// Verify judges the work on each story since base. After names the agent that has just finished, if any.
func (b Batch) Verify(base string, after bmad.Role) (*report.Report, error) {
	c, err := b.Change(base)
	if err != nil {
		return nil, err
	}
	return b.each(completion.StoryVerified, func(key string) (_ *report.Report, _ string, err error) {
		r := engine.Run(c, b.Policy, engine.Options{}, func(c *change.Change, env gate.Env) (r *report.Report) {
			if r, err = b.Policy.Completion.Verify(c, env, key, after); err != nil {
				return report.New(nil)
			}
			return r
		})
		return r, render.Headline(r), err
	}), nil
}

// A step works on one story, and returns its report and a few words of progress.
type step func(key string) (r *report.Report, progress string, err error)

// each runs a step on every key, even after an error, and joins the reports. A step's error becomes a result of the rule
// onError, whatever its level: no policy turns work that was not done into a success.
func (b Batch) each(onError rule.Info, run step) *report.Report {
	all, count := report.New(nil), map[report.Verdict]int{}
	for i, key := range b.Keys {
		r, progress, err := run(key)
		if err != nil {
			r, progress = report.New(onError.Report(nil, key, nil, err)), "error: "+err.Error()
		}
		fmt.Fprintf(b.Progress, "[%d/%d] %s\n", i+1, len(b.Keys), render.Visible(key+": "+progress))
		count[r.Verdict]++
		r.Notes = slices.DeleteFunc(r.Notes, func(note string) bool { return slices.Contains(all.Notes, note) })
		all = report.Merge(all, r)
	}
	if len(b.Keys) > 1 {
		fmt.Fprintf(b.Progress, "%d stories: %d ok, %d failed, %d with an error\n",
			len(b.Keys), count[report.Pass], count[report.Fail], count[report.NoVerdict])
	}
	return all
}

// untouched is the outcome of a step that leaves a story as it is, because of results.
func untouched(results []report.Result) (*report.Report, string, error) {
	var causes []string
	for _, r := range results {
		for _, f := range r.Findings {
			causes = append(causes, fmt.Sprintf("%s:%d: %s", f.Path, max(f.Line, 1), f.Message))
		}
	}
	return report.New(results), strings.TrimSuffix("not touched: "+strings.Join(causes, "; "), ": "), nil
}

// applyEdits returns a story's file before and after edits. It writes nothing.
func (b Batch) applyEdits(files *completion.StoryFiles, edits []text.Edit) (before, after []byte, err error) {
	if before, err = b.Read(files.StoryPath, spec.MaxSize); err != nil {
		return nil, nil, err
	}
	if text.Decode(before) != files.Story.Doc.Text {
		return nil, nil, fmt.Errorf("%s changed while it was being read; run this again", files.StoryPath)
	}
	if after, err = text.Apply(before, edits); err != nil {
		return nil, nil, fmt.Errorf("%s: %w", files.StoryPath, err)
	}
	return before, after, nil
}

// Prepare creates each missing story and Gap Analysis. Without a command, a new story is a skeleton.
func (b Batch) Prepare(ctx context.Context, create workspace.Shell) report.Verdict {
	return b.each(completion.StoryVerified, func(key string) (*report.Report, string, error) {
		files, err := b.Policy.Completion.Open(b.Tree, key)
		if err != nil {
			return nil, "", err
		}
		if failed := files.FirstFailure(b.Policy.Levels(), completion.ArtifactValid); slices.ContainsFunc(failed, report.Result.Fails) {
			return untouched(failed)
		}
		progress, created := files.StoryPath+" is ready", files.Story == nil
		if created {
			if files, err = b.createStory(ctx, create, key, files); err != nil {
				return nil, "", err
			}
			progress = "created " + files.StoryPath
		}
		edits := gapAnalysisEdits(files.Story, files.Locate)
		if len(edits) == 0 {
			return report.New(nil), progress, nil
		}
		if !created {
			progress = "added a Gap Analysis to " + files.StoryPath
		}
		_, after, err := b.applyEdits(files, edits)
		if err != nil {
			return nil, "", err
		}
		return report.New(nil), progress, b.Write(files.StoryPath, after)
	}).Verdict
}

// createStory creates a missing story, and reads the story's files again.
func (b Batch) createStory(
	ctx context.Context, command workspace.Shell, key string, files *completion.StoryFiles,
) (*completion.StoryFiles, error) {
	reopen := func() (*completion.StoryFiles, error) { return b.Policy.Completion.Open(b.Refresh(), key) }
	content := skeleton(files.Key)
	if command.Command != "" {
		var err error
		if content, err = command.Run(ctx, "", []string{"GATEPOST_STORY_KEY=" + key}, key); err != nil {
			return nil, fmt.Errorf("--create %q failed: %w", command.Command, err)
		}
		if files, err = reopen(); err != nil || files.Story != nil {
			return files, err
		}
		if strings.TrimSpace(content) == "" {
			return nil, fmt.Errorf("--create neither printed a story nor created one; make it print the story, or write %s", files.StoryPath)
		}
	}
	if err := disk.CreateFile(filepath.Join(b.Root, files.StoryPath), []byte(content)); err != nil && !errors.Is(err, fs.ErrExist) {
		return nil, err
	}
	now, err := reopen()
	if err == nil && now.Story == nil {
		return nil, fmt.Errorf("%s is there but is not read as the story; check that it is a file that git does not ignore", files.StoryPath)
	}
	return now, err
}

// Reconcile brings each story up to date with its artifacts. If write is false it prints the changes to diffs instead.
func (b Batch) Reconcile(write bool, diffs io.Writer) *report.Report {
	levels := b.Policy.Levels()
	return b.each(completion.StoryReconciled.Info, func(key string) (*report.Report, string, error) {
		files, err := b.Policy.Completion.Open(b.Tree, key)
		if err != nil {
			return nil, "", err
		}
		failed := files.FirstFailure(levels, completion.ArtifactValid)
		if slices.ContainsFunc(failed, report.Result.Fails) {
			return untouched(failed)
		}
		if files.Story == nil {
			return nil, "", fmt.Errorf("no story has this key; check it, or create %s with 'gatepost story prepare'", files.StoryPath)
		}
		failed = append(failed, files.FirstFailure(levels, completion.ArtifactSucceeded, completion.TestsConsistent)...)
		if slices.ContainsFunc(failed, report.Result.Fails) {
			return untouched(failed)
		}
		if !slices.ContainsFunc(files.Artifacts, isEvidence) {
			// No level applies, as there is nothing to reconcile the story with.
			return untouched(append(failed, completion.ArtifactPresent.Report(nil, files.Key, []report.Finding{{
				Path: files.StoryPath, Message: "no artifact of a successful builder or fixer gives evidence for this story",
				Hint: "have the builder write its completion artifact, then reconcile",
			}}, nil)...))
		}
		r, progress, err := b.reconcileStory(files, write, diffs)
		if err != nil {
			return nil, "", err
		}
		return report.Merge(report.New(failed), r), progress, nil
	})
}

func (b Batch) reconcileStory(files *completion.StoryFiles, write bool, diffs io.Writer) (*report.Report, string, error) {
	plan, err := planReconciliation(files.Story, files.Artifacts, files.Locate)
	if err != nil {
		return nil, "", fmt.Errorf("%s: %w", files.StoryPath, err)
	}
	before, after, err := b.applyEdits(files, plan.edits)
	if err != nil {
		return nil, "", err
	}
	edited := bmad.ParseStory(text.Decode(after))
	if err := plan.verify(edited, files.Artifacts, files.Locate); err != nil {
		return nil, "", fmt.Errorf("%s was not changed: %w", files.StoryPath, err)
	}
	var open []report.Finding
	for _, task := range edited.Tasks {
		if task.IsOpen() {
			open = append(open, report.Finding{
				Severity: report.Warning, Path: files.StoryPath, Line: task.Line, Source: edited.Doc.Line(task.Line),
				Message: "no artifact gives evidence for this task", Hint: "finish it and claim it in an artifact, or tick it yourself",
			})
		}
	}
	r := report.New(completion.StoryReconciled.Report(b.Policy.Levels(), files.Key, open, nil))
	outcome := files.StoryPath + " is up to date"
	switch {
	case slices.Equal(before, after):
	case write:
		outcome, err = "saved "+files.StoryPath, b.Write(files.StoryPath, after)
	default:
		outcome, err = "would change "+files.StoryPath, workspace.ShowDiff(diffs, files.StoryPath, before, after)
		r.Notes = []string{"This is a dry run: the report is on the reconciled text, which `--write` saves."}
	}
	return r, fmt.Sprintf("%s; %s newly ticked, %d open", outcome, report.Plural(len(plan.ticked), "task"), len(open)), err
}
