// Package adopt helps a repository to start using Gatepost: it proposes a workflow and a policy, and replays
// guardrails on past commits.
package adopt

import (
	_ "embed" // the workflow
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"unicode/utf8"

	"github.com/gatepost-action/gatepost/internal/change"
	"github.com/gatepost-action/gatepost/internal/gate"
	"github.com/gatepost-action/gatepost/internal/gate/guardrail"
	"github.com/gatepost-action/gatepost/internal/paths"
	"github.com/gatepost-action/gatepost/internal/policy"
	"github.com/gatepost-action/gatepost/internal/report"
	"github.com/gatepost-action/gatepost/internal/source/disk"
	"github.com/gatepost-action/gatepost/internal/source/git"
)

//go:embed workflow.yml
var workflow string

const (
	// A rule that fired on more than one commit in tolerance is offered as a warning.
	tolerance = 20
	// enoughHistory is the number of commits that it takes to show a team's habits.
	enoughHistory = 20
)

// A File is one that a repository needs. Its path is from the root.
type File struct{ Path, Text string }

// A Proposal is what a repository needs to adopt Gatepost.
type Proposal struct {
	Files []File
	// Evidence says, for each proposed guardrail, how often it would have fired.
	Evidence []string
}

// Propose fits a policy to the files in tree, and its severities to history.
func Propose(tree change.Tree, history git.FirstParentLog, progress func(done, total int)) (*Proposal, error) {
	names, err := tree.List()
	if err != nil {
		return nil, err
	}
	names = slices.DeleteFunc(slices.Clone(names), func(name string) bool {
		return paths.IsForeign(path.Dir(name)) || !utf8.ValidString(name) // a policy could not spell it
	})
	sdlc, err := policy.Load(withoutPolicy{tree}, "")
	if err != nil {
		return nil, err
	}
	d := draft{
		specNotes:  specNotes(tree, names),
		worksAlone: hasOneHuman(history),
		inherited:  sdlc.Execute.Guardrails,
		offers:     slices.DeleteFunc(offersFor(names), func(o offer) bool { return o.duplicatedBy(sdlc.Guardrails()) }),
	}
	trial, err := policy.Load(change.MemoryTree{policy.DefaultFile: d.text()}, "")
	if err != nil {
		return nil, fmt.Errorf("the proposed policy does not load: %w", err)
	}
	// A first commit imports a project, and says nothing of how it is worked on.
	history.Entries = slices.DeleteFunc(slices.Clone(history.Entries), func(e git.LogEntry) bool { return e.Parent == "" })
	summary, err := replay(trial, []gate.Gate{trial.Execute}, history, progress)
	if err != nil {
		return nil, err
	}
	p := &Proposal{}
	for i, tally := range summary.Guardrails {
		o := &d.offers[i]
		o.setSeverity(tally, summary.Changes, relevantCommits(trial.Execute.Guardrails[i], history))
		p.Evidence = append(p.Evidence, fmt.Sprintf("%s (%s): %s", o.id, o.severity, o.evidence))
	}
	p.Evidence = append(p.Evidence, summary.Notes...)
	p.Files = []File{{".github/workflows/gatepost.yml", workflow}, {policy.DefaultFile, d.text()}}
	return p, nil
}

// withoutPolicy hides our own policy file, which may be broken and which `init` never overwrites.
type withoutPolicy struct{ change.Tree }

func (t withoutPolicy) Stat(name string) (change.Entry, error) {
	if name == policy.DefaultFile {
		return change.Entry{}, fs.ErrNotExist
	}
	return t.Tree.Stat(name)
}

// relevantCommits counts the commits that could have broken g: for a requirement, those that its "when" selects.
func relevantCommits(g guardrail.Guardrail, history git.FirstParentLog) (n int) {
	for _, entry := range history.Entries {
		if c, err := entry.Change(); err == nil && (g.Require == nil || slices.ContainsFunc(c.Files, g.Require.When.Picks)) {
			n++
		}
	}
	return n
}

// setSeverity makes the offer an error if it would seldom have fired, and otherwise a warning.
func (o *offer) setSeverity(t Tally, changes, relevant int) {
	o.evidence = fmt.Sprintf("Would have fired on %d of the last %s.", t.Fired, report.Plural(changes, "commit"))
	if changes == 0 {
		o.evidence = "There is no history to try it on yet."
	}
	var doubt string
	switch {
	case t.Fired*tolerance > relevant:
		doubt = "That is often"
	case t.Errors > 0:
		doubt = "It could not be evaluated on " + report.Plural(t.Errors, "commit")
	case o.needsHistory && relevant < enoughHistory:
		doubt = "Your habits do not show yet"
	default:
		o.severity = report.Error
		return
	}
	o.severity, o.evidence = report.Warning, o.evidence+" "+doubt+", so it only warns."
}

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
