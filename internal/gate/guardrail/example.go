package guardrail

import (
	"cmp"
	"errors"
	"fmt"
	"strings"

	"github.com/gatepost-action/gatepost/internal/change"
	"github.com/gatepost-action/gatepost/internal/diff"
	"github.com/gatepost-action/gatepost/internal/report"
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

// Test runs each guardrail on its examples.
func (gate Gate) Test() []report.Result {
	var results []report.Result
	for _, g := range gate.Settings.Guardrails {
		r := report.Result{Gate: report.GuardrailGate, Rule: "examples", Subject: string(g.ID), Severity: report.Error}
		if g.Examples == nil {
			results = append(results, r.Skipped(report.NotEvaluated, "it has no examples"))
			continue
		}
		alone := gate
		alone.Settings = Settings{Guardrails: []Guardrail{g}}
		var findings []report.Finding
		for _, e := range g.Examples {
			if problem := e.mismatch(alone.Change(e.Change())[0]); problem != "" {
				findings = append(findings, report.Finding{
					Path: g.File, Line: e.line,
					Message: fmt.Sprintf("this example of %s %s", report.Code(string(g.ID)), problem),
					Hint:    "correct the guardrail or the example",
				})
			}
		}
		results = append(results, r.With(findings, nil))
	}
	return results
}

func (e *Example) mismatch(r report.Result) string {
	switch failed := r.Status == report.Failed; {
	case r.Status == report.NotEvaluated || r.Status == report.Errored:
		return "was not decided: " + r.Reason
	case failed && e.Fail == nil:
		return "should pass, but " + r.Findings[0].Message
	case !failed && e.Fail != nil:
		return "should fail, but passes: " + r.Reading
	default:
		return ""
	}
}
