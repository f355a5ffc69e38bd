// Package spec is the gate that asks whether a spec is ready to be built from.
package spec

import (
	"errors"
	"fmt"
	"slices"

	"golang.org/x/sync/errgroup"

	"github.com/gatepost-action/gatepost/internal/change"
	"github.com/gatepost-action/gatepost/internal/markdown"
	"github.com/gatepost-action/gatepost/internal/report"
	"github.com/gatepost-action/gatepost/internal/textfile"
)

const (
	maxSize = 2 * change.MiB
	// parallelSpecs bounds both memory and the reads in flight.
	parallelSpecs = 8
)

// Settings are the policy's spec key.
type Settings struct {
	// Paths, if given, replace detection.
	Paths  change.Patterns `yaml:"paths"`
	Except change.Patterns `yaml:"except"`
}

// A Gate judges specs. The zero Gate has the default policy.
type Gate struct {
	Settings Settings
	Levels   report.Levels
}

// Change judges the specs that a change adds, edits or renames.
func (g Gate) Change(c *change.Change) []report.Result {
	var paths []string
	for _, f := range c.Files {
		if f.Status != change.Deleted && g.Settings.selects(f.Path) {
			paths = append(paths, f.Path)
		}
	}
	return g.judgeAll(repositoryOf(c), paths)
}

// Files judges the named files, whatever their names.
func (g Gate) Files(tree change.Tree, paths []string) []report.Result {
	return g.judgeAll(&repository{head: newIndex(tree, nil)}, paths)
}

func (g Gate) judgeAll(repo *repository, paths []string) []report.Result {
	results := make([][]report.Result, len(paths))
	var group errgroup.Group
	group.SetLimit(parallelSpecs)
	for i, path := range paths {
		group.Go(func() error {
			results[i] = g.judge(repo, path)
			return nil
		})
	}
	_ = group.Wait() // faults are results
	return slices.Concat(results...)
}

// judge returns one result for each rule that is on.
func (g Gate) judge(repo *repository, path string) []report.Result {
	s, err := load(repo, path)
	results := make([]report.Result, 0, len(rules))
	for _, rule := range rules {
		severity, on := g.Levels.Of(rule.ID, rule.Severity)
		if !on {
			continue
		}
		result := report.Result{Gate: report.SpecGate, Rule: rule.ID, Subject: path, Severity: severity}
		switch {
		case err == nil:
			result = result.With(rule.Check(s))
		case !errors.Is(err, change.ErrNotFile):
			result = result.With(nil, err)
		case len(results) == 0: // one warning is enough
			result = result.With([]report.Finding{{
				Severity: report.Warning, Path: path, Message: "the spec was not checked: " + err.Error(),
				Hint: "commit the spec as a file, or list it under " + report.Code("spec.except"),
			}}, nil)
		default:
			result = result.Skipped(report.NotEvaluated, err.Error())
		}
		results = append(results, result)
	}
	return results
}

func load(repo *repository, path string) (*Spec, error) {
	data, err := change.ReadFile(repo.head.tree, path, maxSize)
	if _, tooLarge := errors.AsType[*change.TooLargeError](err); tooLarge || errors.Is(err, change.ErrNotFile) {
		return nil, err
	}
	if err != nil {
		return nil, fmt.Errorf("cannot read %s: %w", path, err)
	}
	if textfile.IsBinary(data) {
		return nil, fmt.Errorf("%s is not text; save it as UTF-8", path)
	}
	doc := markdown.Parse(textfile.Text(data))
	return &Spec{Path: path, Doc: doc, dialect: &plain, titles: readTitles(doc), repo: repo}, nil
}
