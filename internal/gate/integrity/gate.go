// Package integrity is the gate that asks whether green was reached honestly, or by bending the tests and checks.
//
// Each rule looks at the patch first, and reads a file only if the patch gives it cause. It then compares the file at
// the merge base with the file at the head, so that what only moved or was reformatted is no finding.
package integrity

import (
	"errors"
	"fmt"
	"slices"

	"github.com/gatepost-action/gatepost/internal/change"
	"github.com/gatepost-action/gatepost/internal/gate"
	"github.com/gatepost-action/gatepost/internal/report"
	"github.com/gatepost-action/gatepost/internal/rule"
)

// Name is the gate's name in reports and policies.
const Name report.Gate = "integrity"

// Gate is the integrity gate. It has no settings.
type Gate struct{}

// rules are in the order of the report. Those that block come first, so they get the first of the ration of requests.
var rules = []rule.Rule[*inquiry]{
	testsSkipped, testsFocused, conflictMarkers, checksWeakened,
	testsRemoved, assertionsWeakened, workElided, suppressionsAdded, agentAccessWidened, descriptionMatchesDiff,
}

// maxRequests is the most that the gate asks of GitHub.
const maxRequests = 50

func (Gate) Rules() []rule.Info { return rule.Infos(rules) }

func (Gate) Loosens(gate.Gate) gate.Loosenings { return nil }

// IsOn reports whether any rule of the gate runs at these levels.
func IsOn(levels rule.Levels) bool {
	return slices.ContainsFunc(rules, func(r rule.Rule[*inquiry]) bool { _, on := levels.Of(r.Info); return on })
}

// Check judges the files that c changes.
func (Gate) Check(c *change.Change, env gate.Env) *report.Report {
	if len(c.Files) == 0 || !IsOn(env.Levels) {
		return report.New(nil)
	}
	files := newFiles(c, c.Edits(maxRequests))
	var results []report.Result
	var unread []*unreadError
	for _, r := range rules {
		q := &inquiry{change: c, files: files}
		judge := rule.Rule[*inquiry]{Info: r.Info, Check: func(q *inquiry) ([]report.Finding, error) {
			findings, err := r.Check(q)
			if err != nil {
				return nil, err
			}
			return q.conclude(findings, r.Info, env.Levels)
		}}
		results = append(results, rule.Run([]rule.Rule[*inquiry]{judge}, env.Levels, "", q)...)
		unread = append(unread, q.unread...)
	}
	return report.New(results, unreadNotes(unread)...)
}

// An inquiry is one rule's look at a change. It remembers what the rule needed and could not have.
type inquiry struct {
	change *change.Change
	files  []*file

	unread []*unreadError
	failed error
	// addedCode holds the lines of code that the change adds, without their indentation.
	addedCode memo[map[string]bool]
}

// succeeded reports whether err is nil, and otherwise keeps it for the rule's result.
func (q *inquiry) succeeded(err error) bool {
	if unread, ok := errors.AsType[*unreadError](err); ok {
		q.unread = append(q.unread, unread)
	} else if q.failed == nil {
		q.failed = err
	}
	return err == nil
}

// withCause returns the files that a rule is about, and whose hunks give it cause.
func (q *inquiry) withCause(about func(*file) bool, cause func(*file, change.Hunks) bool) (files []*file) {
	for _, f := range q.files {
		if !about(f) {
			continue
		}
		if hunks, err := f.hunks(); q.succeeded(err) && cause(f, hunks) {
			files = append(files, f)
		}
	}
	return files
}

// readable returns the files that a rule is about, and whose hunks can be had.
func (q *inquiry) readable(about func(*file) bool) []*file {
	return q.withCause(about, func(*file, change.Hunks) bool { return true })
}

// bothSides reads something from a file at the base and at the head. It reports whether both could be read.
func bothSides[T any](q *inquiry, f *file, read func(*side) (T, error)) (before, after T, ok bool) {
	after, err := read(&f.head)
	if err == nil {
		before, err = read(&f.base)
	}
	return before, after, q.succeeded(err)
}

// conclude decides what the files that were not read mean for a rule. What it found in the others counts.
func (q *inquiry) conclude(findings []report.Finding, r rule.Info, levels rule.Levels) ([]report.Finding, error) {
	slices.SortStableFunc(findings, compareFindings)
	if q.failed != nil || q.unread == nil {
		return findings, q.failed
	}
	severity, _ := levels.Of(r)
	blocks := severity == report.Error && slices.ContainsFunc(findings, func(f report.Finding) bool { return f.Severity != report.Warning })
	switch why := whyUnread(q.unread); {
	case blocks || severity == report.Error && levels.Sets(r):
		return findings, errors.New(why)
	case findings == nil:
		return nil, change.UnavailableError(why)
	}
	return findings, nil
}

// An unreadError says why a file was not compared. Unlike a failed fetch, running again would not help.
type unreadError struct {
	path, why string
	// needsCheckout reports that only the ration of requests stood in the way.
	needsCheckout bool
}

func (e *unreadError) Error() string { return report.Code(e.path) + " " + e.why }

func whyUnread(unread []*unreadError) string {
	if others := len(pathsOf(unread)) - 1; others > 0 {
		return fmt.Sprintf("%v, and %s went unread", unread[0], report.Plural(others, "more file"))
	}
	return unread[0].Error()
}

func pathsOf(unread []*unreadError) (paths []string) {
	for _, e := range unread {
		paths = append(paths, e.path)
	}
	slices.Sort(paths)
	return slices.Compact(paths)
}

func unreadNotes(unread []*unreadError) []string {
	if unread == nil {
		return nil
	}
	advice := "Review that by eye; a checkout would not help."
	if slices.ContainsFunc(unread, func(e *unreadError) bool { return e.needsCheckout }) {
		advice = "Add an `actions/checkout` step before Gatepost, so that files are read from disk."
	}
	return []string{"The integrity gate did not compare " + report.Some(pathsOf(unread)) + ". " + advice}
}
