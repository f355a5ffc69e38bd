package story

import (
	"fmt"
	"io"
	"strings"
	"testing"

	"github.com/gatepost-action/gatepost/internal/app/workspace"
	"github.com/gatepost-action/gatepost/internal/policy"
	"github.com/gatepost-action/gatepost/internal/report"
	"github.com/gatepost-action/gatepost/internal/testutil/gittest"
)

const (
	storyPath = "docs/sprint-artifacts/1-1-tax.md"
	storyText = "# Story 1.1: Tax\n\nStatus: in-progress\n\n## Tasks\n\n- [ ] Write `tax.go`\n- [ ] Think\n"

	built     = `{"story_key": "1-1", "agent": "builder", "status": "SUCCESS", "files_created": ["tax.go"]}`
	gaveUp    = `{"story_key": "1-1", "agent": "builder", "status": "FAILED"}`
	malformed = `{"story_key": "1-1",`
)

// batchOf returns a batch of one story that has the builder's artifact, under a policy with these levels.
func batchOf(t *testing.T, levels, artifact string) (Batch, *gittest.Repo) {
	t.Helper()
	repo := gittest.New(t, gittest.Files{
		policy.DefaultFile: "rules: {" + levels + "}", storyPath: storyText, "tax.go": "package tax\n",
		"docs/sprint-artifacts/completions/1-1-builder.json": artifact,
	}, nil)
	w, err := workspace.Open(t.Context(), repo.Dir)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(w.Close)
	return Batch{Workspace: w, Keys: []string{"1-1"}, Progress: io.Discard}, repo
}

func TestReconcileHonoursLevels(t *testing.T) {
	for _, tc := range []struct {
		levels, artifact string
		findings         string
		verdict          report.Verdict
		edited           bool
	}{
		{"", built, "story_reconciled:warning", report.Pass, true},
		{"story_reconciled: off", built, "", report.Pass, true},
		{"", gaveUp, "artifact_succeeded:error", report.Fail, false},
		{"artifact_succeeded: off", gaveUp, "artifact_present:error", report.Fail, false},
		{"completion: warning", gaveUp, "artifact_succeeded:warning artifact_present:error", report.Fail, false},
		{"completion: off", gaveUp, "artifact_present:error", report.Fail, false},
		{"", malformed, "artifact_valid:error", report.Fail, false},
		{"completion: warning", malformed, "artifact_valid:warning artifact_present:error", report.Fail, false},
		{"completion: off", malformed, "artifact_present:error", report.Fail, false},
	} {
		b, repo := batchOf(t, tc.levels, tc.artifact)
		r := b.Reconcile(true, io.Discard)
		var findings []string
		for _, result := range r.Results {
			for _, f := range result.Findings {
				findings = append(findings, fmt.Sprintf("%s:%s", result.Rule, f.Severity))
			}
		}
		edited := repo.Read(storyPath) != storyText
		if strings.Join(findings, " ") != tc.findings || r.Verdict != tc.verdict || edited != tc.edited {
			t.Errorf("%+v: got %q, %s, edited %t", tc, findings, r.Verdict, edited)
		}
	}
}

func TestPrepareHonoursLevels(t *testing.T) {
	for levels, want := range map[string]report.Verdict{
		"": report.Fail, "artifact_valid: warning": report.Pass, "artifact_valid: off": report.Pass, "completion: off": report.Pass,
	} {
		b, repo := batchOf(t, levels, malformed)
		got := b.Prepare(t.Context(), workspace.Shell{})
		if prepared := strings.Contains(repo.Read(storyPath), "✅ tax.go exists"); got != want || prepared != (want == report.Pass) {
			t.Errorf("%q: got %s, prepared %t; want %s", levels, got, prepared, want)
		}
	}
}

func TestNoLevelHidesAnError(t *testing.T) {
	b, _ := batchOf(t, "completion: off", built)
	b.Keys = []string{"9-9", "1-1"}
	if got := b.Prepare(t.Context(), workspace.Shell{Command: "exit 3"}); got != report.NoVerdict {
		t.Errorf("a failed --create gives %s", got)
	}
	malformedKey := b
	malformedKey.Keys = []string{"../x"}
	if r, err := malformedKey.Verify("HEAD", ""); err != nil || r.Verdict != report.NoVerdict {
		t.Errorf("verifying a malformed key gives %+v, %v", r, err)
	}
	if got := b.Reconcile(true, io.Discard).Verdict; got != report.NoVerdict {
		t.Errorf("reconciling a missing story gives %s", got)
	}
}
