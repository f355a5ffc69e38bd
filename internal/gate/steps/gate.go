// Package steps is the gate that asks whether agent definitions are well formed and bounded.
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
	"github.com/gatepost-action/gatepost/internal/gate"
	"github.com/gatepost-action/gatepost/internal/paths"
	"github.com/gatepost-action/gatepost/internal/report"
	"github.com/gatepost-action/gatepost/internal/rule"
)

// Gate is the steps gate, with the settings of the policy's steps key.
type Gate struct {
	Paths change.Patterns `yaml:"paths"` // Patterns of the agent definitions. The default is Markdown under any agents folder.
}

func (g Gate) Loosens(other gate.Gate) (list gate.Loosenings) {
	old := other.(Gate)
	list.If((g.Paths == nil) != (old.Paths == nil) || !g.Paths.Includes(old.Paths),
		"changes which files are agent definitions (`steps.paths`)")
	return list
}

// covers reports whether a changed file is judged, if it has steps.
func (g Gate) covers(name string) bool {
	if g.Paths != nil {
		return paths.IsMarkdown(name) && g.Paths.Match(name)
	}
	return paths.IsMarkdown(name) && !paths.IsForeign(path.Dir(name)) && strings.Contains("/"+strings.ToLower(name), "/agents/")
}

// Name is the gate's name in reports and policies.
const Name report.Gate = "steps"

const maxSize = 2 * change.MiB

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
	if a := parse(text.Decode(data)); len(a.steps)+len(a.unmatchedTags) > 0 {
		return a, nil
	}
	return nil, nil
}

// Check judges the agents that c adds or edits. Convention rules report only the violations that are new since the merge base.
func (g Gate) Check(c *change.Change, env gate.Env) *report.Report {
	var results []report.Result
	linked, err := c.ThroughLinks(func(name string) bool { return paths.IsMarkdown(name) && !g.covers(name) }, g.covers)
	if err != nil {
		results = rule.Unreadable(rules, env.Levels, "", err)
	}
	files := slices.Clip(c.Files)
	for _, name := range linked {
		if !slices.ContainsFunc(c.Files, func(f change.File) bool { return f.Path == name }) {
			files = append(files, change.File{Path: name, Status: change.Modified})
		}
	}
	for _, f := range files {
		if f.Status == change.Deleted || !g.covers(f.Path) {
			continue
		}
		a, err := readerOf(c.After).open(f.Path)
		if a == nil && err == nil {
			continue
		}
		var before func() (*agent, error)
		if old := f.PathBefore(); g.covers(old) {
			before = sync.OnceValues(func() (*agent, error) { return readerOf(c.Before).open(old) })
		}
		results = append(results, judge(definition{a, f.Path, before}, err, env.Levels)...)
	}
	return report.New(results)
}

// Lint judges whole files. One without steps is reported as not evaluated.
func Lint(r Reader, names []string, levels rule.Levels) *report.Report {
	var results []report.Result
	for _, name := range names {
		a, err := r.open(name)
		results = append(results, judge(definition{agent: a, path: name}, err, levels)...)
	}
	return report.New(results)
}

// Find returns the Markdown files with steps under a folder ("." is the root): those that the gate's paths cover or, if
// there are none, all of them. Unreadable files are included, so that judging them reports the error.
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
	if found := find(g.covers); len(found) > 0 {
		return found, nil
	}
	return find(func(name string) bool {
		return paths.IsMarkdown(name) && !paths.IsForeign(path.Dir(name[len(prefix):]))
	}), nil
}

// judge runs the rules on a file, or reports the error of opening it.
func judge(d definition, err error, levels rule.Levels) []report.Result {
	switch {
	case err != nil:
		return rule.Unreadable(rules, levels, d.path, err)
	case d.agent == nil:
		results := rule.Unreadable(rules, levels, d.path, change.UnavailableError("the file has no `<step>` tags outside code and comments"))
		return results[:min(1, len(results))] // said once, not for every rule
	}
	return rule.Run(rules, levels, d.path, d)
}
