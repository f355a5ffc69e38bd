package completion

import (
	"errors"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/gatepost-action/gatepost/internal/change"
	"github.com/gatepost-action/gatepost/internal/format/bmad"
	"github.com/gatepost-action/gatepost/internal/format/text"
	"github.com/gatepost-action/gatepost/internal/report"
	"github.com/gatepost-action/gatepost/internal/rule"
)

const maxStory = 2 * change.MiB

// pipeline is the order in which agents work.
var pipeline = []bmad.Role{bmad.Builder, bmad.Inspector, bmad.Reviewer, bmad.Fixer, bmad.Other}

// A StoryFiles is what a tree holds on one story.
type StoryFiles struct {
	Key string
	// StoryPath is where the story is or, if Story is nil, would be created.
	StoryPath string
	Story     *bmad.Story
	// Artifacts are the valid ones, in the pipeline's order; Invalid are the faults
	// of the others.
	Artifacts []*bmad.Artifact
	Invalid   []report.Finding

	misnamed []*bmad.Artifact // named for this story, but about another
	root     string
	paths    []string
}

// Open returns the dossier of the story with a key, as a user typed it.
func (g Gate) Open(tree change.Tree, typed string) (*StoryFiles, error) {
	key, ok := bmad.KeyOf(path.Base(typed))
	if !ok {
		return nil, fmt.Errorf("%q is not a story key; give the numbers of its epic and story, as in 3-5", typed)
	}
	paths, err := tree.List()
	if err != nil {
		return nil, err
	}
	all := g.index(paths)
	// A story's whole name settles which of several is meant.
	named := func(name string) bool { return name == typed || strings.TrimSuffix(path.Base(name), ".md") == typed }
	var roots []string
	for _, about := range slices.Concat(slices.Collect(maps.Keys(all.stories)), slices.Collect(maps.Keys(all.artifacts))) {
		if i := slices.IndexFunc(all.stories[about], named); i >= 0 && typed != key {
			return g.storyFiles(tree, all, about, all.stories[about][i:i+1], nil)
		}
		if about.key == key && !slices.Contains(roots, about.root) {
			roots = append(roots, about.root)
		}
	}
	if slices.Sort(roots); len(roots) > 1 {
		return nil, fmt.Errorf("the key %s is ambiguous: the projects %s each use it; give the story's path instead", key, report.Some(roots))
	}
	about := id{append(roots, ".")[0], key}
	return g.storyFiles(tree, all, about, all.stories[about], nil)
}

// storyFiles reads a story from among candidates, and its artifacts: those named for
// it, and more whose content says that they are its own.
func (g Gate) storyFiles(tree change.Tree, all *storyIndex, about id, candidates, more []string) (*StoryFiles, error) {
	d := &StoryFiles{Key: about.key, StoryPath: g.newStoryPath(all, about), root: about.root, paths: all.paths}
	if candidates == nil {
		var err error
		if candidates, err = titledAs(tree, all, about); err != nil {
			return nil, err
		}
	}
	var stories []string
	for _, name := range candidates {
		s, err := readStory(tree, name)
		if err != nil {
			return nil, err
		}
		// A lone file is the story however little it holds so far.
		if s != nil && (s.IsStory() || len(candidates) == 1) {
			d.StoryPath, d.Story, stories = name, s, append(stories, name)
		}
	}
	if len(stories) > 1 {
		return nil, fmt.Errorf("the key %s is ambiguous: %s are each a story with it; renumber one, or give its whole name", about.key, report.Some(stories))
	}
	for _, name := range slices.Compact(slices.Sorted(slices.Values(slices.Concat(all.artifacts[about], more)))) {
		a, err := readArtifact(tree, name)
		switch fault, invalid := errors.AsType[*bmad.Invalid](err); {
		case invalid:
			d.Invalid = append(d.Invalid, report.Finding{Path: name, Line: fault.Line, Message: fault.Message, Hint: "have the agent write its artifact again"})
		case err != nil:
			return nil, err
		case keyOf(a, about.key) == about.key:
			d.Artifacts = append(d.Artifacts, a)
		default:
			d.misnamed = append(d.misnamed, a)
		}
	}
	slices.SortStableFunc(d.Artifacts, func(a, b *bmad.Artifact) int { return stage(a.Role) - stage(b.Role) })
	return d, nil
}

// titledAs finds story 1.2 in "1-2-2-factor-login.md", whose name reads as 1-2-2.
func titledAs(tree change.Tree, all *storyIndex, about id) (found []string, err error) {
	for other, names := range all.stories {
		if other.root != about.root || !strings.HasPrefix(other.key, about.key+"-") {
			continue
		}
		s, err := readStory(tree, names[0])
		if err != nil {
			return nil, err
		}
		if s == nil || len(s.Doc.Sections) == 0 {
			continue
		}
		number, _, _ := strings.Cut(strings.TrimPrefix(strings.ToLower(s.Doc.Sections[0].Title), "story "), ":")
		if key, _ := bmad.KeyOf(number); key == about.key {
			found = append(found, names[0])
		}
	}
	slices.Sort(found)
	return found, nil
}

func stage(role bmad.Role) int { return slices.Index(pipeline, role) }

// keyOf trusts an artifact's own story key over the one in its file's name.
func keyOf(a *bmad.Artifact, fromName string) string {
	if key, ok := bmad.KeyOf(a.StoryKey); ok {
		return key
	}
	return fromName
}

// readStory returns nil for a link to nowhere or a submodule.
func readStory(tree change.Tree, name string) (*bmad.Story, error) {
	data, err := change.ReadFile(tree, name, maxStory)
	if errors.Is(err, change.ErrNotFile) {
		return nil, nil
	}
	if err != nil {
		return nil, err
	}
	return bmad.ParseStory(text.Decode(data)), nil
}

func readArtifact(tree change.Tree, name string) (*bmad.Artifact, error) {
	data, err := change.ReadFile(tree, name, bmad.MaxArtifactSize)
	if errors.Is(err, change.ErrNotFile) {
		return nil, &bmad.Invalid{Message: err.Error()}
	}
	if err != nil {
		return nil, err
	}
	return bmad.ParseArtifact(name, data)
}

// Locate returns the path in the tree that a claim means.
func (d *StoryFiles) Locate(claimed string) (name string, exists bool, err error) {
	if matches := d.resolve(claimed, d.paths, matchExactly); matches != nil {
		return matches[0], true, nil
	}
	return claimed, false, nil
}

// FirstFailure applies rules that need no change to the story's artifacts. It returns the failed results up to the first that blocks.
func (d *StoryFiles) FirstFailure(levels rule.Levels, rules ...storyRule) []report.Result {
	results := rule.Run(rules, levels, d.Key, &storyCase{run: &run{}, StoryFiles: d, whole: true})
	if i := slices.IndexFunc(results, report.Result.Fails); i >= 0 {
		results = results[:i+1]
	}
	return slices.DeleteFunc(results, func(r report.Result) bool { return r.Status != report.Failed })
}
