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
	defaultHome = paths.BMADFolders[0]
	// bookkeeping ends the names of files that pipelines keep among the artifacts.
	bookkeeping = []string{"progress", "reconciler", "summary", "context", "triage", "themis", "pygmalion", "mnemosyne", "hermes", "security-gate", "test-quality"}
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

// An id names a story. Two projects of a monorepo can use the same key.
type id struct{ root, key string }

// classify tells by its path alone what a file is, and which story it is about.
// A sprint file has no key.
func (s Gate) classify(name string) (kind, id) {
	lower := strings.ToLower(name)
	ext, dir := path.Ext(lower), path.Dir(lower)
	if !slices.Contains([]string{".md", ".json", ".yaml", ".yml"}, ext) {
		return otherFile, id{}
	}
	root, atHome := s.project(name)
	outer := dir
	if atHome {
		outer = root
	}
	if paths.IsForeign(outer) || paths.Within(outer, "template", "templates") {
		return otherFile, id{}
	}
	holdsArtifacts := func(dir string) bool {
		return path.Base(dir) == artifactsFolder || s.Dir != "" && strings.EqualFold(dir, string(s.Dir))
	}
	stem := strings.TrimSuffix(path.Base(lower), ext)
	switch live, archived := holdsArtifacts(dir), holdsArtifacts(path.Dir(dir)); {
	case ext == ".json" && (live || archived):
		key, ok := artifactKey(stem+ext, atHome)
		if !ok {
			return otherFile, id{}
		}
		if live {
			return artifactFile, id{root, key}
		}
		return archivedArtifact, id{root, key}
	case !atHome || live || archived:
	case stem == "sprint-status" && ext != ".md" && ext != ".json":
		return sprintFile, id{root: root}
	case ext == ".md":
		if key, ok := bmad.KeyOf(path.Base(name)); ok {
			return storyFile, id{root, key}
		}
	}
	return otherFile, id{}
}

// artifactKey reads KEY-AGENT.json. Away from BMAD's folders both parts must be
// recognised, since shells keep "completions" too.
func artifactKey(file string, atHome bool) (string, bool) {
	stem, role := bmad.SplitName(file)
	key, numbered := bmad.KeyOf(stem)
	switch {
	case role == bmad.Other:
		return key, numbered && atHome && !slices.ContainsFunc(bookkeeping, func(suffix string) bool { return strings.HasSuffix(stem, "-"+suffix) })
	case numbered:
		return key, true
	default:
		return stem, atHome
	}
}

// project returns the root of the project that a file belongs to, and whether the
// file lies in one of that project's story folders.
func (s Gate) project(name string) (root string, atHome bool) {
	for _, home := range paths.BMADFolders {
		if root, _, found := paths.Cut(name, home); found {
			return root, true
		}
	}
	if s.Dir != "" && (strings.HasPrefix(name, string(s.Dir)+"/") || strings.HasPrefix(name, path.Dir(string(s.Dir))+"/")) {
		return ".", true
	}
	return ".", false
}

// A storyIndex lists a tree's stories and artifacts.
type storyIndex struct {
	paths     []string // all of the tree's
	stories   map[id][]string
	artifacts map[id][]string
	sprints   []string
	// keepsArtifacts holds the projects that have a folder for them.
	keepsArtifacts map[string]bool
}

func (s Gate) index(names []string) *storyIndex {
	c := &storyIndex{paths: names, stories: map[id][]string{}, artifacts: map[id][]string{}, keepsArtifacts: map[string]bool{}}
	for _, name := range names {
		switch kind, about := s.classify(name); kind {
		case storyFile:
			c.stories[about] = append(c.stories[about], name)
		case artifactFile, archivedArtifact:
			c.artifacts[about], c.keepsArtifacts[about.root] = append(c.artifacts[about], name), true
		case sprintFile:
			c.sprints = append(c.sprints, name)
		case otherFile: // a README or .gitkeep makes the folder too
			if dir := path.Dir(name); path.Base(dir) == artifactsFolder || dir == string(s.Dir) {
				if root, atHome := s.project(name); atHome {
					c.keepsArtifacts[root] = true
				}
			}
		}
	}
	return c
}

// newStoryPath puts a new story beside the others of its epic, or else of its project.
func (g Gate) newStoryPath(all *storyIndex, about id) string {
	epic, _, _ := strings.Cut(about.key, "-")
	var inEpic, inProject string
	for other, names := range all.stories {
		dir := path.Dir(names[0])
		switch {
		case other.root != about.root:
		case strings.HasPrefix(other.key, epic+"-"):
			inEpic = max(inEpic, dir)
		case strings.HasPrefix(path.Base(dir), "epic"):
			inProject = max(inProject, path.Join(path.Dir(dir), "epic-"+epic))
		default:
			inProject = max(inProject, dir)
		}
	}
	fallback := path.Join(about.root, defaultHome)
	if parent := path.Dir(string(g.Dir)); parent != "." {
		fallback = parent
	} else if len(all.sprints) == 1 {
		fallback = path.Dir(all.sprints[0])
	}
	return path.Join(cmp.Or(inEpic, inProject, fallback), about.key+".md")
}
