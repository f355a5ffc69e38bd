package completion

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/gatepost-action/gatepost/internal/change"
	"github.com/gatepost-action/gatepost/internal/format/bmad"
	"github.com/gatepost-action/gatepost/internal/format/data"
	"github.com/gatepost-action/gatepost/internal/format/text"
	"github.com/gatepost-action/gatepost/internal/report"
)

// A changedStory is what a change touches of one story.
type changedStory struct {
	storyID
	stories, artifacts []string
	// finishedAt is the line of a sprint file that newly marks the story as finished.
	finishedAt *report.Finding
	name       bmad.Name // the story's name in the sprint file
}

// changedStories returns the stories that the change touches, sorted, and an error result for each unreadable sprint file.
func (r *run) changedStories() (stories []*changedStory, unread []report.Result) {
	byID := map[storyID]*changedStory{}
	storyFor := func(story storyID) *changedStory {
		if byID[story] == nil {
			byID[story] = &changedStory{storyID: story}
		}
		return byID[story]
	}
	for _, f := range r.change.Files {
		if f.Status == change.Deleted {
			continue
		}
		switch kind, story := r.classify(f.Path); kind {
		case storyFile:
			storyFor(story).stories = append(storyFor(story).stories, f.Path)
		case artifactFile:
			if a, err := readArtifact(r.change.After, f.Path); err == nil { // an error is reported when the story is loaded
				story.key = keyOf(a, story.key)
			}
			storyFor(story).artifacts = append(storyFor(story).artifacts, f.Path)
		case sprintFile:
			entries, err := r.newlyFinished(f)
			for _, e := range entries {
				c := storyFor(storyID{story.root, e.Key})
				c.finishedAt, c.name = &report.Finding{Path: f.Path, Line: e.Line}, bmad.ReadName(e.Name)
			}
			if err != nil {
				unread = append(unread, StoryReconciled.Report(r.levels, f.Path, nil, err)...)
			}
		case otherFile, archivedArtifact:
		}
	}
	return slices.SortedFunc(maps.Values(byID), func(a, b *changedStory) int {
		return cmp.Or(cmp.Compare(a.root, b.root), cmp.Compare(a.key, b.key))
	}), unread
}

// newlyFinished returns the stories whose status in a sprint file became review or done.
func (r *run) newlyFinished(f change.File) ([]bmad.SprintEntry, error) {
	entries, err := readSprint(r.change.After, f.Path)
	if err != nil {
		return nil, err
	}
	oldStatus := map[string]bmad.Status{}
	if f.PathBefore() != "" {
		old, err := readSprint(r.change.Before, f.PathBefore())
		if _, malformed := errors.AsType[*data.Error](err); malformed {
			return nil, nil // nothing can be compared, and the change that repairs the file must be able to merge
		} else if err != nil {
			return nil, err
		}
		for _, e := range old {
			oldStatus[e.Key] = max(oldStatus[e.Key], e.Status)
		}
	}
	return slices.DeleteFunc(entries, func(e bmad.SprintEntry) bool { return !e.Status.Finished() || e.Status <= oldStatus[e.Key] }), nil
}

func readSprint(tree change.Tree, name string) ([]bmad.SprintEntry, error) {
	raw, err := change.ReadFile(tree, name, maxStory)
	if err != nil {
		return nil, err
	}
	entries, err := bmad.ParseSprint(text.Decode(raw))
	if err != nil {
		return nil, fmt.Errorf("%s, %w", name, err)
	}
	return entries, nil
}

// onlyStoryFiles reports whether no changed artifact or sprint file refers to the story.
func (c *changedStory) onlyStoryFiles() bool { return c.artifacts == nil && c.finishedAt == nil }

// candidates narrows the files with a story's key to those that the change refers to.
func (c *changedStory) candidates(all *storyIndex) []string {
	if c.onlyStoryFiles() {
		return c.stories
	}
	keyed := all.stories[c.storyID]
	touchedFirst := slices.Concat(c.stories, keyed)
	if named := slices.DeleteFunc(slices.Clone(touchedFirst), func(name string) bool {
		return bmad.ReadName(name).Slug != c.name.Slug
	}); len(named) > 0 {
		return preferClassic(named)[:1]
	}
	switch {
	case keyed == nil && c.name.Form == bmad.Numbered && c.name.Slug != c.key:
		return all.elsewhere(c.root, c.name.Slug)
	case keyed != nil && !slices.ContainsFunc(keyed, func(name string) bool { return !isFromBuild(name) }):
		return touchedFirst[:1] // Build may write several specs for one story
	}
	return keyed
}
