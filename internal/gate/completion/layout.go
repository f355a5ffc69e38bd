package completion

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/gatepost-action/gatepost/internal/format/bmad"
	"github.com/gatepost-action/gatepost/internal/paths"
)

const artifactsFolder = "completions"

var (
	defaultFolder = paths.BMADFolders[0]
	// bookkeepingSuffixes identify the other files that pipelines keep in the artifacts folder.
	bookkeepingSuffixes = []string{"progress", "reconciler", "summary", "context", "triage",
		"themis", "pygmalion", "mnemosyne", "hermes", "security-gate", "test-quality"}
)

// A kind is what a file is to this gate.
type kind int

const (
	otherFile kind = iota
	storyFile
	sprintFile
	artifactFile
	archivedArtifact // counts as present, but is not judged
)

// A storyID names a story. Two projects of a monorepo can use the same key.
type storyID struct{ root, key string }

// classify returns a file's kind and story, from its path alone. A sprint file has no key.
func (g Gate) classify(name string) (kind, storyID) {
	lower := strings.ToLower(name)
	ext, dir := path.Ext(lower), path.Dir(lower)
	if !slices.Contains([]string{".md", ".json", ".yaml", ".yml"}, ext) {
		return otherFile, storyID{}
	}
	root, inStoryFolder := g.project(name)
	outer := dir
	if inStoryFolder {
		outer = root
	}
	if paths.IsForeign(outer) || paths.Within(outer, "template", "templates") {
		return otherFile, storyID{}
	}
	holdsArtifacts := func(dir string) bool {
		return path.Base(dir) == artifactsFolder || g.Dir != "" && strings.EqualFold(dir, string(g.Dir))
	}
	stem := stemOf(lower)
	switch live, archived := holdsArtifacts(dir), holdsArtifacts(path.Dir(dir)); {
	case ext == ".json" && (live || archived):
		key, ok := artifactKey(stem+ext, inStoryFolder)
		if !ok {
			return otherFile, storyID{}
		}
		if live {
			return artifactFile, storyID{root, key}
		}
		return archivedArtifact, storyID{root, key}
	case !inStoryFolder || live || archived:
	case stem == "sprint-status" && ext != ".md" && ext != ".json":
		return sprintFile, storyID{root: root}
	case ext == ".md":
		if key, ok := bmad.KeyOf(path.Base(name)); ok {
			return storyFile, storyID{root, key}
		}
	}
	return otherFile, storyID{}
}

// artifactKey returns the key in KEY-AGENT.json. Outside BMAD's folders both parts must be recognised, because shell
// completions are also kept in "completions".
func artifactKey(file string, inStoryFolder bool) (string, bool) {
	stem, role := bmad.SplitName(file)
	key, numbered := bmad.KeyOf(stem)
	switch {
	case role == bmad.Other:
		hasSuffix := func(suffix string) bool { return strings.HasSuffix(stem, "-"+suffix) }
		return key, numbered && inStoryFolder && !slices.ContainsFunc(bookkeepingSuffixes, hasSuffix)
	case numbered:
		return key, true
	default:
		return stem, inStoryFolder
	}
}

// project returns the root of a file's project, and whether the file is in one of that project's story folders.
func (g Gate) project(name string) (root string, inStoryFolder bool) {
	for _, folder := range paths.BMADFolders {
		if root, _, found := paths.Cut(name, folder); found {
			return root, true
		}
	}
	if g.Dir != "" && (strings.HasPrefix(name, string(g.Dir)+"/") || strings.HasPrefix(name, path.Dir(string(g.Dir))+"/")) {
		return ".", true
	}
	return ".", false
}

func stemOf(name string) string { return strings.TrimSuffix(path.Base(name), path.Ext(name)) }

// A storyIndex lists a tree's stories and artifacts.
type storyIndex struct {
	paths     []string // every path in the tree
	stories   map[storyID][]string
	artifacts map[storyID][]string
	sprints   []string
	// keepsArtifacts holds the roots of the projects that have an artifacts folder.
	keepsArtifacts map[string]bool
}

func (g Gate) index(names []string) *storyIndex {
	x := &storyIndex{paths: names, stories: map[storyID][]string{}, artifacts: map[storyID][]string{}, keepsArtifacts: map[string]bool{}}
	for _, name := range names {
		switch kind, story := g.classify(name); kind {
		case storyFile:
			x.stories[story] = append(x.stories[story], name)
		case artifactFile, archivedArtifact:
			x.artifacts[story], x.keepsArtifacts[story.root] = append(x.artifacts[story], name), true
		case sprintFile:
			x.sprints = append(x.sprints, name)
		case otherFile: // a README or .gitkeep makes the folder too
			if dir := path.Dir(name); path.Base(dir) == artifactsFolder || dir == string(g.Dir) {
				if root, inStoryFolder := g.project(name); inStoryFolder {
					x.keepsArtifacts[root] = true
				}
			}
		}
	}
	return x
}

// newStoryPath puts a new story beside the others of its epic, or else of its project.
func (g Gate) newStoryPath(all *storyIndex, story storyID) string {
	epic, _, _ := strings.Cut(story.key, "-")
	var inEpic, inProject string
	for other, names := range all.stories {
		dir := path.Dir(names[0])
		switch {
		case other.root != story.root:
		case strings.HasPrefix(other.key, epic+"-"):
			inEpic = max(inEpic, dir)
		case strings.HasPrefix(path.Base(dir), "epic"):
			inProject = max(inProject, path.Join(path.Dir(dir), "epic-"+epic))
		default:
			inProject = max(inProject, dir)
		}
	}
	fallback := path.Join(story.root, defaultFolder)
	if parent := path.Dir(string(g.Dir)); parent != "." {
		fallback = parent
	} else if len(all.sprints) == 1 {
		fallback = path.Dir(all.sprints[0])
	}
	return path.Join(cmp.Or(inEpic, inProject, fallback), story.key+".md")
}
