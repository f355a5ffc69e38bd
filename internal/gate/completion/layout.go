package completion

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/gatepost-action/gatepost/internal/change"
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
	storyFile      // or a note beside the stories, which only its content or a sprint file tells apart
	sprintFile
	artifactFile
	archivedArtifact // counts as present, but is not judged
)

// A storyID names a story. Two projects of a monorepo can use the same key.
type storyID struct{ root, key string }

// A layout knows where a repository keeps its stories.
type layout struct {
	Gate
	configured *bmad.Folders
	// needsConfig reports that some file is in a folder that only the configuration names, or may refer to one that is.
	needsConfig bool
	// configErr is the first failure to read BMAD's configuration. It makes the answers unreliable, so check it after the last one.
	configErr error
}

func (g Gate) layoutAt(policy change.Tree) *layout {
	return &layout{Gate: g, configured: bmad.NewFolders(policy)}
}

// classify returns a file's kind and story, without reading it. A sprint file has no key.
func (l *layout) classify(name string) (kind, storyID) {
	lower := strings.ToLower(name)
	ext, dir := path.Ext(lower), path.Dir(lower)
	holdsArtifacts := func(dir string) bool {
		return path.Base(dir) == artifactsFolder || l.Dir != "" && strings.EqualFold(dir, string(l.Dir))
	}
	live, archived := holdsArtifacts(dir), holdsArtifacts(path.Dir(dir))
	var k kind
	switch {
	case ext == ".json" && live:
		k = artifactFile
	case ext == ".json" && archived:
		k = archivedArtifact
	case live || archived:
		return otherFile, storyID{}
	case (ext == ".yaml" || ext == ".yml") && stemOf(lower) == "sprint-status":
		k = sprintFile
	case ext == ".md":
		k = storyFile
	default:
		return otherFile, storyID{}
	}

	root, inStoryFolder := l.project(name)
	if k == sprintFile && !inStoryFolder { // early versions of BMAD keep it one folder above the stories
		root, inStoryFolder = l.project(path.Join(path.Dir(name), "stories", path.Base(name)))
		l.needsConfig = true
	}
	story, ok := storyID{root: root}, inStoryFolder
	switch {
	case ext == ".json":
		story.key, ok = artifactKey(path.Base(lower), inStoryFolder)
	case ok && k == storyFile:
		story.key = bmad.ReadName(name).Key
		ok = story.key != ""
	}
	if inStoryFolder {
		dir = root
	}
	if !ok || isSample(dir) {
		return otherFile, storyID{}
	}
	return k, story
}

// isSample reports whether the stories in a folder are not the repository's own work.
func isSample(folder string) bool {
	return paths.IsForeign(folder) || paths.Within(folder, "template", "templates")
}

// artifactKey returns the key in KEY-AGENT.json. Outside BMAD's folders both parts must be recognised, because shell
// completions are also kept in "completions".
func artifactKey(file string, inStoryFolder bool) (string, bool) {
	stem, role := bmad.SplitName(file)
	name := bmad.ReadName(stem)
	numbered := name.Form == bmad.Numbered
	if role == bmad.Other {
		hasSuffix := func(suffix string) bool { return strings.HasSuffix(stem, "-"+suffix) }
		return name.Key, numbered && inStoryFolder && !slices.ContainsFunc(bookkeepingSuffixes, hasSuffix)
	}
	return cmp.Or(name.Key, stem), numbered || inStoryFolder
}

// project returns the root of a file's project, and whether the file is in one of that project's story folders.
func (l *layout) project(name string) (root string, inStoryFolder bool) {
	for _, folder := range paths.BMADFolders {
		if root, _, found := paths.Cut(name, folder); found {
			return root, true
		}
	}
	if root, found := bmad.CutSpecStories(name); found {
		return root, true
	}
	if l.Dir != "" && (strings.HasPrefix(name, string(l.Dir)+"/") || strings.HasPrefix(name, path.Dir(string(l.Dir))+"/")) {
		return ".", true
	}
	if l.configErr == nil && !paths.IsForeign(path.Dir(name)) {
		if root, _, inStoryFolder, l.configErr = l.configured.Cut(name); inStoryFolder {
			l.needsConfig = true
			return root, true
		}
	}
	return ".", false
}

func (l *layout) isInStoryFolder(name string) bool {
	_, inStoryFolder := l.project(name)
	return inStoryFolder
}

func stemOf(name string) string { return strings.TrimSuffix(path.Base(name), path.Ext(name)) }
