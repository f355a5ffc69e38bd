package spec

import (
	"fmt"
	"slices"

	"github.com/gatepost-action/gatepost/internal/change"
	"github.com/gatepost-action/gatepost/internal/format/text"
	"github.com/gatepost-action/gatepost/internal/report"
)

// Settings are the policy's spec key.
type Settings struct {
	// Paths, if given, replace detection.
	Paths  change.Patterns `yaml:"paths"`
	Except change.Patterns `yaml:"except"`
	// Dialect, if given, is how every spec is judged.
	Dialect DialectName `yaml:"dialect"`
	// OnlyNew, true unless set, lets faults that a spec already had only warn.
	OnlyNew *bool `yaml:"only_new"`
	// ExternalPaths are paths that specs mention but that belong to other projects.
	ExternalPaths change.Patterns `yaml:"external_paths"`
	// Headings are more spellings of the required sections.
	Headings map[sectionRule][]heading `yaml:"headings"`
	Custom   []Custom                  `yaml:"custom"`
}

// Validate refuses a custom rule whose id is taken.
func (s Settings) Validate() error {
	taken := RuleIDs()
	for _, c := range s.Custom {
		if slices.Contains(taken, c.ID) {
			return fmt.Errorf("duplicate id %q on line %d; rename the custom rule", c.ID, c.line)
		}
		taken = append(taken, c.ID)
	}
	return nil
}

func (s Settings) onlyNew() bool { return s.OnlyNew == nil || *s.OnlyNew }

// A sectionRule is the id of a rule that asks for a section.
type sectionRule string

func (r *sectionRule) UnmarshalText(content []byte) error {
	var ids []string
	for _, rule := range rules {
		if rule.topic != nil {
			ids = append(ids, rule.ID)
		}
	}
	if !slices.Contains(ids, string(content)) {
		return fmt.Errorf("%q asks for no section; use %s", content, report.Join(ids, "or"))
	}
	*r = sectionRule(content)
	return nil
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

func (s Settings) headingsByTopic() map[*topic][]heading {
	byTopic := map[*topic][]heading{}
	for _, rule := range rules {
		byTopic[rule.topic] = s.Headings[sectionRule(rule.ID)]
	}
	return byTopic
}
