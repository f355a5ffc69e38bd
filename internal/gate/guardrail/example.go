package guardrail

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/gatepost-action/gatepost/internal/change"
	"github.com/gatepost-action/gatepost/internal/format/diff"
	"github.com/gatepost-action/gatepost/internal/report"
	"github.com/gatepost-action/gatepost/internal/rule"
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

// Validate requires either Pass or Fail.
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

// examplesHold runs the examples of a checker's only guardrail.
var examplesHold = rule.Rule[Checker]{
	Info: rule.Info{
		ID: "examples", Gate: report.GuardrailGate, Default: report.Error,
		Summary: "A guardrail passes and fails its own examples as they say.",
		Doc:     "`guardrails test` runs each guardrail on the changes under its `examples` key. One that has none is not evaluated.",
		Why:     "A pattern with a slip in it matches nothing, and nothing else would show that.",
		Example: policyExample(
			"test",
			"{id: frozen, forbid: {paths: vendors/}, examples: [{fail: {path: vendor/a.go}}]}",
			"{id: frozen, forbid: {paths: vendor/}, examples: [{fail: {path: vendor/a.go}}]}",
		),
	},
	Check: func(k Checker) (findings []report.Finding, _ error) {
		g := k.Guardrails[0]
		if g.Examples == nil {
			return nil, change.UnavailableError("it has no examples")
		}
		for _, e := range g.Examples {
			if problem := e.mismatch(k.Change(e.Change())[0]); problem != "" {
				message := fmt.Sprintf("this example of %s %s", report.Code(string(g.ID)), problem)
				findings = append(findings, report.Finding{Path: g.File, Line: e.line, Message: message, Hint: "correct the guardrail or the example"})
			}
		}
		return findings, nil
	},
}

// Test runs each guardrail, and each of the plan's, on its examples.
func (k Checker) Test(plan []Guardrail) (results []report.Result) {
	for i, g := range slices.Concat(k.Guardrails, plan) {
		name, alone := string(g.ID), k
		if i >= len(k.Guardrails) {
			name = "plan: " + name // the two lists can share an id
		}
		alone.Settings = Settings{Guardrails: []Guardrail{g}}
		results = append(results, rule.Run([]rule.Rule[Checker]{examplesHold}, k.Levels, name, alone)...)
	}
	return results
}

// mismatch says how r differs from the example's expected outcome, or returns "".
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
