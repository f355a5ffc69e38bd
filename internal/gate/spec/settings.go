package spec

import (
	"fmt"
	"slices"

	"github.com/gatepost-action/gatepost/internal/change"
	"github.com/gatepost-action/gatepost/internal/format/text"
	"github.com/gatepost-action/gatepost/internal/rule"
)

// Gate is the spec gate, with the settings of the policy's spec key.
type Gate struct {
	Paths         change.Patterns           `yaml:"paths"`          // Patterns of the specs. They replace detection.
	Except        change.Patterns           `yaml:"except"`         // Patterns of files that are not specs.
	Dialect       DialectName               `yaml:"dialect"`        // How every spec is judged. The default is detected.
	OnlyNew       *bool                     `yaml:"only_new"`       // Whether a spec's old faults only warn. The default is true.
	ExternalPaths change.Patterns           `yaml:"external_paths"` // Paths that specs mention but that belong to other projects.
	Headings      map[sectionRule][]heading `yaml:"headings"`       // More spellings of the required sections, by rule.
	Custom        []Custom                  `yaml:"custom"`         // Rules of your own.
}

// Validate refuses a custom rule whose id is taken.
func (s Gate) Validate() error {
	taken := rule.IDs(s.Rules())
	for _, c := range s.Custom {
		if slices.Contains(taken, c.ID) {
			return fmt.Errorf("duplicate id %q on line %d; rename the custom rule", c.ID, c.line)
		}
		taken = append(taken, c.ID)
	}
	return nil
}

func (s Gate) onlyNew() bool { return s.OnlyNew == nil || *s.OnlyNew }

// A sectionRule is the id of a rule that asks for a section.
type sectionRule string

func (sectionRule) Choices() (ids []string) {
	for _, about := range topics {
		ids = append(ids, about.rule)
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
