// Package story is the `gatepost story` commands. Each edit of a story is worked out first, and written afterwards.
package story

import (
	"fmt"
	"io"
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
	return b.each(completion.StoryVerified, b.Policy.Levels(), func(key string) (_ *report.Report, _ string, err error) {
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

// each runs a step on every key, whatever became of those before, and joins the reports. A step's error becomes a
// result of the given rule, at its level.
func (b Batch) each(onError rule.Info, levels rule.Levels, run step) *report.Report {
	all, count := report.New(nil), map[report.Verdict]int{}
	for i, key := range b.Keys {
		r, progress, err := run(key)
		if err != nil {
			r, progress = report.New(onError.Report(levels, key, nil, err)), "error: "+err.Error()
		}
		fmt.Fprintf(b.Progress, "[%d/%d] %s\n", i+1, len(b.Keys), render.Visible(key+": "+progress))
		count[r.Verdict]++
		r.Notes = slices.DeleteFunc(r.Notes, func(note string) bool { return slices.Contains(all.Notes, note) })
		all = report.Merge(all, r)
	}
	if len(b.Keys) > 1 {
		fmt.Fprintf(b.Progress, "%d stories: %d ok, %d failed, %d with an error\n",
			len(b.Keys), count[report.Pass], count[report.Fail], count[report.Unknown])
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
func (b Batch) applyEdits(d *completion.StoryFiles, edits []text.Edit) (before, after []byte, err error) {
	if before, err = b.Read(d.StoryPath, spec.MaxSize); err != nil {
		return nil, nil, err
	}
	if text.Decode(before) != d.Story.Doc.Text {
		return nil, nil, fmt.Errorf("%s changed while it was being read; run this again", d.StoryPath)
	}
	if after, err = text.Apply(before, edits); err != nil {
		return nil, nil, fmt.Errorf("%s: %w", d.StoryPath, err)
	}
	return before, after, nil
}
