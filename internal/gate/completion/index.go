package completion

import (
	"cmp"
	"errors"
	"path"
	"slices"
	"strings"

	"github.com/gatepost-action/gatepost/internal/change"
	"github.com/gatepost-action/gatepost/internal/format/bmad"
	"github.com/gatepost-action/gatepost/internal/format/data"
)

// A storyIndex lists a tree's stories and artifacts.
type storyIndex struct {
	tree      change.Tree
	paths     []string // every path in the tree
	stories   map[storyID][]string
	artifacts map[storyID][]string
	sprints   map[string][]string // by the project's root
	// keepsArtifacts holds the roots of the projects that have an artifacts folder.
	keepsArtifacts map[string]bool
	// sprintKeys holds the keys in each sprint file that has been read.
	sprintKeys map[string]map[string]bool
}

func (l *layout) index(tree change.Tree) (*storyIndex, error) {
	names, err := tree.List()
	if err != nil {
		return nil, err
	}
	x := &storyIndex{
		tree: tree, paths: names, stories: map[storyID][]string{}, artifacts: map[storyID][]string{},
		sprints: map[string][]string{}, keepsArtifacts: map[string]bool{}, sprintKeys: map[string]map[string]bool{},
	}
	for _, name := range names {
		switch kind, story := l.classify(name); kind {
		case storyFile:
			x.stories[story] = append(x.stories[story], name)
		case artifactFile, archivedArtifact:
			x.artifacts[story], x.keepsArtifacts[story.root] = append(x.artifacts[story], name), true
		case sprintFile:
			x.sprints[story.root] = append(x.sprints[story.root], name)
		case otherFile: // a README or .gitkeep makes the folder too
			if dir := path.Dir(name); path.Base(dir) == artifactsFolder || dir == string(l.Dir) {
				if root, inStoryFolder := l.project(name); inStoryFolder {
					x.keepsArtifacts[root] = true
				}
			}
		}
	}
	return x, l.configErr
}

// inSprint reports whether a sprint file of the story's project has its key. A malformed one has none: it is reported to
// the change that edits it.
func (x *storyIndex) inSprint(story storyID) (bool, error) {
	for _, name := range x.sprints[story.root] {
		if x.sprintKeys[name] == nil {
			entries, err := readSprint(x.tree, name)
			if err != nil && !errors.As(err, new(*data.Error)) {
				return false, err
			}
			x.sprintKeys[name] = map[string]bool{}
			for _, e := range entries {
				x.sprintKeys[name][e.Key] = true
			}
		}
		if x.sprintKeys[name][story.key] {
			return true, nil
		}
	}
	return false, nil
}

// mayBeStory reports whether a file in a story folder is worth reading. One that is named in words alone must be Build's,
// or have a key in a sprint file.
func (x *storyIndex) mayBeStory(story storyID, file string) (bool, error) {
	_, inSpec := bmad.CutSpecStories(file)
	if name := bmad.ReadName(file); name.Form != bmad.Worded || name.IsSpec || inSpec {
		return true, nil
	}
	return x.inSprint(story)
}

// isStory reports whether a file that may be a story is one. The less its name says, the more its content must.
func (x *storyIndex) isStory(story storyID, file string, content *bmad.Story) (bool, error) {
	if content == nil || !content.IsStory() {
		return false, nil
	}
	if name := bmad.ReadName(file); name.Form == bmad.Numbered && !name.IsSpec || content.IsSurelyStory() {
		return true, nil
	}
	return x.inSprint(story)
}

// elsewhere returns the Markdown files of a project that have a story's whole name, in whichever folder.
func (x *storyIndex) elsewhere(root, slug string) (found []string) {
	for _, name := range x.paths {
		if strings.EqualFold(path.Base(name), slug+".md") && (root == "." || strings.HasPrefix(name, root+"/")) && !isSample(path.Dir(name)) {
			found = append(found, name)
		}
	}
	return found
}

// newStoryPath puts a new story beside the others of its epic, or else of its project.
func (l *layout) newStoryPath(all *storyIndex, story storyID) (string, error) {
	epic, _, _ := strings.Cut(story.key, "-")
	var inEpic, inProject string
	for other, names := range all.stories {
		dir := path.Dir(names[0])
		switch _, inSpec := bmad.CutSpecStories(names[0]); {
		case other.root != story.root || inSpec || bmad.ReadName(names[0]).Form != bmad.Numbered:
		case strings.HasPrefix(other.key, epic+"-"):
			inEpic = max(inEpic, dir)
		case strings.HasPrefix(path.Base(dir), "epic"):
			inProject = max(inProject, path.Join(path.Dir(dir), "epic-"+epic))
		default:
			inProject = max(inProject, dir)
		}
	}
	dir := cmp.Or(inEpic, inProject)
	switch sprints, parent := all.sprints[story.root], path.Dir(string(l.Dir)); {
	case dir != "":
	case parent != ".":
		dir = parent
	case len(sprints) == 1 && l.isInStoryFolder(sprints[0]):
		dir = path.Dir(sprints[0])
	default:
		folders, err := l.configured.Of(story.root)
		if err != nil {
			return "", err
		}
		dir = path.Join(story.root, slices.Concat(folders, []string{defaultFolder})[0])
	}
	return path.Join(dir, story.key+".md"), nil
}
