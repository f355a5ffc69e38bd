// Package completion is the gate that asks whether an agent did what it says it did.
package completion

import (
	"fmt"
	"io/fs"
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

// Gate is the completion gate, with the settings of the policy's completion key.
type Gate struct {
	Dir     folder      `yaml:"dir"`     // One more folder of artifacts. Its parent holds the stories.
	Require []bmad.Role `yaml:"require"` // The agents that must leave an artifact. The default is builder and fixer.
}

type folder string

func (f *folder) UnmarshalText(text []byte) error {
	name := path.Clean(string(text))
	if !fs.ValidPath(name) || name == "." {
		return fmt.Errorf("%q is not a folder inside the repository; give its path from the root", text)
	}
	*f = folder(name)
	return nil
}

func (g Gate) requiredRoles() []bmad.Role {
	if g.Require == nil {
		return []bmad.Role{bmad.Builder, bmad.Fixer}
	}
	return g.Require
}

func (g Gate) Loosens(other gate.Gate) (list gate.Loosenings) {
	old := other.(Gate)
	dropped := slices.ContainsFunc(old.requiredRoles(), func(role bmad.Role) bool { return !slices.Contains(g.requiredRoles(), role) })
	list.If(dropped || g.Require == nil && len(old.Require) > 0, "asks for fewer artifacts (`completion.require`)")
	list.If(old.Dir != "" && g.Dir != old.Dir, "changes `completion.dir`")
	return list
}

// A run is what the stories of one change share.
type run struct {
	*layout
	levels       rule.Levels
	change       *change.Change
	head, before func() (*storyIndex, error)
	ignores      *gitignore.Matcher
	houses       map[string]bool // whether each sample of stories demands a Dev Agent Record
	// changed maps the old and the new path of each changed file to it. changedPaths holds its keys, sorted.
	changed      map[string]change.File
	changedPaths []string
}

func (l *layout) newRun(c *change.Change, env gate.Env) *run {
	r := &run{
		layout: l, levels: env.Levels, change: c, ignores: gitignore.New(env.Policy),
		houses: map[string]bool{}, changed: map[string]change.File{},
	}
	r.head = sync.OnceValues(func() (*storyIndex, error) { return l.index(c.After) })
	r.before = sync.OnceValues(func() (*storyIndex, error) { return l.index(c.Before) })
	for _, f := range c.Files {
		if _, taken := r.changed[f.OldPath]; f.OldPath != "" && !taken {
			r.changed[f.OldPath] = f
		}
		r.changed[f.Path] = f
	}
	r.changedPaths = slices.Sorted(maps.Keys(r.changed))
	return r
}

// Check judges the claims that are new in c, story by story.
func (g Gate) Check(c *change.Change, env gate.Env) *report.Report {
	l, applies := g.layoutAt(env.Policy), false
	for _, f := range c.Files {
		kind, _ := l.classify(f.Path)
		applies = applies || kind != otherFile
	}
	judged := report.New(nil)
	if applies {
		if !l.needsConfig { // the usual change is in a default folder, and need not pay for reading the configuration
			l.configured = bmad.NewFolders(nil)
		}
		judged = l.newRun(c, env).check()
	}
	if l.configErr != nil {
		return report.New(rule.Unreadable(rules, env.Levels, "BMAD's configuration", l.configErr))
	}
	return judged
}

func (r *run) check() *report.Report {
	changed, unread := r.changedStories()
	var cases []*storyCase
	for _, story := range changed {
		cases = append(cases, r.casesOf(story)...)
	}
	return report.Merge(&report.Report{Results: unread}, r.judge(cases))
}

// Verify judges one story's work in c. If after is set, it requires that agent's artifact and ignores those of later
// agents. Otherwise it judges the story as finished.
func (g Gate) Verify(c *change.Change, env gate.Env, key string, after bmad.Role) (*report.Report, error) {
	r := g.layoutAt(env.Policy).newRun(c, env)
	files, err := r.open(c.After, key)
	if err != nil {
		return nil, err
	}
	s := &storyCase{run: r, StoryFiles: files, required: g.requiredRoles(), judgeAll: true}
	if after == "" {
		s.finishedAt = &report.Finding{Path: files.StoryPath, Gone: files.Story == nil}
	} else {
		s.required = []bmad.Role{after}
		files.Artifacts = slices.DeleteFunc(files.Artifacts, func(a *bmad.Artifact) bool { return stage(a.Role) > stage(after) })
		files.Invalid = slices.DeleteFunc(files.Invalid, func(f report.Finding) bool {
			_, role := bmad.SplitName(path.Base(f.Path))
			return stage(role) > stage(after)
		})
	}
	if err := s.loadBase(); err != nil {
		return nil, err
	}
	judged := r.judge([]*storyCase{s})
	return judged, r.configErr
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
