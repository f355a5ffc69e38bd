package guardrail

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/gatepost-action/gatepost/internal/change"
	"github.com/gatepost-action/gatepost/internal/report"
)

// Require fails when a change calls for others that are missing.
type Require struct {
	When  change.Selector   `yaml:"when,omitempty"`             // The changes that call for others. {name} captures part of a path segment.
	Then  []change.Selector `yaml:"then" jsonschema:"required"` // Each must select something, for each captured value.
	Above *Size             `yaml:"above,omitempty"`            // The rule applies only to changes over this size.
}

// Validate refuses a requirement of nothing, and a capture that may be unbound.
func (r *Require) Validate() error {
	if len(r.Then) == 0 {
		return errors.New(`"then" is missing; say what must change too, as in "then: [{paths: [tests/]}]"`)
	}
	used := r.When.Except.Captures()
	if len(used) > 0 {
		return fmt.Errorf(`{%s} cannot capture in the "except" of "when"; use *`, used[0])
	}
	for _, then := range r.Then {
		used = slices.Concat(used, then.Paths.Captures(), then.Except.Captures())
	}
	for _, name := range used {
		lacks := func(p change.Pattern) bool { return !slices.Contains(change.Patterns{p}.Captures(), name) }
		if r.When.Paths == nil || slices.ContainsFunc(r.When.Paths, lacks) {
			return fmt.Errorf(`"then" uses {%s}; capture it in every path of "when"`, name)
		}
	}
	return nil
}

func (r *Require) Reading() string {
	condition := describeEvent(r.When)
	if r.Above != nil {
		condition += " (over " + r.Above.words("or") + " in all)"
	}
	needs := mapSlice(r.Then, func(then change.Selector) string { return "a " + noun(then) + " must be " + verb(withDefault(then)) })
	return fmt.Sprintf("when %s, %s", condition, report.Join(needs, "and"))
}

func (r *Require) Decide(c *change.Change) ([]report.Finding, error) {
	triggers, unknownErr := selectFiles(c, r.When)
	var findings []report.Finding
	groups := groupByCapture(r.When.Paths, slices.DeleteFunc(slices.Clone(triggers), r.isCounterpart))
	candidates := func(change.Patterns) []change.File { return c.Files }
	if len(groups) > 1 {
		candidates = change.NewIndex(c.Files).Candidates
	}
	for _, g := range groups {
		for _, then := range r.Then {
			then.Paths, then.Except = then.Paths.With(g.bindings), then.Except.With(g.bindings)
			ok, err := isMet(c, candidates(then.Paths), then)
			if unknownErr = cmp.Or(unknownErr, err); !ok && err == nil {
				findings = append(findings, unmetFinding(g.files, withDefault(then)))
			}
		}
	}
	if findings != nil && r.Above != nil {
		if over, err := r.Above.excess(c, r.When, triggers); over == "" {
			return nil, cmp.Or(unknownErr, err)
		}
	}
	return findings, unknownErr
}

// isCounterpart recognises "a.test.ts" under "{name}.ts needs {name}.test.ts". It matches both When and Then, but Then
// captures less of it, so it needs no test of its own.
func (r *Require) isCounterpart(f change.File) bool {
	trigger, _ := r.When.Paths.Bind(f.Path)
	return len(trigger) > 0 && slices.ContainsFunc(r.Then, func(then change.Selector) bool {
		counterpart, _ := then.Paths.Bind(f.Path)
		for name, value := range counterpart {
			if len(value) < len(trigger[name]) {
				return true
			}
		}
		return false
	})
}

// withDefault gives a "then" selector its default statuses.
func withDefault(then change.Selector) change.Selector {
	if then.Status == nil {
		then.Status = []change.Status{change.Added, change.Modified}
	}
	return then
}

func isMet(c *change.Change, candidates []change.File, then change.Selector) (met bool, err error) {
	for i, f := range candidates {
		picked, failure := search{withDefault(then), c}.among(candidates[i : i+1])
		if picked != nil && then.Adds != nil { // lines that came with a moved file were not written for this change
			picked, failure = search{change.Selector{Adds: then.Adds, In: then.In}, c}.among(candidates[i : i+1])
		}
		// A test that is edited as it is moved out of the tests is no new test.
		if picked != nil && (then.Status != nil || then.Covers(f)) {
			return true, nil
		}
		err = cmp.Or(err, failure)
	}
	return false, err
}

func unmetFinding(triggers []change.File, then change.Selector) report.Finding {
	cause := describeChange(triggers[0])
	if len(triggers) > 1 {
		cause = report.Some(pathsOf(triggers)) + " changed"
	}
	f := findingAt(triggers[0],
		fmt.Sprintf("%s, but no %s was %s", cause, noun(then), verb(then)),
		fmt.Sprintf("%s a %s%s in the same change", imperative(then), noun(then), linesClause(then)))
	f.Involves = pathsOf(triggers)
	return f
}

// A group is the triggering files that capture the same values.
type group struct {
	bindings change.Bindings
	files    []change.File
}

func groupByCapture(patterns change.Patterns, files []change.File) []group {
	if len(files) > 0 && patterns.Captures() == nil {
		return []group{{files: files}}
	}
	var groups []group
	index := map[string]int{}
	for _, f := range files {
		bindings, ok := patterns.Bind(f.Path)
		if !ok {
			bindings, _ = patterns.Bind(f.OldPath)
		}
		key := fmt.Sprintf("%q", bindings) // fmt sorts the keys
		if _, ok := index[key]; !ok {
			index[key] = len(groups)
			groups = append(groups, group{bindings: bindings})
		}
		groups[index[key]].files = append(groups[index[key]].files, f)
	}
	return groups
}
