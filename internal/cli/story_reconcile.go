package cli

import (
	"fmt"
	"io"
	"slices"

	"github.com/spf13/cobra"

	"github.com/gatepost-action/gatepost/internal/app/story"
	"github.com/gatepost-action/gatepost/internal/app/workspace"
	"github.com/gatepost-action/gatepost/internal/format/bmad"
	"github.com/gatepost-action/gatepost/internal/format/text"
	"github.com/gatepost-action/gatepost/internal/report"
)

const storyReconciled = "story_reconciled"

func storyReconcileCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "reconcile KEY...",
		Short: "Tick the tasks that artifacts give evidence for, and fill the Dev Agent Record",
		Long: `Bring stories up to date with their completion artifacts.
Without --write, print a diff and exit as --write would.`,
		Example: "  gatepost story reconcile 19-4\n  gatepost story reconcile 19-4 19-5 --write",
		Args:    some("a story's key, such as 19-4"),
	}
	write := cmd.Flags().Bool("write", false, "save the stories")
	output := formatFlag(cmd)
	cmd.RunE = func(cmd *cobra.Command, keys []string) error {
		w, err := workspace.Open(cmd.Context(), "")
		if err != nil {
			return err
		}
		defer w.Close()
		r := reconciler{w: w, write: *write, diffs: cmd.OutOrStdout()}
		if output.name != formatText {
			r.diffs = cmd.ErrOrStderr() // stdout must parse
		}
		return output.print(cmd, eachStory(cmd, storyReconciled, keys, r.reconcile))
	}
	return cmd
}

type reconciler struct {
	w     *workspace.Workspace
	write bool
	diffs io.Writer
}

func (r reconciler) reconcile(key string) (*report.Report, string, error) {
	d, err := r.w.Policy.CompletionGate().Open(r.w.Tree, key)
	if err != nil {
		return nil, "", err
	}
	if len(d.Invalid) > 0 {
		return refusal("artifact_valid", d.Key, d.Invalid...)
	}
	if d.Story == nil {
		return nil, "", fmt.Errorf("no story has this key; check it, or create %s with 'gatepost story prepare'", d.StoryPath)
	}
	if rule, findings := d.Unsound(); findings != nil {
		return refusal(rule, d.Key, findings...)
	}
	if !slices.ContainsFunc(d.Artifacts, story.IsEvidence) {
		return refusal("artifact_present", d.Key, report.Finding{
			Path: d.StoryPath, Message: "no artifact of a successful builder or fixer gives evidence for this story", Hint: "have the builder write its completion artifact, then reconcile",
		})
	}
	plan, err := story.Reconcile(d.Story, d.Artifacts, d.Locate)
	if err != nil {
		return nil, "", fmt.Errorf("%s: %w", d.StoryPath, err)
	}
	before, after, err := mended(r.w, d, plan.Edits)
	if err != nil {
		return nil, "", err
	}
	result := bmad.ParseStory(text.Decode(after))
	if err := plan.Check(result, d.Artifacts, d.Locate); err != nil {
		return nil, "", fmt.Errorf("%s was not changed: %w", d.StoryPath, err)
	}
	outcome, err := r.deliver(d.StoryPath, before, after)
	if err != nil {
		return nil, "", err
	}
	var open []report.Finding
	for _, task := range result.Tasks {
		if !task.Done {
			open = append(open, report.Finding{
				Severity: report.Warning, Path: d.StoryPath, Line: task.Line, Source: result.Doc.Line(task.Line),
				Message: "no artifact gives evidence for this task", Hint: "finish it and claim it in an artifact, or tick it yourself",
			})
		}
	}
	progress := fmt.Sprintf("%s; %s newly ticked, %d open", outcome, report.Plural(len(plan.Ticked), "task"), len(open))
	verdict := report.New([]report.Result{storyResult(storyReconciled, d.Key).With(open, nil)})
	if !r.write && len(plan.Edits) > 0 {
		verdict.Notes = []string{"This is a dry run: the report is on the reconciled text, which " + report.Code("--write") + " saves."}
	}
	return verdict, progress, nil
}

// deliver saves or shows a story's new content, and says which.
func (r reconciler) deliver(path string, before, after []byte) (string, error) {
	switch {
	case slices.Equal(before, after):
		return path + " is up to date", nil
	case r.write:
		return "saved " + path, r.w.Write(path, after)
	}
	return "would change " + path, showDiff(r.diffs, path, before, after)
}
