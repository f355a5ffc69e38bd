// Package adopt helps a repository to start using Gatepost: it proposes a workflow and a policy, and replays
// guardrails on past commits.
package adopt

import (
	_ "embed" // the workflows
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/mod/semver"

	"github.com/gatepost-action/gatepost/internal/change"
	"github.com/gatepost-action/gatepost/internal/gate/guardrail"
	"github.com/gatepost-action/gatepost/internal/paths"
	"github.com/gatepost-action/gatepost/internal/policy"
	"github.com/gatepost-action/gatepost/internal/render"
	"github.com/gatepost-action/gatepost/internal/report"
	"github.com/gatepost-action/gatepost/internal/rule"
	"github.com/gatepost-action/gatepost/internal/source/disk"
	"github.com/gatepost-action/gatepost/internal/source/git"
)

//go:embed workflow.yml
var workflow string

//go:embed waiver_workflow.yml
var waiverWorkflow string

const (
	usesAction = "uses: gatepost-action/gatepost@"
	// A rule that fired on more than one commit in tolerance is offered as a warning.
	tolerance = 20
	// enoughHistory is the number of commits that it takes to show a team's habits.
	enoughHistory = 20
)

// A File is one that a repository needs. Its path is from the root.
type File struct{ Path, Text string }

// A Proposal is what a repository needs to adopt Gatepost.
type Proposal struct {
	Files      []File
	guardrails []proposedGuardrail
	notes      []string
}

// Propose fits a policy to the files in tree and to the rules written there, and its severities to history.
func Propose(tree change.Tree, history git.FirstParentLog, progress Progress) (*Proposal, error) {
	names, err := tree.List()
	if err != nil {
		return nil, err
	}
	sdlc, err := policy.Load(withoutPolicy{tree}, "")
	if err != nil {
		return nil, err
	}
	imported, notes, err := importHouseRules(tree, Importer{Names: names, Existing: sdlc.Written(), History: history, Progress: progress})
	if err != nil {
		return nil, err
	}
	others := sdlc.Guardrails()
	for _, g := range imported {
		others.Guardrails = append(slices.Clip(others.Guardrails), g.Guardrail)
	}
	offers := slices.DeleteFunc(offersFor(names), func(o offer) bool { return o.duplicatedBy(others) })
	offered, summary, err := tryOffers(offers, history, progress)
	if err != nil {
		return nil, err
	}
	p := &Proposal{guardrails: append(offered, imported...), notes: append(notes, summary.Notes...)}
	text, err := proposedPolicy{specNotes(tree, paths.Own(names)), hasOneHuman(history), sdlc.Execute.Guardrails, p.guardrails}.text()
	p.Files = []File{
		{".github/workflows/gatepost.yml", workflow},
		{policy.DefaultFile, text},
		{".github/workflows/gatepost-waiver.yml", waiverWorkflow},
	}
	return p, err
}

// Pin makes the workflows use a release's built image: that of its major tag, or of a pre-release's own.
func (p *Proposal) Pin(release string) {
	if semver.Prerelease(release) == "" {
		release = semver.Major(release)
	}
	for i, f := range p.Files {
		p.Files[i].Text = strings.ReplaceAll(f.Text, usesAction+"main", usesAction+release)
	}
}

// importHouseRules returns the drafts that `guardrails import` would write, and a note on the rest.
func importHouseRules(tree change.Tree, im Importer) (proposed []proposedGuardrail, notes []string, _ error) {
	files, err := UsualInstructions(tree)
	if files == nil || err != nil {
		return nil, nil, err
	}
	out, err := im.Import(files)
	if err != nil {
		return nil, nil, err
	}
	for i, d := range out.Guardrails {
		if !out.isNoisy(i) {
			proposed = append(proposed, proposedGuardrail{d.Guardrail, "Drafted from " + d.Source + "; " + out.evidence(i) + "."})
		}
	}
	if rest := len(out.Left) + len(out.Guardrails) - len(proposed); rest > 0 {
		notes = []string{fmt.Sprintf("Left out %s of %s; `gatepost guardrails import` says why.",
			report.Plural(rest, "written rule"), report.Join(out.Files, "and"))}
	}
	return proposed, notes, nil
}

// tryOffers gives each offer the severity that history supports.
func tryOffers(offers []offer, history git.FirstParentLog, progress Progress) (proposed []proposedGuardrail, _ *Summary, _ error) {
	// Each offer is followed by a guardrail that fires on the commits that could have broken it.
	var trial []guardrail.Guardrail
	for _, o := range offers {
		relevant := &guardrail.Forbid{}
		if o.Severity = rule.Level(report.Warning); o.Require != nil {
			relevant.Selector = o.Require.When
		}
		probe := guardrail.Guardrail{ID: o.ID + "-relevant", Severity: o.Severity, Check: guardrail.Check{Forbid: relevant}}
		trial = append(trial, o.Guardrail, probe)
	}
	summary, err := try(trial, history, progress)
	if err != nil {
		return nil, nil, err
	}
	for i, o := range offers {
		proposed = append(proposed, o.judge(summary.Guardrails[2*i], summary.Changes, summary.Guardrails[2*i+1].Fired))
	}
	return proposed, summary, nil
}

// withoutPolicy hides our own policy file, which may be broken and which `init` never overwrites.
type withoutPolicy struct{ change.Tree }

func (t withoutPolicy) Stat(name string) (change.Entry, error) {
	if name == policy.DefaultFile {
		return change.Entry{}, fs.ErrNotExist
	}
	return t.Tree.Stat(name)
}

// judge makes the offer an error if it would seldom have fired, and otherwise a warning.
func (o offer) judge(t Tally, changes, relevant int) proposedGuardrail {
	evidence := fmt.Sprintf("Would have fired on %d of the last %s.", t.Fired, report.Plural(changes, "commit"))
	if changes == 0 {
		evidence = "There is no history to try it on yet."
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
		o.Severity = rule.Level(report.Error)
		return proposedGuardrail{o.Guardrail, evidence}
	}
	o.Severity = rule.Level(report.Warning)
	return proposedGuardrail{o.Guardrail, evidence + " " + doubt + ", so it only warns."}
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
		fmt.Fprintf(out, "# ---- %s ----\n%s\n", title, render.VisibleLines(f.Text))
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
	if len(p.guardrails) > 0 {
		fmt.Fprintln(out, "Proposed guardrails:")
	}
	for _, g := range p.guardrails {
		fmt.Fprintf(out, "  %s (%s): %s\n    %s\n", g.ID, g.Severity, render.Visible(g.Description), render.Visible(g.evidence))
	}
	for _, note := range p.notes {
		fmt.Fprintf(out, "%s\n", render.Visible(note))
	}
	fmt.Fprintf(out, nextSteps, firstStep)
}
