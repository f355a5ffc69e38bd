package guardrail

import (
	"fmt"
	"slices"

	"github.com/gatepost-action/gatepost/internal/change"
	"github.com/gatepost-action/gatepost/internal/report"
)

// Forbid fails for each change that its selector picks.
type Forbid struct {
	change.Selector `yaml:",inline"`
	When            *change.Selector `yaml:"when,omitempty"` // The rule applies only if this selects something.
}

// Validate checks both selectors.
func (f *Forbid) Validate() error {
	if f.When != nil {
		if err := validatePlain(*f.When); err != nil {
			return err
		}
	}
	return validatePlain(f.Selector)
}

// Reading implements [Decider].
func (f *Forbid) Reading() string {
	reading := fmt.Sprintf("no %s may be %s", noun(f.Selector), verb(f.Selector))
	if f.When != nil {
		return fmt.Sprintf("when %s, %s", happens(*f.When), reading)
	}
	return reading
}

// Decide implements [Decider].
func (f *Forbid) Decide(c *change.Change) ([]report.Finding, error) {
	var trigger []change.File
	if f.When != nil && slices.ContainsFunc(c.Files, f.Picks) {
		var err error
		if trigger, err = c.Select(*f.When); trigger == nil {
			return nil, err
		}
	}
	files, err := c.Select(f.Selector)
	var findings []report.Finding
	for _, file := range files {
		company := ""
		if other := slices.IndexFunc(trigger, func(t change.File) bool { return t != file }); other >= 0 {
			company = " in the same change as " + report.Code(trigger[other].Path)
		}
		switch {
		case f.Adds != nil:
			lines, _ := c.AddedMatches(file, f.Adds) // they were known a moment ago
			for _, line := range lines {
				finding := at(file, "an added line matches "+report.Code(f.Adds.String())+", which is not allowed"+company, "remove or rewrite the line")
				finding.Line, finding.Source = line.Number, line.Text
				findings = append(findings, finding)
			}
		case company != "":
			findings = append(findings, at(file, what(file)+", which is not allowed"+company, "move one of the two to a change of its own"))
		default:
			findings = append(findings, at(file, what(file)+", which is not allowed", undo(file)))
		}
	}
	return findings, err
}

func undo(f change.File) string {
	switch f.Status {
	case change.Added:
		return "remove the file from this change"
	case change.Deleted:
		return "restore the file"
	case change.Renamed:
		return "move it back to " + report.Code(f.OldPath)
	default:
		return "revert the changes to this file"
	}
}
