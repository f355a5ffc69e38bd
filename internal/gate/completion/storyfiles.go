package completion

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/gatepost-action/gatepost/internal/change"
	"github.com/gatepost-action/gatepost/internal/format/bmad"
	"github.com/gatepost-action/gatepost/internal/format/data"
	"github.com/gatepost-action/gatepost/internal/format/text"
	"github.com/gatepost-action/gatepost/internal/report"
	"github.com/gatepost-action/gatepost/internal/rule"
)

const maxStory = 2 * change.MiB

// pipeline is the order in which agents work.
var pipeline = []bmad.Role{bmad.Builder, bmad.Inspector, bmad.Reviewer, bmad.Fixer, bmad.Other}

// StoryFiles are the story file and the artifacts that a tree has for one key.
type StoryFiles struct {
	Key string
	// StoryPath is where the story is or, if Story is nil, would be created.
	StoryPath string
	Story     *bmad.Story
	// Artifacts are the valid artifacts, in pipeline order. Invalid has a finding for each of the others.
	Artifacts []*bmad.Artifact
	Invalid   []report.Finding

	misnamed []*bmad.Artifact // named for this story, but about another
	root     string
	paths    []string
}

// Open loads a story's files, given its key, name or path as a user typed it.
func (g Gate) Open(tree change.Tree, typed string) (*StoryFiles, error) {
	return g.layoutAt(tree).open(tree, typed)
}

func (l *layout) open(tree change.Tree, typed string) (*StoryFiles, error) {
	name := bmad.ReadName(typed)
	key := name.Key
	notAKey := fmt.Errorf("%q is not a story key; give the numbers of its epic and story, as in 3-5, or its key in sprint-status.yaml", typed)
	if name.Form == bmad.NoStory {
		return nil, notAKey
	}
	all, err := l.index(tree)
	if err != nil {
		return nil, err
	}
	// A story's whole name settles which of several is meant.
	named := func(name string) bool { return name == typed || strings.TrimSuffix(path.Base(name), ".md") == typed }
	var roots []string
	for _, story := range slices.Concat(slices.Collect(maps.Keys(all.stories)), slices.Collect(maps.Keys(all.artifacts))) {
		if i := slices.IndexFunc(all.stories[story], named); i >= 0 && typed != key {
			return l.load(all, story, all.stories[story][i:i+1], nil)
		}
		if story.key == key && !slices.Contains(roots, story.root) {
			roots = append(roots, story.root)
		}
	}
	if slices.Sort(roots); len(roots) > 1 {
		return nil, fmt.Errorf("the key %s is ambiguous: the projects %s each use it; give the story's path instead", key, report.Some(roots))
	}
	story := storyID{append(roots, ".")[0], key}
	if name.Form == bmad.Worded && all.artifacts[story] == nil {
		if known, err := all.mayBeStory(story, append(all.stories[story], key)[0]); err != nil || !known {
			return nil, cmp.Or(err, notAKey)
		}
	}
	return l.load(all, story, all.stories[story], nil)
}

// load reads the story among candidates, and its artifacts: those named for its key, and extra ones that have the key in
// their content.
func (l *layout) load(all *storyIndex, story storyID, candidates, extra []string) (*StoryFiles, error) {
	f := &StoryFiles{Key: story.key, root: story.root, paths: all.paths}
	var err error
	if f.StoryPath, f.Story, err = pickStory(all, story, candidates); err == nil && f.Story == nil {
		f.StoryPath, err = l.newStoryPath(all, story)
	}
	if err != nil {
		return nil, err
	}
	for _, name := range slices.Compact(slices.Sorted(slices.Values(slices.Concat(all.artifacts[story], extra)))) {
		a, err := readArtifact(all.tree, name)
		switch fault, invalid := errors.AsType[*data.Error](err); {
		case invalid:
			const hint = "have the agent write its artifact again"
			f.Invalid = append(f.Invalid, report.Finding{Path: name, Line: fault.Line, Message: fault.Message, Hint: hint})
		case err != nil:
			return nil, err
		case keyOf(a, story.key) == story.key:
			f.Artifacts = append(f.Artifacts, a)
		default:
			f.misnamed = append(f.misnamed, a)
		}
	}
	slices.SortStableFunc(f.Artifacts, func(a, b *bmad.Artifact) int { return stage(a.Role) - stage(b.Role) })
	return f, nil
}

// pickStory returns the one story among the files with its key, or nil.
func pickStory(all *storyIndex, story storyID, candidates []string) (name string, _ *bmad.Story, err error) {
	if candidates == nil {
		if candidates, err = findByTitle(all, story); err != nil {
			return "", nil, err
		}
	}
	stories := map[string]*bmad.Story{}
	for _, name := range candidates {
		s, err := readStory(all.tree, name)
		if err != nil {
			return "", nil, err
		}
		// A single candidate is the story, even if it is still nearly empty. So is a key's only file, if it has tasks.
		if s != nil && (s.IsStory() || len(candidates) == 1 && (!s.IsReport() || s.TasksLine > 0 && len(all.stories[story]) == 1)) {
			stories[name] = s
		}
	}
	names := preferClassic(slices.Sorted(maps.Keys(stories)))
	switch len(names) {
	case 0:
		return "", nil, nil
	case 1:
		return names[0], stories[names[0]], nil
	}
	return "", nil, fmt.Errorf("the key %s is ambiguous: %s are each a story with it; renumber one, or give its whole name",
		story.key, report.Some(names))
}

// preferClassic drops Build's files from a list that holds others, because Build names a spec after the story that it follows up.
func preferClassic(names []string) []string {
	if classic := slices.DeleteFunc(slices.Clone(names), isFromBuild); len(classic) > 0 {
		return classic
	}
	return names
}

// isFromBuild reports whether a file is named or placed as the Build flow does.
func isFromBuild(name string) bool {
	_, inSpec := bmad.CutSpecStories(name)
	return inSpec || bmad.ReadName(name).IsSpec
}

// findByTitle finds stories by the number in their title. Story 1.2 may be in "1-2-2-factor-login.md", whose name reads as 1-2-2.
func findByTitle(all *storyIndex, story storyID) (found []string, err error) {
	for other, names := range all.stories {
		if other.root != story.root || !strings.HasPrefix(other.key, story.key+"-") {
			continue
		}
		s, err := readStory(all.tree, names[0])
		if err != nil {
			return nil, err
		}
		if s == nil || len(s.Doc.Sections) == 0 {
			continue
		}
		number, _, _ := strings.Cut(strings.TrimPrefix(strings.ToLower(s.Doc.Sections[0].Title), "story "), ":")
		if key, _ := bmad.KeyOf(number); key == story.key {
			found = append(found, names[0])
		}
	}
	slices.Sort(found)
	return found, nil
}

func stage(role bmad.Role) int { return slices.Index(pipeline, role) }

// keyOf returns the story key in an artifact's content or, failing that, the one from its file name.
func keyOf(a *bmad.Artifact, fromName string) string {
	if key, ok := bmad.KeyOf(a.StoryKey); ok {
		return key
	}
	return fromName
}

// readStory returns nil for a link to nowhere or a submodule.
func readStory(tree change.Tree, name string) (*bmad.Story, error) {
	raw, err := change.ReadFile(tree, name, maxStory)
	if errors.Is(err, change.ErrNotFile) {
		return nil, nil
	}
	if err != nil {
		return nil, err
	}
	return bmad.ParseStory(text.Decode(raw)), nil
}

func readArtifact(tree change.Tree, name string) (*bmad.Artifact, error) {
	raw, err := change.ReadFile(tree, name, bmad.MaxArtifactSize)
	if errors.Is(err, change.ErrNotFile) {
		return nil, &data.Error{Message: err.Error()}
	}
	if err != nil {
		return nil, err
	}
	return bmad.ParseArtifact(name, raw)
}

// Locate returns the path in the tree that a claim refers to.
func (f *StoryFiles) Locate(claimed string) (name string, exists bool) {
	if matches := f.resolve(claimed, f.paths, matchExactly); matches != nil {
		return matches[0], true
	}
	return claimed, false
}

func (f *StoryFiles) has(claimed string) bool {
	_, exists := f.Locate(claimed)
	return exists
}

// FirstFailure runs rules that need only the artifacts. It returns the failed results up to the first that blocks.
func (f *StoryFiles) FirstFailure(levels rule.Levels, rules ...storyRule) []report.Result {
	results := rule.Run(rules, levels, f.Key, &storyCase{run: &run{}, StoryFiles: f, judgeAll: true})
	if i := slices.IndexFunc(results, report.Result.Fails); i >= 0 {
		results = results[:i+1]
	}
	return slices.DeleteFunc(results, func(r report.Result) bool { return r.Status != report.Failed })
}
