package policy

import (
	"cmp"
	"errors"
	"io/fs"
	"slices"
	"strings"

	"github.com/gatepost-action/gatepost/internal/change"
	"github.com/gatepost-action/gatepost/internal/gate/guardrail"
	"github.com/gatepost-action/gatepost/internal/gate/script"
	"github.com/gatepost-action/gatepost/internal/gate/spec"
	"github.com/gatepost-action/gatepost/internal/report"
	"github.com/gatepost-action/gatepost/internal/rule"
)

// Resolve returns the policy in a tree that judges c, and the report on what c does to that policy. A change cannot
// alter the policy that judges it, but it can bring the first one or repair a broken one.
func Resolve(c *change.Change, revision change.Tree, file string) (*Policy, *report.Report, error) {
	file = cmp.Or(file, DefaultFile)
	files := loadFiles(revision, file)
	for _, err := range []error{files.ownErr, files.sdlcErr} {
		if isFetchError(err) {
			return nil, nil, err
		}
	}
	p, broken := files.policy()

	// The policy as it will be once the change is merged.
	var next *Policy
	var nextErr error
	touched, err := touchedFiles(c, revision, file, p)
	if err != nil {
		return nil, nil, err
	}
	if touched != nil {
		next, nextErr = Load(&mergedTree{Tree: c.Base, change: c, changed: changedPaths(c)}, file)
	}

	var notes []string
	switch {
	case broken != nil && next == nil:
		return nil, nil, cmp.Or(nextErr, broken)
	case next != nil && (broken != nil || files.own == nil && files.sdlc == nil && p.sameIn(c.Base)):
		cause := "The base has no policy"
		if broken != nil {
			cause = "This change repairs the base's broken policy"
		}
		p = interimPolicy(files, next)
		notes = append(notes, cause+", so the defaults and this change's own guardrails were applied. "+
			"Its scripts and other settings apply once it is merged.")
	case !p.sameIn(c.Base):
		notes = append(notes, "This policy differs from the base branch's, which CI will use; `--policy-ref` with the base shows CI's verdict.")
	}
	notes = append(notes, p.Notes()...)
	if next != nil {
		notes = append(notes, p.dropRepairedScripts(next, touched)...)
	}
	return p, report.New(review(c, p.Levels(), touched, next, nextErr), notes...), nil
}

// interimPolicy returns the policy for a change that brings or repairs one: the defaults in place of what is absent or broken,
// and the change's own guardrails, which can only make it stricter. Its scripts are left out, as none of its code is run.
func interimPolicy(files policyFiles, next *Policy) *Policy {
	if files.sdlcErr == nil { // then ours is the one that is absent or broken
		files.own = nil
	}
	p := files.merge()
	guardrails := p.Execute.Guardrails
	for _, g := range next.Execute.Guardrails {
		g.Script = ""
		switch i := slices.IndexFunc(guardrails, func(known guardrail.Guardrail) bool { return known.ID == g.ID }); {
		case i < 0:
			guardrails = append(guardrails, g)
		case guardrails[i].Empty():
			guardrails[i] = guardrails[i].Over(g)
		case p.Guardrails().Checks(guardrails[i]).Checks == nil:
			guardrails[i].Check = g.Check
		}
	}
	p.Execute.Guardrails = slices.DeleteFunc(guardrails, guardrail.Guardrail.Empty)
	return p
}

// dropRepairedScripts removes the scripts that do not load and that the change repairs or removes. They would
// otherwise fail the change that fixes them.
func (p *Policy) dropRepairedScripts(next *Policy, touched []string) (notes []string) {
	for _, name := range p.Scripts() {
		kept := slices.Contains(next.Scripts(), name)
		if kept && !slices.Contains(touched, string(name)) || !isBroken(p.tree, name) || kept && isBroken(next.tree, name) {
			continue
		}
		notes = append(notes, "The script "+report.Code(string(name))+" is broken at the base and was not run. "+
			"This change's version applies once it is merged.")
		for i := range p.Execute.Guardrails {
			if p.Execute.Guardrails[i].Script == name {
				p.Execute.Guardrails[i].Script = ""
			}
		}
		p.Execute.Guardrails = slices.DeleteFunc(p.Execute.Guardrails, guardrail.Guardrail.Empty)
		p.Spec.Custom = slices.DeleteFunc(p.Spec.Custom, func(c spec.Custom) bool { return c.Script == name })
	}
	return notes
}

func isBroken(tree change.Tree, name script.Path) bool {
	_, broken := errors.AsType[*rule.BrokenError](script.Compile(tree, name))
	return broken
}

// touchedFiles returns the files of the policy p that c adds, edits, deletes or shadows, also through a link or a
// parent folder. P is nil if the policy is broken.
func touchedFiles(c *change.Change, revision change.Tree, file string, p *Policy) ([]string, error) {
	changed := changedPaths(c)
	var touched []string
	for _, name := range slices.Concat(cmp.Or(p, &Policy{file: file}).sourcePaths(), misspellings) {
		places := []string{name}
		if e, err := change.Resolve(revision, name); err == nil {
			places = append(places, e.Path)
		} else if !errors.Is(err, fs.ErrNotExist) && !errors.Is(err, change.ErrNotFile) {
			return nil, err
		}
		for at := strings.LastIndexByte(name, '/'); at > 0; at = strings.LastIndexByte(name[:at], '/') {
			places = append(places, name[:at])
		}
		if slices.ContainsFunc(places, func(path string) bool { return changed[path] }) {
			touched = append(touched, name)
		}
	}
	return touched, nil
}

func changedPaths(c *change.Change) map[string]bool {
	changed := make(map[string]bool, len(c.Files))
	for _, f := range c.Files {
		changed[f.Path] = true
		if f.OldPath != "" {
			changed[f.OldPath] = true
		}
	}
	return changed
}
