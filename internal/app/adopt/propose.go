// Package adopt helps a repository to start using Gatepost: it proposes a workflow and a policy, and replays
// guardrails on past commits.
package adopt

import (
	_ "embed" // the workflow
	"fmt"
	"io/fs"
	"path"
	"slices"
	"unicode/utf8"

	"github.com/gatepost-action/gatepost/internal/change"
	"github.com/gatepost-action/gatepost/internal/gate/guardrail"
	"github.com/gatepost-action/gatepost/internal/paths"
	"github.com/gatepost-action/gatepost/internal/policy"
	"github.com/gatepost-action/gatepost/internal/report"
	"github.com/gatepost-action/gatepost/internal/source/git"
)

//go:embed workflow.yml
var workflow string

const (
	// A rule that fired on more than one commit in tolerance is offered as a warning.
	tolerance = 20
	// enoughHistory is how many commits it takes to show a team's habits.
	enoughHistory = 20
)

// A File is one that a repository needs. Its path is from the root.
type File struct{ Path, Text string }

// A Proposal is what a repository needs to adopt Gatepost.
type Proposal struct {
	Files []File
	// Evidence has a line on how each proposed guardrail fared in history.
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
	inherited, err := sdlcGate(tree)
	if err != nil {
		return nil, err
	}
	d := draft{
		specNotes: specNotes(tree, names),
		inherited: inherited.Settings.Guardrails,
		offers:    slices.DeleteFunc(offersFor(names), func(r offer) bool { return r.duplicatedBy(inherited) }),
	}
	trial, err := policy.Load(change.MemoryTree{policy.DefaultFile: d.text()}, "")
	if err != nil {
		return nil, fmt.Errorf("the proposed policy does not load: %w", err)
	}
	// A first commit imports a project, and says nothing of how it is worked on.
	history.Entries = slices.DeleteFunc(slices.Clone(history.Entries), func(l git.LogEntry) bool { return l.Parent == "" })
	summary, err := Replay(trial, history, progress)
	if err != nil {
		return nil, err
	}
	p := &Proposal{}
	for i, tally := range summary.Guardrails {
		r := &d.offers[i]
		r.setSeverity(tally, summary.Changes, relevantCommits(trial.Execute.Guardrails[i], history))
		p.Evidence = append(p.Evidence, fmt.Sprintf("%s (%s): %s", r.id, r.severity, r.evidence))
	}
	p.Evidence = append(p.Evidence, summary.Notes...)
	p.Files = []File{{".github/workflows/gatepost.yml", workflow}, {policy.DefaultFile, d.text()}}
	return p, nil
}

// sdlcGate returns the guardrails that apply with no policy file of ours.
func sdlcGate(tree change.Tree) (guardrail.Checker, error) {
	p, err := policy.Load(withoutPolicy{tree}, "")
	if err != nil {
		return guardrail.Checker{}, err
	}
	return p.Guardrails(), nil
}

// withoutPolicy hides our own policy file, which may be broken and is kept anyway.
type withoutPolicy struct{ change.Tree }

func (t withoutPolicy) Stat(path string) (change.Entry, error) {
	if path == policy.DefaultFile {
		return change.Entry{}, fs.ErrNotExist
	}
	return t.Tree.Stat(path)
}

// relevantCommits counts the commits that put a rule to the test: for a requirement, those
// that changed what calls for it.
func relevantCommits(g guardrail.Guardrail, history git.FirstParentLog) (n int) {
	for _, entry := range history.Entries {
		if c, err := entry.Change(); err == nil && (g.Require == nil || slices.ContainsFunc(c.Files, g.Require.When.Picks)) {
			n++
		}
	}
	return n
}

// setSeverity lets the rule block only if history shows that it would seldom have.
func (r *offer) setSeverity(t Tally, changes, tried int) {
	r.evidence = fmt.Sprintf("Would have fired on %d of the last %s.", t.Fired, report.Plural(changes, "commit"))
	if changes == 0 {
		r.evidence = "There is no history to try it on yet."
	}
	var doubt string
	switch {
	case t.Fired*tolerance > tried:
		doubt = "That is often"
	case t.Errors > 0:
		doubt = "It could not be evaluated on " + report.Plural(t.Errors, "commit")
	case r.needsHistory && tried < enoughHistory:
		doubt = "Your habits do not show yet"
	default:
		r.severity = report.Error
		return
	}
	r.severity, r.evidence = report.Warning, r.evidence+" "+doubt+", so it only warns."
}
