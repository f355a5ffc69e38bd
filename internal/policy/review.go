package policy

import (
	"cmp"
	"errors"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/gatepost-action/gatepost/internal/catalog"
	"github.com/gatepost-action/gatepost/internal/change"
	"github.com/gatepost-action/gatepost/internal/format/text"
	"github.com/gatepost-action/gatepost/internal/gate"
	"github.com/gatepost-action/gatepost/internal/gate/script"
	"github.com/gatepost-action/gatepost/internal/report"
	"github.com/gatepost-action/gatepost/internal/rule"
)

// review returns the results of policy_valid and policy_loosened. Touched lists the policy files that c changes. Next is
// the policy after the merge, or nil if that is broken or nothing is touched.
func (ps Parents) review(c *change.Change, levels rule.Levels, touched []string, next *Policy, nextErr error) (results []report.Result) {
	var base policyFiles
	var old *Policy
	var oldErr error
	if next != nil {
		base = ps.loadFiles(c.Base, next.file)
		old, oldErr = base.whole()
	}
	if touched != nil {
		findings, err := validate(next, nextErr)
		if next != nil {
			findings = append(findings, next.newlyIgnored(old)...)
		}
		results = catalog.PolicyValid.Report(levels, "", findings, err)
	}
	loosened, err := editedWorkflows(c)
	if next != nil {
		var loosenings gate.Loosenings
		switch {
		case oldErr == nil:
			loosenings = next.loosens(old)
		case isFetchError(oldErr):
			err = cmp.Or(err, oldErr)
		default: // of a policy that does not load, only the parents are known
			for _, l := range base.layers {
				loosenings.If(!slices.Contains(next.parents, l.at.String()), "no longer extends "+report.Code(l.at.String()))
			}
		}
		_, gone := c.After.Stat(touched[0])
		for _, what := range loosenings {
			loosened = append(loosened, report.Finding{
				Path: touched[0], Gone: gone != nil, Involves: touched,
				Message: "this change " + what, Hint: "have an owner of the policy confirm this; it applies once merged",
			})
		}
	}
	if next != nil || loosened != nil || err != nil {
		results = append(results, catalog.PolicyLoosened.Report(levels, "", loosened, err)...)
	}
	return results
}

// reviewLocks returns the result of policy_locked, if a lock overrules anything.
func (p *Policy) reviewLocks() []report.Result {
	if p.ignored == nil {
		return nil
	}
	findings := slices.Clone(p.ignored)
	for i, f := range findings {
		if !slices.Contains(p.sourcePaths(), f.Path) { // a line of another repository cannot be annotated
			findings[i] = report.Finding{Message: placeIn(f) + ": " + f.Message, Hint: f.Hint}
		}
	}
	return catalog.PolicyLocked.Report(p.Levels(), "", findings, nil)
}

// newlyIgnored returns the lines of the repository that have no effect in p, and were not so in old, which may be nil.
func (p *Policy) newlyIgnored(old *Policy) []report.Finding {
	return slices.DeleteFunc(slices.Concat(p.ignored, p.orphans), func(f report.Finding) bool {
		same := func(was report.Finding) bool { return was.Path == f.Path && was.Message == f.Message }
		return !slices.Contains(p.sourcePaths(), f.Path) || old != nil && slices.ContainsFunc(slices.Concat(old.ignored, old.orphans), same)
	})
}

// loosens lists what p lets pass that old may not.
func (p *Policy) loosens(old *Policy) (list gate.Loosenings) {
	for _, r := range catalog.Rules() {
		was, wasOn := old.Levels().Of(r)
		is, isOn := p.Levels().Of(r)
		list.If(wasOn && !isOn, "turns off "+report.Code(r.ID))
		list.If(was == report.Error && is == report.Warning, "makes "+report.Code(r.ID)+" a warning")
		dropsError := was == report.Error && old.Levels().Sets(r) && !p.Levels().Sets(r)
		list.If(r.FollowsHouse && dropsError, "demands "+report.Code(r.ID)+" only where the repository already keeps to it")
	}
	var unlocked []string
	for _, s := range old.Settings() {
		if s.Locked && !p.held[s.key] {
			unlocked = append(unlocked, report.Code(s.ID))
		}
	}
	list.If(unlocked != nil, "unlocks "+strings.Join(unlocked, ", "))
	list.If(!old.AllowsWaivers() && p.AllowsWaivers(), "allows waivers")
	list.If(!old.SelfApproval && p.SelfApproval, "lets authors approve their own exemptions")
	for _, name := range old.Scripts() {
		list.If(slices.Contains(p.Scripts(), name) && !sameFile(p.tree, old.tree, string(name)), "edits the script "+report.Code(string(name)))
	}
	for i, g := range p.All() {
		list = append(list, g.Loosens(old.All()[i])...)
	}
	return list
}

func validate(next *Policy, err error) ([]report.Finding, error) {
	const hint = "correct it, or every later change will be left without a verdict"
	if fault, ok := errors.AsType[*Error](err); ok {
		return []report.Finding{{Path: fault.File, Line: fault.Line, Message: fault.Message, Hint: hint}}, nil
	}
	if err != nil {
		return nil, err
	}
	var findings []report.Finding
	for _, name := range next.Scripts() {
		// Only compiled: none of a change's code is run.
		found, failure := rule.ReportBroken(nil, script.Compile(next.tree, name))
		findings, err = append(findings, found...), cmp.Or(err, failure)
	}
	return findings, err
}

// editedWorkflows finds the changes to workflows that run Gatepost.
func editedWorkflows(c *change.Change) ([]report.Finding, error) {
	var findings []report.Finding
	for _, f := range c.Files {
		name := f.PathBefore()
		if path.Dir(name) != ".github/workflows" {
			continue
		}
		data, err := change.ReadFile(c.Base, name, MaxSize)
		if err != nil && !errors.Is(err, fs.ErrNotExist) && !errors.Is(err, change.ErrNotFile) {
			return findings, err
		}
		if runsGatepost(name, text.Decode(data)) {
			findings = append(findings, report.Finding{
				Path: f.Path, Gone: f.Status == change.Deleted,
				Message: "this change alters " + report.Code(name) + ", a workflow that runs Gatepost",
				Hint:    "have an owner of the policy confirm that the check still runs as before",
			})
		}
	}
	return findings, nil
}

func runsGatepost(name, workflow string) bool {
	for line := range strings.Lines(strings.ToLower(workflow)) {
		line, _, _ = strings.Cut(line, "#")
		named := strings.Contains(line, "gatepost") || strings.Contains(name, "gatepost")
		if named && strings.Contains(line, "uses:") || strings.Contains(line, "gatepost check") {
			return true
		}
	}
	return false
}
