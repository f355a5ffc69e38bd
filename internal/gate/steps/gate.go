// Package steps is the gate that asks whether agent definitions are well formed
// and bounded.
package steps

import (
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/gatepost-action/gatepost/internal/change"
	"github.com/gatepost-action/gatepost/internal/format/text"
	"github.com/gatepost-action/gatepost/internal/report"
)

const maxSize = 2 * change.MiB

// A Gate judges agent definitions.
type Gate struct {
	Settings Settings
	Levels   report.Levels
}

// A Reader returns the content of a file of at most limit bytes.
type Reader func(name string, limit int64) ([]byte, error)

func readerOf(tree change.Tree) Reader {
	return func(name string, limit int64) ([]byte, error) { return change.ReadFile(tree, name, limit) }
}

// open returns the agent in a file, or nil if there are no step tags.
func (r Reader) open(name string) (*agent, error) {
	data, err := r(name, maxSize)
	if errors.Is(err, change.ErrNotFile) {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	if a := read(text.Decode(data)); len(a.steps)+len(a.unmatchedTags) > 0 {
		return a, nil
	}
	return nil, nil
}

// Change judges the agents that c adds or edits. Conventions cover only the
// faults that a file did not have at the merge base.
func (g Gate) Change(c *change.Change) *report.Report {
	var results []report.Result
	for _, f := range c.Files {
		if f.Status == change.Deleted || !g.Settings.covers(f.Path) {
			continue
		}
		a, err := readerOf(c.After).open(f.Path)
		if a == nil && err == nil {
			continue
		}
		var before func() (*agent, error)
		if old := f.PathBefore(); g.Settings.covers(old) {
			before = sync.OnceValues(func() (*agent, error) { return readerOf(c.Before).open(old) })
		}
		results = append(results, g.judge(f.Path, a, err, before)...)
	}
	return report.New(results)
}

// Files judges whole files. One without steps is reported as not evaluated.
func (g Gate) Files(r Reader, names []string) *report.Report {
	var results []report.Result
	for _, name := range names {
		a, err := r.open(name)
		results = append(results, g.judge(name, a, err, nil)...)
	}
	return report.New(results)
}

// Find returns the Markdown files with steps under a folder ("." is the root):
// those that a change would have judged or, if there are none, any. A file that
// cannot be read is among them, so that judging it reports why.
func (g Gate) Find(tree change.Tree, folder string) ([]string, error) {
	names, err := tree.List()
	if err != nil {
		return nil, fmt.Errorf("cannot look for agents in %s: %w", folder, err)
	}
	prefix := strings.TrimPrefix(path.Clean(folder)+"/", "./")
	find := func(wanted func(string) bool) []string {
		return slices.DeleteFunc(slices.Clone(names), func(name string) bool {
			if !strings.HasPrefix(name, prefix) || !wanted(name) {
				return true
			}
			a, err := readerOf(tree).open(name)
			return a == nil && err == nil
		})
	}
	if found := find(g.Settings.covers); len(found) > 0 {
		return found, nil
	}
	return find(func(name string) bool { return isMarkdown(name) && !isForeign(name[len(prefix):]) }), nil
}

// judge runs the rules on what opening a file gave. Before, if not nil, opens
// its earlier version.
func (g Gate) judge(name string, a *agent, unread error, before func() (*agent, error)) []report.Result {
	var results []report.Result
	for _, r := range rules {
		severity, on := g.Levels.Of(r.ID, r.Severity)
		result := report.Result{Gate: report.StepsGate, Rule: r.ID, Subject: name, Severity: severity}
		switch {
		case !on:
		case unread != nil:
			results = append(results, result.With(nil, unread))
		case a == nil: // said once, not for every rule
			return []report.Result{result.Skipped(report.NotEvaluated, "the file has no `<step>` tags outside code and comments")}
		case r.summary == nil || len(a.steps) > 0:
			faults, err := r.newFaults(a, before)
			results = append(results, result.With(r.findings(name, a, faults), err))
		}
	}
	return results
}

// newFaults returns a's faults, less the breaches of a convention that it had before.
func (r rule) newFaults(a *agent, before func() (*agent, error)) ([]fault, error) {
	faults := r.check(a)
	if len(faults) == 0 || r.summary == nil || before == nil {
		return faults, nil
	}
	old, err := before()
	var tooLarge *change.TooLargeError
	if err != nil && !errors.As(err, &tooLarge) {
		return nil, fmt.Errorf("cannot tell what is new: %w", err)
	}
	if old == nil || len(old.steps) == 0 {
		return faults, nil
	}
	known := map[string]int{}
	for _, f := range r.check(old) {
		known[f.key]++
	}
	return slices.DeleteFunc(faults, func(f fault) bool {
		known[f.key]--
		return known[f.key] >= 0
	}), nil
}
