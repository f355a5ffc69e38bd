package action

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/gatepost-action/gatepost/internal/testutil/githubtest"
	"github.com/gatepost-action/gatepost/internal/testutil/gittest"
)

func TestSARIFFile(t *testing.T) {
	h := newHub(t, gittest.Files{"specs/a.md": spec + "\nTODO: decide.\n"}, githubtest.Options{})
	job := h.job(with{"sarif-file": "out/gatepost.sarif"})
	h.run(job, 2, "fail")
	data, err := os.ReadFile(filepath.Join(job.Workspace, "out", "gatepost.sarif"))
	if err != nil || !strings.Contains(string(data), `"ruleId": "no_todo_markers"`) {
		t.Errorf("%v\n%s", err, data)
	}
}
