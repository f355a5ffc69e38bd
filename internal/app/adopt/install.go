package adopt

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/gatepost-action/gatepost/internal/source/disk"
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

// Print shows the proposal's files, and says what to do next.
func (p *Proposal) Print(out io.Writer, root string) {
	for _, f := range p.Files {
		title := f.Path
		if _, err := os.Lstat(filepath.Join(root, f.Path)); err == nil {
			title += " (exists; --write keeps yours)"
		}
		fmt.Fprintf(out, "# ---- %s ----\n%s\n", title, f.Text)
	}
	p.printNextSteps(out, "Run `gatepost init --write` to create these files, and open a pull request with them.")
}

// Write creates those of the proposal's files that do not exist, and says what to do next.
func (p *Proposal) Write(out io.Writer, root string) error {
	first := "Nothing was written. Copy what you want from `gatepost init`, and open a pull request."
	for _, f := range p.Files {
		switch err := disk.CreateFile(filepath.Join(root, f.Path), []byte(f.Text)); {
		case errors.Is(err, fs.ErrExist):
			fmt.Fprintf(out, "Kept %s, which already exists; `gatepost init` prints the proposal to copy from.\n", f.Path)
		case err != nil:
			return fmt.Errorf("cannot create %s: %w", f.Path, err)
		default:
			first = "Commit the files and open a pull request with them."
			fmt.Fprintf(out, "Created %s\n", f.Path)
		}
	}
	fmt.Fprintln(out)
	p.printNextSteps(out, first)
	return nil
}

func (p *Proposal) printNextSteps(out io.Writer, firstStep string) {
	if len(p.Evidence) > 0 {
		fmt.Fprintln(out, "Proposed guardrails:")
	}
	for _, line := range p.Evidence {
		fmt.Fprintf(out, "  %s\n", line)
	}
	fmt.Fprintf(out, nextSteps, firstStep)
}
