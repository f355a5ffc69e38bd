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
	id
	stories, artifacts []string
	// finishes is the line of a sprint file that newly calls the story finished.
	finishes *report.Finding
	name     string // that the sprint file gives the story
}

// changedStories returns the stories that the change is about, in order, and an error result
// for each sprint file that could not be read.
func (r *run) changedStories() (leads []*changedStory, unread []report.Result) {
	byID := map[id]*changedStory{}
	on := func(about id) *changedStory {
		if byID[about] == nil {
			byID[about] = &changedStory{id: about}
		}
		return byID[about]
	}
	for _, f := range r.change.Files {
		if f.Status == change.Deleted {
			continue
		}
		switch kind, about := r.classify(f.Path); kind {
		case storyFile:
			on(about).stories = append(on(about).stories, f.Path)
		case artifactFile:
			if a, err := readArtifact(r.change.After, f.Path); err == nil { // its dossier reports a fault
				about.key = keyOf(a, about.key)
			}
			on(about).artifacts = append(on(about).artifacts, f.Path)
		case sprintFile:
			entries, err := r.newlyFinished(f)
			for _, e := range entries {
				l := on(id{about.root, e.Key})
				l.finishes, l.name = &report.Finding{Path: f.Path, Line: e.Line}, e.Name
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
	was := map[string]bmad.Status{}
	if f.PathBefore() != "" {
		old, err := readSprint(r.change.Before, f.PathBefore())
		if _, malformed := errors.AsType[*data.Error](err); malformed {
			return nil, nil // what is new cannot be told, and the repair must be able to merge
		} else if err != nil {
			return nil, err
		}
		for _, e := range old {
			was[e.Key] = max(was[e.Key], e.Status)
		}
	}
	return slices.DeleteFunc(entries, func(e bmad.SprintEntry) bool { return !e.Status.Finished() || e.Status <= was[e.Key] }), nil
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
