package cli

import (
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/gatepost-action/gatepost/internal/app/adopt"
	"github.com/gatepost-action/gatepost/internal/app/workspace"
	"github.com/gatepost-action/gatepost/internal/change"
	"github.com/gatepost-action/gatepost/internal/format/instructions"
	"github.com/gatepost-action/gatepost/internal/paths"
	"github.com/gatepost-action/gatepost/internal/report"
	"github.com/gatepost-action/gatepost/internal/source/git"
)

func importCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "import [FILE]...",
		Short: "Draft guardrails from AGENTS.md and the like, and try them on past commits",
		Long: `Draft a guardrail from each written rule that a diff can decide, and show how often it would
have fired. Without files, it reads ` + report.Join(paths.Instructions, "and") + `.`,
		Example: "  gatepost guardrails import\n  gatepost guardrails import --write --drafter 'claude -p'",
	}
	write := cmd.Flags().Bool("write", false, "add the drafts to the policy, but for those that fired on more than 1 commit in 5")
	drafter := cmd.Flags().String("drafter", "",
		"a shell `command` that drafts the rules that are left: a prompt on stdin, guardrails on stdout")
	last := lastFlag(cmd)
	output := formatFlag(cmd, formatText, formatJSON)
	cmd.RunE = onWorkspace(func(w *workspace.Workspace, args []string) error {
		if w.Repo == nil {
			return git.ErrNoRepository
		}
		files, err := instructionFiles(w, args)
		if err != nil {
			return err
		}
		im := adopt.Importer{Existing: w.Policy.Written(), Progress: replayProgress(cmd.ErrOrStderr())}
		if im.History, err = history(cmd, w.Repo, *last); err != nil {
			return err
		}
		if im.Names, err = w.Tree.List(); err != nil {
			return err
		}
		if shell := (workspace.Shell{Command: *drafter, Stderr: cmd.ErrOrStderr()}); *drafter != "" {
			im.Drafter = func(prompt string) (string, error) { return shell.Run(cmd.Context(), prompt, nil) }
		}
		imported, err := im.Import(files)
		if err == nil && *write {
			err = imported.Write(w)
		}
		if err != nil {
			return err
		}
		return printListing(cmd, output, imported)
	})
	return cmd
}

// instructionFiles reads the files that the arguments name, or else those in the usual places.
func instructionFiles(w *workspace.Workspace, args []string) ([]instructions.File, error) {
	if len(args) == 0 {
		files, err := adopt.UsualInstructions(w.Tree)
		if files == nil && err == nil {
			err = fmt.Errorf("found no %s; name the file that holds your rules", report.Join(paths.Instructions, "or"))
		}
		return files, err
	}
	names, err := w.Files(args, "Markdown files", func(tree change.Tree, folder string) ([]string, error) {
		all, err := tree.List()
		return slices.DeleteFunc(slices.Clone(all), func(name string) bool {
			return folder != "." && !strings.HasPrefix(name, folder+"/") || !paths.MayHoldRules(name)
		}), err
	})
	if err != nil {
		return nil, err
	}
	return adopt.ReadInstructions(names, w.Read)
}
