package policy

import (
	"errors"
	"slices"
	"strings"

	"github.com/gatepost-action/gatepost/internal/change"
	"github.com/gatepost-action/gatepost/internal/format/data"
	"github.com/gatepost-action/gatepost/internal/gate/guardrail"
	"github.com/gatepost-action/gatepost/internal/gate/script"
	"github.com/gatepost-action/gatepost/internal/gate/spec"
	"github.com/gatepost-action/gatepost/internal/lazy"
	"github.com/gatepost-action/gatepost/internal/report"
	"github.com/gatepost-action/gatepost/internal/rule"
)

// extendsEntry matches the line of the key "extends", and the lines after it that are indented, list items or comments.
var extendsEntry = lazy.Regexp(`(?m)^["']?extends["']? *:.*(\n([ \t#\]-].*)?$)*`)

// parentsOfBroken returns the parents that a broken policy names, so that they still bind the change that repairs it.
func parentsOfBroken(content string) (parents []Parent) {
	entry := extendsEntry().FindString(content)
	firstLine, _, _ := strings.Cut(entry, "\n")
	for _, part := range []string{content, entry, firstLine} {
		root, _ := data.ParseYAML(part) // nil if the fault is in this part
		extends := root.At(extendsKey)
		if extends == nil {
			continue
		}
		for _, name := range append(slices.Clip(extends.Items()), extends) {
			var parent Parent
			if parent.UnmarshalText([]byte(name.Text)) == nil {
				parents = append(parents, parent)
			}
		}
		break
	}
	return parents
}

// mayBeMendedBy reports whether a change leads to a policy that loads, by editing the extends line or a local parent.
func (f policyFiles) mayBeMendedBy(next *Policy, touched []string) bool {
	return next != nil && (!slices.Equal(next.Extends, f.own.Extends) ||
		slices.ContainsFunc(f.local, func(name string) bool { return slices.Contains(touched, name) }))
}

// interimPolicy returns the policy for a change that brings or repairs one: the defaults in place of what is absent or broken,
// and the change's own guardrails, which can only make it stricter. Its scripts are left out, as none of its code is run.
func interimPolicy(files policyFiles, next *Policy) *Policy {
	if files.sdlcErr == nil { // then ours is the one that is absent or broken
		files.own = nil
	}
	p := files.merge()
	guardrails, inherited := p.Execute.Guardrails, flatten(files.layers).Execute.Guardrails
	for _, g := range next.Execute.Guardrails {
		g.Script = ""
		same := func(known guardrail.Guardrail) bool { return known.ID == g.ID }
		switch i := slices.IndexFunc(guardrails, same); {
		case i < 0:
			guardrails = append(guardrails, g)
		case slices.ContainsFunc(inherited, same): // a change does not get to say what a parent's guardrail checks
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
