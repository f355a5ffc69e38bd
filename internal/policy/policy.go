// Package policy reads and validates a repository's policy, and reviews changes to it. Each gate owns its settings.
package policy

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/gatepost-action/gatepost/internal/catalog"
	"github.com/gatepost-action/gatepost/internal/change"
	"github.com/gatepost-action/gatepost/internal/format/text"
	"github.com/gatepost-action/gatepost/internal/gate"
	"github.com/gatepost-action/gatepost/internal/gate/guardrail"
	"github.com/gatepost-action/gatepost/internal/gate/script"
	"github.com/gatepost-action/gatepost/internal/report"
	"github.com/gatepost-action/gatepost/internal/rule"
)

// A Policy is what a repository asks of a change. The zero value is the built-in defaults.
type Policy struct {
	Version       version                 `yaml:"version"` // The version of the policy format.
	Extends       []Parent                `yaml:"extends"` // The policies beneath this one, each as OWNER/REPO[/PATH][@REF] or ./PATH.
	Locked        []string                `yaml:"locked"`  // The guardrails, rules and gates that no other layer can loosen.
	Rules         map[rulesKey]rule.Level `yaml:"rules"`   // The level of a built-in rule, or of all the built-in rules of a gate.
	catalog.Gates `yaml:",inline"`
	Waivers       *bool `yaml:"waivers"`       // Whether a blocking result can be waived. The default is true.
	SelfApproval  bool  `yaml:"self_approval"` // Whether authors can label or waive their own pull request. The default is false.

	tree change.Tree              // the revision that the policy was read at
	file string                   // the path of our own file, even if it is absent
	off  [2][]guardrail.Guardrail // the guardrails that are turned off, as in guardrailLists

	places      map[string]place // where each key is set
	parents     []string         // the names of the layers beneath the repository's own files
	local       []string         // the files of those that are in the repository
	held        map[string]bool  // the keys that are locked, as in "rules.tests_skipped" or "execute.frozen"
	ignored     []report.Finding // the lines that a lock overrules
	orphans     []report.Finding // the lines that amend a guardrail which no parent has
	lacksParent bool             // one could not be read
	stale       []string         // as in [ancestry]
}

// Written returns the execute guardrails with those that are turned off.
func (p *Policy) Written() []guardrail.Guardrail {
	return slices.Concat(p.Execute.Guardrails, p.off[0])
}

// Levels returns the policy's settings for built-in rules.
func (p *Policy) Levels() rule.Levels {
	levels := make(rule.Levels, len(p.Rules))
	for key, level := range p.Rules {
		levels[string(key)] = level
	}
	return levels
}

// Env returns what the policy tells every gate. It has no model: a policy cannot name one.
func (p *Policy) Env() gate.Env {
	return gate.Env{Levels: p.Levels(), Policy: p.tree, SelfApproval: p.SelfApproval}
}

// Guardrails returns the checker of the execute guardrails.
func (p *Policy) Guardrails() guardrail.Checker { return p.Execute.Checker(p.Env()) }

// Scripts returns the scripts that the policy names.
func (p *Policy) Scripts() []script.Path {
	var paths []script.Path
	for _, path := range p.scriptFields() {
		paths = append(paths, *path)
	}
	slices.Sort(paths)
	return slices.Compact(paths)
}

// scriptFields returns the fields that name a script.
func (p *Policy) scriptFields() (fields []*script.Path) {
	for i := range p.Spec.Custom {
		fields = append(fields, &p.Spec.Custom[i].Script)
	}
	for _, list := range p.guardrailLists() {
		for i := range list {
			fields = append(fields, &list[i].Script)
		}
	}
	return slices.DeleteFunc(fields, func(path *script.Path) bool { return *path == "" })
}

// CacheNotes says which parents could not be reached, and were read from the cache.
func (p *Policy) CacheNotes() []string { return p.stale }

// Notes returns the [Policy.CacheNotes], and one on each setting that probably does not do what its author meant.
func (p *Policy) Notes() (notes []string) {
	notes = slices.Concat(p.stale, asNotes(p.orphans))
	if text.IsGarbled(fmt.Sprint(p.Spec.Paths, p.Spec.Except, p.Spec.ExternalPaths, p.Spec.Headings, p.Steps, p.Completion)) {
		notes = append(notes, "Some files or headings may have been missed: "+text.GarbledPattern+".")
	}
	if slip := gate.SlipInSelector(change.Selector{Paths: p.Spec.Paths, Except: p.Spec.Except}); slip != "" {
		notes = append(notes, "Some specs may have been missed: under `spec`, "+slip+".")
	}
	if slip := gate.SlipInPatterns(p.Steps.Paths); slip != "" {
		notes = append(notes, "Some agent definitions may have been missed: under `steps`, "+slip+".")
	}
	return notes
}

func asNotes(findings []report.Finding) (notes []string) {
	for _, f := range findings {
		notes = append(notes, fmt.Sprintf("%s: %s.", placeIn(f), f.Message))
	}
	return notes
}

func placeIn(f report.Finding) string { return report.Code(fmt.Sprintf("%s:%d", f.Path, f.Line)) }

func (p *Policy) AllowsWaivers() bool { return p.Waivers == nil || *p.Waivers }

// AllowsWaiverOf makes one exception to [Policy.AllowsWaivers]: without it, a parent that is gone could never be dropped.
func (p *Policy) AllowsWaiverOf(r report.Result) bool {
	isPolicyValid := r.Gate == catalog.PolicyValid.Gate && r.Rule == catalog.PolicyValid.ID
	return p.AllowsWaivers() || p.lacksParent && isPolicyValid && r.Status == report.Errored
}

// A rulesKey is the id of a built-in rule, or the name of a gate.
type rulesKey string

func (k *rulesKey) UnmarshalText(data []byte) error {
	*k = rulesKey(data)
	switch name := string(data); {
	case !slices.Contains(catalog.Names(), name):
		return catalog.UnknownName(name)
	case slices.ContainsFunc(catalog.Rules(), func(r rule.Info) bool { return r.ID == name && r.Fixed }):
		return fmt.Errorf("%q has no level to set; remove it", name)
	}
	return nil
}

// formatVersion is the one version of the policy format so far.
const formatVersion = 1

type version int

func (v *version) UnmarshalText(data []byte) error {
	if string(data) != strconv.Itoa(formatVersion) {
		return fmt.Errorf(`this Gatepost reads policy version %d, not %q; upgrade it, or set "version: %[1]d"`, formatVersion, data)
	}
	*v = formatVersion
	return nil
}
