// Package spec is the gate that asks whether a spec is ready to be built from.
package spec

import (
	"errors"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/gatepost-action/gatepost/internal/change"
	"github.com/gatepost-action/gatepost/internal/format/bmad"
	"github.com/gatepost-action/gatepost/internal/gate"
	"github.com/gatepost-action/gatepost/internal/report"
	"github.com/gatepost-action/gatepost/internal/rule"
)

// Name is the gate's name in reports and policies.
const Name report.Gate = "spec"

// parallelSpecs bounds both memory and the reads in flight.
const parallelSpecs = 8

// A Checker judges specs. The zero value has the default policy.
type Checker struct {
	Gate
	gate.Env
	// Extra rules run after the built-in and custom ones.
	Extra []Rule

	storyFolders *bmad.Folders
}

// forOneRun returns g with caches of what it looks up at the policy's revision.
func (g Checker) forOneRun() Checker {
	g.Policy = change.Snapshot(g.Policy)
	g.storyFolders = bmad.NewFolders(g.Policy)
	return g
}

// A Draft is a spec to judge.
type Draft struct {
	Path string
	// Data, unless nil, is the content of Path, which then need not be in the tree.
	Data []byte
}

// Check judges the specs that a change touches.
func (g Gate) Check(c *change.Change, env gate.Env) *report.Report {
	checker := Checker{Gate: g, Env: env}.forOneRun()
	j := checker.newJudge(repositoryOf(c, checker.Policy))
	j.baseRepo = newRepository(c.Before, c.History, checker.Policy)
	if g.Paths == nil && g.Dialect == "" {
		j.houses = j.newHouses()
	}
	specs, err := j.changedSpecs(c)
	r := j.judgeAll(specs)
	if err != nil {
		r = report.Merge(r, report.New(rule.Unreadable(j.rules, j.Levels, "", err)))
	}
	return report.Merge(r, report.New(j.inOtherFormats(c)))
}

// inOtherFormats returns a result for each changed document that the policy calls a spec, and that cannot be read as one.
func (j *judge) inOtherFormats(c *change.Change) (results []report.Result) {
	for _, f := range c.Files {
		if f.Status != change.Deleted && j.Paths.Match(f.Path) && !j.Except.Match(f.Path) && j.isInOtherFormat(f.Path) {
			why := change.UnavailableError("Gatepost reads specs only in Markdown; list this one under `spec.except`, or convert it")
			all := rule.Unreadable(j.rules, j.Levels, f.Path, why)
			results = append(results, all[:min(1, len(all))]...) // said once, not for every rule
		}
	}
	return results
}

// Files judges whole files, whatever their names. History may be nil.
func (g Checker) Files(tree change.Tree, history change.History, drafts []Draft) *report.Report {
	g = g.forOneRun()
	subjects := make([]subject, len(drafts))
	for i, draft := range drafts {
		subjects[i].Draft = draft
	}
	return g.newJudge(newRepository(tree, history, g.Policy)).judgeAll(subjects)
}

// A judge holds what the specs of one run share.
type judge struct {
	Checker
	rules    []Rule
	repo     *repository
	baseRepo *repository // at the merge base; nil when no change is judged
	houses   *houses
}

func (j *judge) contextOf(d *dialect, repo *repository) specContext {
	return specContext{dialect: d, repo: repo, settings: &j.Gate, houses: j.houses, levels: j.Levels}
}

func (g Checker) newJudge(repo *repository) *judge {
	j := &judge{Checker: g, rules: slices.Clone(rules), repo: repo}
	for i := range g.Custom {
		j.rules = append(j.rules, g.Custom[i].rule(g.Policy))
	}
	j.rules = append(j.rules, g.Extra...)
	return j
}

func (j *judge) judgeAll(subjects []subject) *report.Report {
	results := make([][]report.Result, len(subjects))
	// Workers are reused, because a new goroutine for each spec would have to grow its stack again.
	var workers sync.WaitGroup
	var next atomic.Int64
	for range min(parallelSpecs, len(subjects)) {
		workers.Go(func() {
			for i := next.Add(1) - 1; i < int64(len(subjects)); i = next.Add(1) - 1 {
				results[i] = j.judgeSpec(subjects[i])
			}
		})
	}
	workers.Wait()
	return report.New(slices.Concat(results...), j.repo.notes()...)
}

// judgeSpec returns a result for each rule that is on.
func (j *judge) judgeSpec(subject subject) []report.Result {
	d, _, err := j.classify(subject.Path)
	var s *Spec
	if err == nil {
		s, err = j.contextOf(d, j.repo).load(subject.Draft)
	}
	if err == nil && j.baseRepo != nil && j.Paths == nil && s.isNoteOnAStory() {
		return nil
	}
	loadBase := j.baseLoaderOf(subject, d)
	adapted := make([]Rule, len(j.rules))
	for i, r := range j.rules {
		if slices.Contains(d.optional, topicOf(r)) {
			r.Default = report.Warning
		}
		adapted[i] = Rule{Info: r.Info, Check: func(s *Spec) ([]report.Finding, error) { return j.apply(r, s, loadBase) }}
	}
	switch {
	case err == nil:
		return rule.Run(adapted, j.Levels, subject.Path, s)
	case !errors.Is(err, change.ErrNotFile):
		return rule.Unreadable(adapted, j.Levels, subject.Path, err)
	}
	results := rule.Unreadable(adapted, j.Levels, subject.Path, change.UnavailableError(err.Error()))
	if len(results) > 0 { // one warning is enough
		results[0].Reason = ""
		results[0] = results[0].With([]report.Finding{{
			Severity: report.Warning, Path: subject.Path, Message: "the spec was not checked: " + err.Error(),
			Hint: "commit the spec as a file, or list it under `spec.except`",
		}}, nil)
	}
	return results
}
