package guardrail

import (
	"cmp"
	"errors"
	"fmt"
	"strings"

	"github.com/gatepost-action/gatepost/internal/change"
	"github.com/gatepost-action/gatepost/internal/format/diff"
)

// An Example is a small change that a guardrail must pass, or must fail.
type Example struct {
	Pass []ExampleFile `yaml:"pass"`
	Fail []ExampleFile `yaml:"fail"`
	// Description stands for the title, the body and a commit's message.
	Description *string  `yaml:"description"`
	Labels      []string `yaml:"labels"`

	line int
}

// An ExampleFile is one changed file of an example.
type ExampleFile struct {
	Path   string        `yaml:"path"`
	Status change.Status `yaml:"status"` // modified by default, or renamed with From
	From   string        `yaml:"from"`
	// Before and After are the file's contents, to which Deletions and Additions
	// each add that many lines.
	Before    string `yaml:"before"`
	After     string `yaml:"after"`
	Additions int    `yaml:"additions"`
	Deletions int    `yaml:"deletions"`
}

// SetLine records where the policy gives the example.
func (e *Example) SetLine(line int) { e.line = line }

// Validate asks for one outcome.
func (e *Example) Validate() error {
	if (e.Pass == nil) == (e.Fail == nil) {
		return errors.New(`list the changed files under either "pass" or "fail"`)
	}
	return nil
}

// Validate refuses a file that no change could hold.
func (f ExampleFile) Validate() error {
	const maxLines = 100_000
	switch {
	case f.Path == "":
		return errors.New(`"path" is missing`)
	case f.Status != "" && (f.Status == change.Renamed) != (f.From != ""):
		return errors.New(`"from" goes with the status renamed, and only with that`)
	case max(f.Additions, f.Deletions) > maxLines:
		return fmt.Errorf("an example changes at most %d lines of a file", maxLines)
	}
	return nil
}

// Change returns the change that the example describes.
func (e *Example) Change() *change.Change {
	before, after := change.MemoryTree{}, change.MemoryTree{}
	c := &change.Change{Before: before, Base: before, After: after}
	c.Lines = diff.Contents{Change: c}
	for _, ef := range append(e.Pass, e.Fail...) {
		f := change.File{Path: ef.Path, OldPath: ef.From, Status: cmp.Or(ef.Status, change.Modified)}
		old, now := strings.Repeat("deleted\n", ef.Deletions)+ef.Before, strings.Repeat("added\n", ef.Additions)+ef.After
		if ef.From != "" {
			f.Status, f.Edited = change.Renamed, old != now
		}
		if path := f.PathBefore(); path != "" {
			before[path] = old
		}
		if path := f.PathAfter(); path != "" {
			after[path] = now
		}
		c.Files = append(c.Files, f)
	}
	change.SortFiles(c.Files)
	c.Describe(e.Description, e.Labels)
	if e.Description != nil {
		c.Commits = func() ([]change.Commit, error) { return []change.Commit{{ID: "example", Message: *e.Description}}, nil }
	}
	return c
}
