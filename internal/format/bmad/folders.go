package bmad

import (
	"errors"
	"fmt"
	"io/fs"
	"path"
	"strings"
	"sync"

	"github.com/gatepost-action/gatepost/internal/change"
	"github.com/gatepost-action/gatepost/internal/format/data"
	"github.com/gatepost-action/gatepost/internal/format/text"
	"github.com/gatepost-action/gatepost/internal/paths"
)

// configurations are the files, below a project's root, in which the versions of BMAD name the story folder.
var configurations = []struct {
	name  string
	parse func(string) (*data.Node, *data.Error)
	table []string // the keys that lead to the settings
}{
	{"_bmad/bmm/config.yaml", data.ParseYAML, nil},
	{".bmad/bmm/config.yaml", data.ParseYAML, nil},
	{"bmad/bmm/config.yaml", data.ParseYAML, nil},
	{"_bmad/config.toml", data.ParseTOML, []string{"modules", "bmm"}},
	{".bmad-core/core-config.yaml", data.ParseYAML, nil},
}

var folderSettings = []string{"implementation_artifacts", "sprint_artifacts", "devStoryLocation"}

// outputFolder is where BMAD writes its plans and reports by default.
const outputFolder = "_bmad-output"

// qaFolder is where version 4 writes its verdicts on stories.
const qaFolder = "docs/qa"

// IsOwnFile reports whether a path from a project's root is in BMAD's installation or among its output.
func IsOwnFile(name string) bool {
	top, _, _ := strings.Cut(name, "/")
	for _, c := range configurations {
		if strings.HasPrefix(c.name, top+"/") {
			return true
		}
	}
	isInstalledInATool := strings.HasPrefix(top, ".") && top != ".github" && strings.Contains(strings.ToLower(name), "/bmad")
	return top == outputFolder || strings.HasPrefix(name, qaFolder+"/") || isInstalledInATool
}

// CutSpecStories returns the project of a file in _bmad-output/specs/*/stories, where Build splits a spec into stories.
func CutSpecStories(name string) (root string, found bool) {
	root, inside, found := paths.Cut(name, outputFolder+"/specs")
	_, inSpec, _ := strings.Cut(inside, "/")
	return root, found && strings.HasPrefix(inSpec, "stories/")
}

// Folders knows the story folders that BMAD's configurations name. It reads only the configurations on the way to the
// paths it is asked about, each once. It is safe for concurrent use.
type Folders struct {
	policy change.Tree

	mu     sync.Mutex
	byRoot map[string][]string
}

// NewFolders returns the folders that are configured at the policy's revision. A nil tree names none.
func NewFolders(policy change.Tree) *Folders {
	return &Folders{policy: policy, byRoot: map[string][]string{}}
}

// Cut splits a path around a configured story folder. It returns the root of the nearest project that names one on the
// path, and the rest in lower case. It may cost requests, so ask only about files that could belong to a story.
func (f *Folders) Cut(name string) (root, inside string, found bool, err error) {
	for below := path.Dir(name); below != path.Dir(below); below = root {
		root = path.Dir(below)
		folders, err := f.Of(root)
		if err != nil {
			return "", "", false, err
		}
		for _, folder := range folders {
			if inside, found = strings.CutPrefix(strings.ToLower(strings.TrimPrefix(name, root+"/")), strings.ToLower(folder)+"/"); found {
				return root, inside, true, nil
			}
		}
	}
	return "", "", false, nil
}

// Of returns the story folders of the project at root, from that root.
func (f *Folders) Of(root string) ([]string, error) {
	if f.policy == nil {
		return nil, nil
	}
	f.mu.Lock()
	defer f.mu.Unlock()
	if folders, ok := f.byRoot[root]; ok {
		return folders, nil
	}
	var folders []string
	for _, c := range configurations {
		name := path.Join(root, c.name)
		raw, err := change.ReadFile(f.policy, name, change.MiB)
		if errors.Is(err, fs.ErrNotExist) || errors.Is(err, change.ErrNotFile) {
			continue
		}
		if err != nil {
			return nil, fmt.Errorf("cannot read %s: %w", name, err)
		}
		if config, fault := c.parse(text.Decode(raw)); fault == nil {
			folders = append(folders, storyFolders(config.At(c.table...), config.At("core"))...)
		}
	}
	f.byRoot[root] = folders
	return folders, nil
}

// storyFolders returns the folders that settings name below the project's root. The root itself is none: its Markdown
// files are not all stories. Core holds the settings that BMAD's modules share.
func storyFolders(settings, core *data.Node) (folders []string) {
	output := stringAt(settings, "output_folder")
	if output == "" {
		output = stringAt(core, "output_folder")
	}
	for _, key := range folderSettings {
		folder := stringAt(settings, key)
		if output != "" {
			folder = strings.ReplaceAll(folder, "{output_folder}", output)
		}
		folder = path.Clean(strings.NewReplacer(projectRoot, ".", `\`, "/").Replace(folder))
		if fs.ValidPath(folder) && folder != "." && !strings.ContainsAny(folder, "{:") {
			folders = append(folders, folder)
		}
	}
	return folders
}

// projectRoot is how BMAD spells the root of a project.
const projectRoot = "{project-root}"

// stringAt returns the text under a key, or "".
func stringAt(table *data.Node, key string) string {
	if value := table.At(key); value != nil && value.Kind != data.Null {
		return strings.TrimSpace(value.Text)
	}
	return ""
}
