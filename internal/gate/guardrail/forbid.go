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

func (f *Forbid) Validate() error {
	if f.When != nil {
		if err := validateNoCaptures(*f.When); err != nil {
			return err
		}
	}
	return validateNoCaptures(f.Selector)
}

func (f *Forbid) Reading() string {
	reading := fmt.Sprintf("no %s may be %s", noun(f.Selector), verb(f.Selector))
	if f.When != nil {
		return fmt.Sprintf("when %s, %s", describeEvent(*f.When), reading)
	}
	return reading
}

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
		notAllowed, hint := ", which is not allowed", undoHint(file)
		if other := slices.IndexFunc(trigger, func(t change.File) bool { return t != file }); other >= 0 {
			hint = "move one of the two to a change of its own"
			notAllowed += " in the same change as " + report.Code(trigger[other].Path)
		}
		if f.Adds == nil {
			findings = append(findings, findingAt(file, describeChange(file)+notAllowed, hint))
			continue
		}
		lines, _ := c.AddedMatches(file, f.Selector) // Select has just read them without an error
		for _, line := range lines {
			finding := findingAt(file, "an added line matches "+report.Code(f.Adds.String())+notAllowed, "remove or rewrite the line")
			finding.Line, finding.Source = line.Number, line.Text
			findings = append(findings, finding)
		}
	}
	return findings, err
}

func undoHint(f change.File) string {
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
