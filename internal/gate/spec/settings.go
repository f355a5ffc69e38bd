package spec

import (
	"fmt"
	"slices"

	"github.com/gatepost-action/gatepost/internal/change"
	"github.com/gatepost-action/gatepost/internal/format/text"
	"github.com/gatepost-action/gatepost/internal/gate"
	"github.com/gatepost-action/gatepost/internal/report"
	"github.com/gatepost-action/gatepost/internal/rule"
)

// Gate is the spec gate, with the settings of the policy's spec key.
type Gate struct {
	Paths         change.Patterns           `yaml:"paths"`          // Patterns of the specs. They replace detection.
	Except        change.Patterns           `yaml:"except"`         // Patterns of files that are not specs.
	Dialect       DialectName               `yaml:"dialect"`        // How every spec is judged. The default is detected.
	OnlyNew       *bool                     `yaml:"only_new"`       // Whether only a spec's new faults can block. The default is true.
	ExternalPaths change.Patterns           `yaml:"external_paths"` // Paths that specs mention but that belong to other projects.
	Headings      map[sectionRule][]heading `yaml:"headings"`       // More spellings of the required sections, by rule.
	Custom        []Custom                  `yaml:"custom"`         // Rules of your own.
}

// Validate refuses a custom rule whose id is taken.
func (g Gate) Validate() error {
	taken := rule.IDs(g.Rules())
	for _, c := range g.Custom {
		if slices.Contains(taken, c.ID) {
			return fmt.Errorf("duplicate id %q on line %d; rename the custom rule", c.ID, c.line)
		}
		taken = append(taken, c.ID)
	}
	return nil
}

func (g Gate) onlyNew() bool { return g.OnlyNew == nil || *g.OnlyNew }

// A sectionRule is the id of a rule that asks for a section.
type sectionRule string

func (sectionRule) Choices() (ids []string) {
	for _, tp := range topics {
		ids = append(ids, tp.rule)
	}
	return ids
}

// A heading is a section's title as a policy spells it.
type heading string

func (h *heading) UnmarshalText(content []byte) error {
	if len(text.Words(string(content))) == 0 {
		return fmt.Errorf("the heading %q has no words; give the section's title", content)
	}
	*h = heading(content)
	return nil
}

func (g Gate) Loosens(other gate.Gate) (list gate.Loosenings) {
	old := other.(Gate)
	list.If((g.Paths == nil) != (old.Paths == nil) || !g.Paths.Includes(old.Paths), "changes which files are specs (`spec.paths`)")
	list.If(!old.Except.Includes(g.Except), "exempts more specs (`spec.except`)")
	list.If(g.Dialect != old.Dialect && g.Dialect != plain.name, "changes `spec.dialect`")
	list.If(g.onlyNew() && !old.onlyNew(), "lets old faults in specs pass (`spec.only_new`)")
	list.If(!old.ExternalPaths.Includes(g.ExternalPaths), "exempts more paths (`spec.external_paths`)")
	for _, id := range sectionRule("").Choices() {
		known := old.Headings[sectionRule(id)]
		added := slices.ContainsFunc(g.Headings[sectionRule(id)], func(h heading) bool { return !slices.Contains(known, h) })
		list.If(added, "accepts more headings for "+report.Code(id))
	}
	for _, was := range old.Custom {
		i := slices.IndexFunc(g.Custom, func(c Custom) bool { return c.ID == was.ID })
		list.If(i < 0, "removes the spec rule "+report.Code(was.ID))
		if i >= 0 {
			now := g.Custom[i]
			list.If(was.Severity != report.Warning && now.Severity == report.Warning, "makes the spec rule "+report.Code(was.ID)+" a warning")
			list.If(now.checks() != was.checks(), "changes what the spec rule "+report.Code(was.ID)+" asks")
		}
	}
	return list
}

func (c *Custom) checks() string {
	return fmt.Sprintf("%q %q %q %q", c.Section, c.MustMatch, c.MustNotMatch, c.Script)
}
