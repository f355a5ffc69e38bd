package bmad

import (
	"errors"
	"testing"

	"github.com/gatepost-action/gatepost/internal/change"
)

func TestFoldersCut(t *testing.T) {
	const yaml, toml = "_bmad/bmm/config.yaml", "_bmad/config.toml"
	for _, tt := range []struct {
		name, config, content, file string
		want                        string // root and inside, or "" if there is no folder
	}{
		{"current", yaml, `implementation_artifacts: "{project-root}/Plan/work/"`, "plan/Work/Epic-1/1-1.md", ". epic-1/1-1.md"},
		{"earlier", ".bmad/bmm/config.yaml", "sprint_artifacts: ./work", "work/1-1.md", ". 1-1.md"},
		{"version 4", ".bmad-core/core-config.yaml", "prd: {sharded: true}\ndevStoryLocation: work", "work/1.1.md", ". 1.1.md"},
		{"output folder", "bmad/bmm/config.yaml", "output_folder: '{project-root}/out'\nsprint_artifacts: '{output_folder}/work'",
			"out/work/1-1.md", ". 1-1.md"},
		{"toml", toml, "[core]\noutput_folder = '{project-root}/out'\n[modules.bmm]\n" +
			"implementation_artifacts = '{project-root}/{output_folder}/work'", "out/work/1-1.md", ". 1-1.md"},
		{"windows", yaml, "\ufeffimplementation_artifacts: '{project-root}\\plan\\work'\r\n", "plan/work/1-1.md", ". 1-1.md"},
		{"monorepo", "apps/Web/" + yaml, "implementation_artifacts: work", "apps/Web/work/1-1.md", "apps/Web 1-1.md"},

		{"another project", "apps/web/" + yaml, "implementation_artifacts: work", "apps/api/work/1-1.md", ""},
		{"another module", toml, "[modules.game]\nimplementation_artifacts = 'work'", "work/1-1.md", ""},
		{"deeper folder of that name", yaml, "implementation_artifacts: work", "src/work/1-1.md", ""},
		{"longer name", yaml, "implementation_artifacts: work", "workshop/1-1.md", ""},
		{"the root", yaml, "implementation_artifacts: '{project-root}'", "work/1-1.md", ""},
		{"outside", yaml, "implementation_artifacts: '{project-root}/../work'", "work/1-1.md", ""},
		{"absolute", yaml, "implementation_artifacts: /work", "work/1-1.md", ""},
		{"unknown variable", yaml, "implementation_artifacts: '{output_folder}/work'", "work/1-1.md", ""},
		{"malformed", yaml, "implementation_artifacts: work\n\t[", "work/1-1.md", ""},
	} {
		root, inside, found, err := NewFolders(change.MemoryTree{tt.config: tt.content}).Cut(tt.file)
		if err != nil || found != (tt.want != "") || found && root+" "+inside != tt.want {
			t.Errorf("%s: got %q, %q, %v, %v; want %q", tt.name, root, inside, found, err, tt.want)
		}
	}
}

type unreadableTree struct{ change.MemoryTree }

var errOffline = errors.New("offline")

func (unreadableTree) Read(change.Entry, int64) ([]byte, error) { return nil, errOffline }

func TestFoldersWithoutAConfiguration(t *testing.T) {
	if _, _, found, err := NewFolders(nil).Cut("work/1-1.md"); found || err != nil {
		t.Errorf("without a tree: got %v, %v", found, err)
	}
	tree := unreadableTree{change.MemoryTree{"_bmad/config.toml": ""}}
	if _, _, _, err := NewFolders(tree).Cut("work/1-1.md"); !errors.Is(err, errOffline) {
		t.Errorf("a configuration that cannot be fetched: got %v", err)
	}
}
