package guardrail

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/gatepost-action/gatepost/internal/change"
	"github.com/gatepost-action/gatepost/internal/report"
)

// Limit fails when the changes that its selector picks are over a size.
type Limit struct {
	change.Selector `yaml:",inline"`
	Size            `yaml:",inline"`
	PerFile         bool `yaml:"per_file,omitempty"` // Apply the maximums to each file instead of the total.
}

// Validate refuses a limit that could never fail.
func (l *Limit) Validate() error {
	if l.PerFile && l.Files != nil {
		return errors.New(`"files" counts the whole change; remove it or "per_file"`)
	}
	return cmp.Or(l.Size.Validate(), validatePlain(l.Selector))
}

// Reading implements [Decider].
func (l *Limit) Reading() string {
	scope := "in total"
	if l.PerFile {
		scope = "in any one file"
	}
	reading := fmt.Sprintf("at most %s %s", l.words("and"), scope)
	if l.Paths == nil && l.Except == nil && l.Status == nil && l.Adds == nil {
		return reading
	}
	return fmt.Sprintf("%s, counting each %s that is %s", reading, noun(l.Selector), verb(l.Selector))
}

// Decide implements [Decider].
func (l *Limit) Decide(c *change.Change) ([]report.Finding, error) {
	files, unknown := c.Select(l.Selector)
	if l.PerFile {
		findings, err := l.eachFile(c, files)
		return findings, cmp.Or(unknown, err)
	}
	over, err := l.excess(c, files)
	if err = cmp.Or(unknown, err); over == "" {
		return nil, err
	}
	return []report.Finding{{Message: "this change has " + over, Hint: "split it into smaller changes", Involves: pathsOf(files)}}, err
}

func (l *Limit) eachFile(c *change.Change, files []change.File) (findings []report.Finding, err error) {
	for i, f := range files {
		over, failure := l.excess(c, files[i:i+1])
		if err = cmp.Or(err, failure); over != "" {
			findings = append(findings, at(f, report.Code(f.Path)+" has "+over, "change less of this file at once"))
		}
	}
	return findings, err
}
