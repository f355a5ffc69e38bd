package guardrail

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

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
	return cmp.Or(l.Size.Validate(), validateNoCaptures(l.Selector))
}

func (l *Limit) Reading() string {
	scope := "in total"
	if l.PerFile {
		scope = "in any one file"
	}
	reading := fmt.Sprintf("at most %s %s", l.words("and"), scope)
	if l.Paths == nil && l.Except == nil && l.Status == nil && !l.ReadsContent() {
		return reading
	}
	return fmt.Sprintf("%s, counting each %s that is %s", reading, noun(l.Selector), verb(l.Selector))
}

func (l *Limit) Decide(c *change.Change) ([]report.Finding, error) {
	files, err := selectFiles(c, l.Selector)
	if !l.PerFile {
		over, countErr := l.excess(c, l.Selector, files)
		if err = cmp.Or(err, countErr); over == "" {
			return nil, err
		}
		return []report.Finding{{
			Message: "this change has " + over, Hint: "split it into smaller changes",
			Involves: pathsOf(files), Largest: l.largest(c, l.Selector, files),
		}}, err
	}
	var findings []report.Finding
	for i, f := range files {
		over, countErr := l.excess(c, l.Selector, files[i:i+1])
		if err = cmp.Or(err, countErr); over != "" {
			findings = append(findings, findingAt(f, report.Code(f.Path)+" has "+over, "change less of this file at once"))
		}
	}
	return findings, err
}

// A Size is a set of inclusive maximums; nil is no maximum.
type Size struct {
	Files     *int `yaml:"files,omitempty"`     // A number of changed files.
	Lines     *int `yaml:"lines,omitempty"`     // A number of lines, added plus deleted.
	Additions *int `yaml:"additions,omitempty"` // A number of added lines.
	Deletions *int `yaml:"deletions,omitempty"` // A number of deleted lines.
}

// Validate refuses a size with no maximum.
func (s Size) Validate() error {
	if s == (Size{}) {
		return errors.New(`no size is given; set "files", "lines", "additions" or "deletions"`)
	}
	return nil
}

type measure struct {
	unit    string
	maximum *int
	actual  int
}

func (m measure) exceeded() bool { return m.maximum != nil && m.actual > *m.maximum }

func (s Size) measures(files int, lines change.Count) []measure {
	return []measure{
		{"changed file", s.Files, files},
		{"changed line", s.Lines, lines.Additions + lines.Deletions},
		{"added line", s.Additions, lines.Additions},
		{"deleted line", s.Deletions, lines.Deletions},
	}
}

func (s Size) words(conjunction string) string {
	var parts []string
	for _, m := range s.measures(0, change.Count{}) {
		if m.maximum != nil {
			parts = append(parts, report.Plural(*m.maximum, m.unit))
		}
	}
	return report.Join(parts, conjunction)
}

// excess says how the files of a selector are over the size, or returns "" if they are not. An error means that some lines could not be
// counted: an excess is then still certain, but its absence is not.
func (s Size) excess(c *change.Change, selector change.Selector, files []change.File) (string, error) {
	total, err := s.count(c, selector, files)
	var over []string
	for _, m := range s.measures(len(files), total) {
		if m.exceeded() {
			over = append(over, fmt.Sprintf("%s, over the limit of %d", report.Plural(m.actual, m.unit), *m.maximum))
		}
	}
	return strings.Join(over, ", and "), err
}

// count sums the lines that could be counted. It reads nothing if no maximum is about lines.
func (s Size) count(c *change.Change, selector change.Selector, files []change.File) (change.Count, error) {
	var total change.Count
	var err error
	if s.Lines != nil || s.Additions != nil || s.Deletions != nil {
		for _, f := range files {
			seen := selector.Sees(f)
			count, failure := c.Lines.Count(seen)
			if seen.Entered && f.Edited && s.Deletions != nil { // what was cut on the way in counts too
				edit, editErr := c.Lines.Count(f)
				count.Deletions, failure = edit.Deletions, cmp.Or(failure, editErr)
			}
			total.Additions += count.Additions
			total.Deletions += count.Deletions
			err = cmp.Or(err, failure)
		}
	}
	return total, err
}

// largest returns the few files that add most to the first maximum of lines that is exceeded, if one is.
// It drops the errors of counting, which [Size.excess] reports.
func (s Size) largest(c *change.Change, selector change.Selector, files []change.File) []report.FileSize {
	const shown = 3
	measured := func(files ...change.File) []measure {
		lines, _ := s.count(c, selector, files)
		return s.measures(0, lines)
	}
	exceeded := slices.IndexFunc(measured(files...), measure.exceeded)
	if exceeded < 0 {
		return nil
	}
	var sizes []report.FileSize
	for _, f := range files {
		if lines := measured(f)[exceeded].actual; lines > 0 {
			sizes = append(sizes, report.FileSize{Path: f.Path, Lines: lines})
		}
	}
	slices.SortStableFunc(sizes, func(a, b report.FileSize) int { return cmp.Compare(b.Lines, a.Lines) })
	return sizes[:min(shown, len(sizes))]
}
