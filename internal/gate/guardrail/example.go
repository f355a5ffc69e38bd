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
	Pass        []ExampleFile `yaml:"pass"`        // The files of a change that must pass.
	Fail        []ExampleFile `yaml:"fail"`        // The files of a change that must fail.
	Description *string       `yaml:"description"` // Stands for the title, the body and a commit's message.
	Labels      []string      `yaml:"labels"`      // The pull request's labels.

	line int
}

// An ExampleFile is one changed file of an example.
type ExampleFile struct {
	Path      string        `yaml:"path" jsonschema:"required"` // The changed file.
	Status    change.Status `yaml:"status"`                     // The default is modified, or renamed if "from" is set.
	From      string        `yaml:"from"`                       // Its path before a rename.
	Before    string        `yaml:"before"`                     // Its old content.
	After     string        `yaml:"after"`                      // Its new content.
	Additions int           `yaml:"additions"`                  // A number of further lines to add.
	Deletions int           `yaml:"deletions"`                  // A number of further lines to delete.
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
