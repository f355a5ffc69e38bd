package cli

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/gatepost-action/gatepost/internal/app/adopt"
	"github.com/gatepost-action/gatepost/internal/source/disk"
	"github.com/gatepost-action/gatepost/internal/source/git"
)

const nextSteps = `
Next:
  1. %s
  2. Once the job has run, require the status check "gatepost" in the branch's ruleset
     or protection rule. Require that job, not the check run "Gatepost report".
  3. A pull request can edit the workflow. Require review from code owners, and add
     this line, with your own team, to .github/CODEOWNERS:
       /.github/ @your-org/maintainers
`

func initCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "init",
		Short: "Propose a workflow and a policy that fit this repository",
		Long: `Print a workflow and a policy fitted to the repository's specs, migrations, manifests
and tests. A rule that recent commits would often have broken is offered as a warning.`,
		Example: "  gatepost init\n  gatepost init --write",
		Args:    none,
	}
	write := cmd.Flags().Bool("write", false, "create the files; nothing is overwritten")
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		repo, err := git.Open(cmd.Context(), ".")
		if err != nil {
			return err
		}
		defer repo.Close()
		history, err := repo.FirstParentLog(adopt.DefaultLast)
		if err != nil {
			return err
		}
		proposal, err := adopt.Propose(repo.WorkTree(), history, replayProgress(cmd.ErrOrStderr()))
		if err != nil {
			return err
		}
		out := bufio.NewWriter(cmd.OutOrStdout())
		return cmp.Or(offer(out, repo.Root, proposal, *write), out.Flush())
	}
	return cmd
}

// offer prints the proposal's files or creates them, and says what to do next.
func offer(out io.Writer, root string, p *adopt.Proposal, write bool) error {
	kept := 0
	for _, f := range p.Files {
		path := filepath.Join(root, f.Path)
		_, err := os.Lstat(path)
		switch exists := err == nil; {
		case !exists && !errors.Is(err, fs.ErrNotExist):
			return fmt.Errorf("cannot create %s: %w", f.Path, err)
		case exists && write:
			kept++
			fmt.Fprintf(out, "Kept %s, which already exists; `gatepost init` prints the proposal to copy from.\n", f.Path)
		case exists:
			fmt.Fprintf(out, "# ---- %s (exists; --write keeps yours) ----\n%s\n", f.Path, f.Text)
		case write:
			if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
				return err
			}
			if err := disk.WriteFile(path, []byte(f.Text)); err != nil {
				return err
			}
			fmt.Fprintf(out, "Created %s\n", f.Path)
		default:
			fmt.Fprintf(out, "# ---- %s ----\n%s\n", f.Path, f.Text)
		}
	}
	first := "Run `gatepost init --write` to create these files, and open a pull request with them."
	if write {
		first = "Commit the files and open a pull request with them."
		if kept == len(p.Files) {
			first = "Nothing was written. Copy what you want from `gatepost init`, and open a pull request."
		}
		fmt.Fprintln(out)
	}
	if len(p.Evidence) > 0 {
		fmt.Fprintln(out, "Proposed guardrails:")
	}
	for _, line := range p.Evidence {
		fmt.Fprintf(out, "  %s\n", line)
	}
	fmt.Fprintf(out, nextSteps, first)
	return nil
}
