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
	"github.com/gatepost-action/gatepost/internal/gate"
	"github.com/gatepost-action/gatepost/internal/report"
	"github.com/gatepost-action/gatepost/internal/rule"
)

// A run is what the stories of one change share.
type run struct {
	Gate
	levels  rule.Levels
	change  *change.Change
	head    func() (*storyIndex, error)
	ignores *gitignore.Matcher
	// changed holds each changed file under both of its paths; touched lists those.
	changed map[string]change.File
	touched []string
}

func (g Gate) newRun(c *change.Change, env gate.Env) *run {
	r := &run{Gate: g, levels: env.Levels, change: c, ignores: gitignore.New(env.Policy), changed: map[string]change.File{}}
	r.head = sync.OnceValues(func() (*storyIndex, error) {
		paths, err := c.After.List()
		return g.index(paths), err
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

// Check judges the claims that are new in c, story by story.
func (g Gate) Check(c *change.Change, env gate.Env) *report.Report {
	if !slices.ContainsFunc(c.Files, func(f change.File) bool {
		kind, _ := g.classify(f.Path)
		return kind != otherFile
	}) {
		return report.New(nil)
	}
	r := g.newRun(c, env)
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
func (g Gate) Verify(c *change.Change, env gate.Env, key string, after bmad.Role) (*report.Report, error) {
	d, err := g.Open(c.After, key)
	if err != nil {
		return nil, err
	}
	r := g.newRun(c, env)
	s := &storyCase{run: r, StoryFiles: d, required: g.requiredRoles(), whole: true}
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
	unclaimed := r.unclaimedFiles(cases)
	for _, s := range cases {
		if s.err != nil {
			results = append(results, rule.Unreadable(rules, r.levels, s.Key, s.err)...)
			continue
		}
		if s.claims != nil {
			s.unclaimed, unclaimed = unclaimed, nil // only the first story reports them
			stories = append(stories, s.summary())
		}
		results = append(results, rule.Run(rules, r.levels, s.Key, s)...)
	}
	judged := report.New(results)
	judged.Stories = stories
	return judged
}
