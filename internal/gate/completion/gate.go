// Package completion is the gate that asks whether an agent did what it says it did.
package completion

import (
	"maps"
	"path"
	"slices"
	"sync"

	"github.com/gatepost-action/gatepost/internal/change"
	"github.com/gatepost-action/gatepost/internal/format/bmad"
	"github.com/gatepost-action/gatepost/internal/format/gitignore"
	"github.com/gatepost-action/gatepost/internal/report"
)

// A Gate judges the claims of stories and artifacts.
type Gate struct {
	Settings Settings
	Levels   report.Levels
	// Policy is the tree at the policy's revision, where ignore files are read.
	Policy change.Tree
}

// A run is what the stories of one change share.
type run struct {
	Gate
	change  *change.Change
	head    func() (*storyIndex, error)
	ignores *gitignore.Matcher
	// changed holds each changed file under both of its paths; touched lists those.
	changed map[string]change.File
	touched []string
}

func (g Gate) newRun(c *change.Change) *run {
	r := &run{Gate: g, change: c, ignores: gitignore.New(g.Policy), changed: map[string]change.File{}}
	r.head = sync.OnceValues(func() (*storyIndex, error) {
		paths, err := c.After.List()
		return g.Settings.index(paths), err
	})
	for _, f := range c.Files {
		if _, taken := r.changed[f.OldPath]; f.OldPath != "" && !taken {
			r.changed[f.OldPath] = f
		}
		r.changed[f.Path] = f
	}
	r.touched = slices.Sorted(maps.Keys(r.changed))
	return r
}

// Change judges the claims that are new in c, story by story.
func (g Gate) Change(c *change.Change) *report.Report {
	if !slices.ContainsFunc(c.Files, func(f change.File) bool {
		kind, _ := g.Settings.classify(f.Path)
		return kind != otherFile
	}) {
		return report.New(nil)
	}
	r := g.newRun(c)
	leads, unread := r.changedStories()
	var cases []*storyCase
	for _, lead := range leads {
		cases = append(cases, r.casesOf(lead)...)
	}
	judged := r.judge(cases)
	judged.Results = append(unread, judged.Results...)
	return report.Merge(judged)
}

// Verify judges one story's work in c. After an agent it asks for that agent's
// artifact and judges those up to it; with no agent, it judges the finished story.
func (g Gate) Verify(c *change.Change, key string, after bmad.Role) (*report.Report, error) {
	d, err := g.Open(c.After, key)
	if err != nil {
		return nil, err
	}
	r := g.newRun(c)
	s := &storyCase{run: r, StoryFiles: d, required: g.Settings.required(), whole: true}
	if after == "" {
		s.finishes = &report.Finding{Path: d.StoryPath, Gone: d.Story == nil}
	} else {
		s.required = []bmad.Role{after}
		d.Artifacts = slices.DeleteFunc(d.Artifacts, func(a *bmad.Artifact) bool { return stage(a.Role) > stage(after) })
		d.Invalid = slices.DeleteFunc(d.Invalid, func(f report.Finding) bool {
			_, role := bmad.SplitName(path.Base(f.Path))
			return stage(role) > stage(after)
		})
	}
	if err := s.loadBase(); err != nil {
		return nil, err
	}
	return r.judge([]*storyCase{s}), nil
}

func (r *run) judge(cases []*storyCase) *report.Report {
	var results []report.Result
	var stories []report.Story
	strays := r.unclaimedFiles(cases)
	for _, s := range cases {
		if s.err == nil && s.claims != nil {
			s.unclaimed, strays = strays, nil // they are said once
			stories = append(stories, s.summary())
		}
		for _, rule := range rules {
			severity, on := r.Levels.Of(rule.ID, rule.Severity)
			if !on || s.err == nil && rule.applies != nil && !rule.applies(s) {
				continue
			}
			result := report.Result{Gate: report.CompletionGate, Rule: rule.ID, Subject: s.Key, Severity: severity}
			if s.err != nil {
				results = append(results, result.With(nil, s.err))
			} else {
				results = append(results, result.With(rule.check(s)))
			}
		}
	}
	judged := report.New(results)
	judged.Stories = stories
	return judged
}
