package cli

import (
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/gatepost-action/gatepost/internal/app/workspace"
	"github.com/gatepost-action/gatepost/internal/format/bmad"
	"github.com/gatepost-action/gatepost/internal/format/text"
	"github.com/gatepost-action/gatepost/internal/gate/completion"
	"github.com/gatepost-action/gatepost/internal/gate/spec"
	"github.com/gatepost-action/gatepost/internal/render"
	"github.com/gatepost-action/gatepost/internal/report"
	"github.com/gatepost-action/gatepost/internal/source/git"
)

func storyCommand() *cobra.Command {
	return group("story", "Prepare, verify and reconcile stories", storyPrepareCommand(), storyVerifyCommand(), storyReconcileCommand())
}

func storyVerifyCommand() *cobra.Command {
	var after, base string
	cmd := &cobra.Command{
		Use:     "verify KEY...",
		Short:   "Check what the agents of a story claim against what changed",
		Example: "  gatepost story verify 19-4 --after builder --base main\n  gatepost story verify 19-4 19-5",
		Args:    some("a story's key, such as 19-4"),
	}
	cmd.Flags().StringVar(&after, "after", "", "the `agent` that has just finished: builder, inspector, reviewer or fixer (default: the whole story)")
	cmd.Flags().StringVar(&base, "base", "", "the `ref` that the work started from (default: the remote's default branch, else main or master)")
	output := formatFlag(cmd)
	cmd.RunE = func(cmd *cobra.Command, keys []string) error {
		var role bmad.Role
		if cmd.Flags().Changed("after") {
			if err := role.UnmarshalText([]byte(after)); err != nil {
				return usageError(cmd, fmt.Errorf("--after: %w", err))
			}
		}
		w, err := workspace.Open(cmd.Context(), "")
		if err != nil {
			return err
		}
		defer w.Close()
		if w.Repo == nil {
			return fmt.Errorf("%s is not in a git repository; run this where the story's work was done", w.Root)
		}
		c, err := w.Repo.Change(git.Range{Base: base})
		if err != nil {
			return err
		}
		return output.print(cmd, eachStory(cmd, "story_verified", keys, func(key string) (*report.Report, string, error) {
			r, err := w.Policy.CompletionGate().Verify(c, key, role)
			if err != nil {
				return nil, "", err
			}
			return r, render.Headline(r), nil
		}))
	}
	return cmd
}

// A storyStep works on one story, and returns its report and a few words of progress.
type storyStep func(key string) (r *report.Report, progress string, err error)

// eachStory runs a step on every key, whatever became of those before, and joins
// the reports. The error of a step becomes a result of the given rule.
func eachStory(cmd *cobra.Command, rule string, keys []string, step storyStep) *report.Report {
	var results []report.Result
	var notes []string
	count := map[report.Verdict]int{}
	for i, key := range keys {
		r, progress, err := step(key)
		if err != nil {
			r, progress = report.New([]report.Result{storyResult(rule, key).With(nil, err)}), "error: "+err.Error()
		}
		fmt.Fprintf(cmd.ErrOrStderr(), "[%d/%d] %s\n", i+1, len(keys), render.Visible(key+": "+progress))
		count[r.Verdict]++
		results = append(results, r.Results...)
		for _, note := range r.Notes {
			if !slices.Contains(notes, note) {
				notes = append(notes, note)
			}
		}
	}
	if len(keys) > 1 {
		fmt.Fprintf(cmd.ErrOrStderr(), "%d stories: %d ok, %d failed, %d with an error\n", len(keys), count[report.Pass], count[report.Fail], count[report.Unknown])
	}
	return report.New(results, notes...)
}

func storyResult(rule, key string) report.Result {
	return report.Result{Gate: report.CompletionGate, Rule: rule, Subject: key, Severity: report.Error}
}

// refusal reports why a story was left as it is.
func refusal(rule, key string, findings ...report.Finding) (*report.Report, string, error) {
	var causes []string
	for _, f := range findings {
		causes = append(causes, fmt.Sprintf("%s:%d: %s", f.Path, max(f.Line, 1), f.Message))
	}
	return report.New([]report.Result{storyResult(rule, key).With(findings, nil)}), "not touched: " + strings.Join(causes, "; "), nil
}

// mended applies edits to the story of a dossier, and returns its file before and after.
func mended(w *workspace.Workspace, d *completion.StoryFiles, edits []text.Edit) (before, after []byte, err error) {
	if before, err = w.Read(d.StoryPath, spec.MaxSize); err != nil {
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
