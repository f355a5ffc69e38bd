package guardrail

import (
	"fmt"
	"slices"
	"strings"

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
		if trigger, err = selectFiles(c, *f.When); trigger == nil {
			return nil, err
		}
	}
	matches, err := search{f.Selector, c}.among(c.Files)
	var findings []report.Finding
	for _, m := range matches {
		file := m.File
		notAllowed, hint := ", which is not allowed", undoHint(file)
		if other := slices.IndexFunc(trigger, func(t change.File) bool { return t != file }); other >= 0 {
			hint = "move one of the two to a change of its own"
			notAllowed += " in the same change as " + report.Code(trigger[other].Path)
		}
		findings = append(findings, f.findings(m, notAllowed, hint)...)
	}
	return findings, err
}

// findings returns one for each matching line, or else one for the file.
func (f *Forbid) findings(m match, notAllowed, hint string) (findings []report.Finding) {
	switch {
	case f.Adds != nil:
		for _, line := range m.added {
			finding := findingAt(m.File, "an added line matches "+quote(f.Adds)+notAllowed, "remove or rewrite the line")
			finding.Line, finding.Source = line.Number, line.Text
			findings = append(findings, finding)
		}
		return findings
	case f.Removes != nil:
		lines := mapSlice(m.removed, func(line change.Line) string { return strings.TrimSpace(line.Text) })
		lost := fmt.Sprintf("%s loses %s matching %s", report.Code(m.PathBefore()), report.Plural(len(lines), "line"), quote(f.Removes))
		return []report.Finding{findingAt(m.File, lost+notAllowed, "restore "+report.Some(lines))}
	case f.Lacks != nil:
		return []report.Finding{findingAt(m.File, report.Code(m.Path)+" lacks "+quote(f.Lacks)+notAllowed, "add it to the file")}
	case f.Contains != nil:
		return []report.Finding{findingAt(m.File, describeChange(m.File)+" and contains "+quote(f.Contains)+notAllowed, hint)}
	}
	return []report.Finding{findingAt(m.File, describeChange(m.File)+notAllowed, hint)}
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
