// Package spec is the gate that asks whether a spec is ready to be built from.
package spec

import (
	"errors"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/gatepost-action/gatepost/internal/change"
	"github.com/gatepost-action/gatepost/internal/gate/script"
	"github.com/gatepost-action/gatepost/internal/report"
)

// parallelSpecs bounds both memory and the reads in flight.
const parallelSpecs = 8

// A Gate judges specs. The zero Gate has the default policy.
type Gate struct {
	Settings Settings
	Levels   report.Levels
	// Policy is the tree at the policy's revision, where dialect markers, ignore
	// files and scripts are read.
	Policy change.Tree
	// Extra rules run after the built-in and custom ones.
	Extra []Rule
}

// A Draft is a spec to judge.
type Draft struct {
	Path string
	// Data, unless nil, is the content of Path, which then need not be in the tree.
	Data []byte
}

// Change judges the specs that a change touches.
func (g Gate) Change(c *change.Change) *report.Report {
	g.Policy = change.Snapshot(g.Policy)
	j := g.newJudge(repositoryOf(c, g.Policy))
	j.before = newRepository(c.Before, c.History, g.Policy)
	return j.all(g.touched(c))
}

// Files judges whole files, whatever their names. History may be nil.
func (g Gate) Files(tree change.Tree, history change.History, drafts []Draft) *report.Report {
	g.Policy = change.Snapshot(g.Policy)
	subjects := make([]subject, len(drafts))
	for i, draft := range drafts {
		subjects[i].Draft = draft
	}
	return g.newJudge(newRepository(tree, history, g.Policy)).all(subjects)
}

// A judge is a gate in the middle of one run.
type judge struct {
	Gate
	rules    []Rule
	headings map[*topic][]heading
	repo     *repository
	before   *repository // at the merge base; nil when no change is judged
}

func (g Gate) newJudge(repo *repository) *judge {
	j := &judge{Gate: g, rules: slices.Clone(rules), headings: g.Settings.headingsByTopic(), repo: repo}
	for i := range g.Settings.Custom {
		j.rules = append(j.rules, g.Settings.Custom[i].rule(g.Policy))
	}
	j.rules = append(j.rules, g.Extra...)
	return j
}

func (j *judge) all(subjects []subject) *report.Report {
	results := make([][]report.Result, len(subjects))
	// A goroutine for each spec would grow a stack for each.
	var workers sync.WaitGroup
	var taken atomic.Int64
	for range min(parallelSpecs, len(subjects)) {
		workers.Go(func() {
			for i := taken.Add(1) - 1; i < int64(len(subjects)); i = taken.Add(1) - 1 {
				results[i] = j.one(subjects[i])
			}
		})
	}
	workers.Wait()
	return report.New(slices.Concat(results...), j.repo.notes()...)
}

// one returns a result for each rule that is on.
func (j *judge) one(subject subject) []report.Result {
	d, _, err := j.classify(subject.Path)
	var s *Spec
	if err == nil {
		s, err = j.contextOf(d, j.repo).load(subject.Draft)
	}
	past := j.baseLoaderOf(subject, d)

	results := make([]report.Result, 0, len(j.rules))
	for _, rule := range j.rules {
		usual := rule.Severity
		if slices.Contains(d.lacks, rule.topic) {
			usual = report.Warning
		}
		severity, on := j.Levels.Of(rule.ID, usual)
		if !on {
			continue
		}
		result := report.Result{Gate: report.SpecGate, Rule: rule.ID, Subject: subject.Path, Severity: severity}
		switch {
		case err == nil:
			result = result.With(script.AsFinding(j.apply(rule, severity, s, past)))
		case !errors.Is(err, change.ErrNotFile):
			result = result.With(nil, err)
		case len(results) == 0: // one warning is enough
			result = result.With([]report.Finding{{
				Severity: report.Warning, Path: subject.Path, Message: "the spec was not checked: " + err.Error(),
				Hint: "commit the spec as a file, or list it under " + report.Code("spec.except"),
			}}, nil)
		default:
			result = result.Skipped(report.NotEvaluated, err.Error())
		}
		results = append(results, result)
	}
	return results
}

func (j *judge) contextOf(d *dialect, repo *repository) *specContext {
	return &specContext{dialect: d, repo: repo, headings: j.headings, external: j.Settings.ExternalPaths}
}
