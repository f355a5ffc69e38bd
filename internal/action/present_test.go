package action

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/gatepost-action/gatepost/internal/testutil/githubtest"
	"github.com/gatepost-action/gatepost/internal/testutil/gittest"
)

func TestSARIFFile(t *testing.T) {
	t.Parallel()
	f := newFixture(t, gittest.Files{"specs/a.md": spec + "\nTODO: decide.\n"}, githubtest.Options{})
	job := f.job(with{"sarif-file": "out/gatepost.sarif"})
	f.run(job, 2, "fail")
	data, err := os.ReadFile(filepath.Join(job.Workspace, "out", "gatepost.sarif"))
	if err != nil || !strings.Contains(string(data), `"ruleId": "no_todo_markers"`) {
		t.Errorf("%v\n%s", err, data)
	}
}

func TestUnwritableFileOnlyWarns(t *testing.T) {
	t.Parallel()
	f := newFixture(t, gittest.Files{"a": "a\n"}, githubtest.Options{})
	f.run(f.job(with{"report-file": "."}), 0, "pass", "::warning title=Gatepost report::could not write `report-file`")
}

func TestFailuresToPost(t *testing.T) {
	t.Parallel()
	tests := []struct {
		fork           bool
		fault          githubtest.Fault
		level, mention string
	}{
		{true, githubtest.Fault{Status: 403}, "notice", "usual for forks"},
		{true, githubtest.Fault{Status: 500}, "warning", "500"},
		{false, githubtest.Fault{Status: 403}, "warning", "pull-requests: write"},
		{false, githubtest.Fault{Status: 401}, "warning", "github-token"},
		{false, githubtest.Fault{Status: 403, Message: "The issue is locked."}, "warning", "unlock"},
	}
	for _, test := range tests {
		f := newFixture(t, gittest.Files{"a": "a\n"}, githubtest.Options{Fork: test.fork})
		test.fault.Method = "POST"
		f.Inject(test.fault)
		code, log := f.execute(f.job(nil))
		if code != 0 || strings.Count(log, "::"+test.level) != 2 || !strings.Contains(log, test.mention) {
			t.Errorf("%+v: exit %d\n%s", test, code, log)
		}
	}
}

func TestLogAnnotationsPutErrorsFirst(t *testing.T) {
	t.Parallel()
	head := gittest.Files{"drafts/a": "a\n"}
	for i := range 25 {
		head[fmt.Sprint("sealed/", i)] = fmt.Sprintln(i)
	}
	f := newFixture(t, head, githubtest.Options{Fork: true})
	_, log := f.execute(f.job(nil))
	before, _, found := strings.Cut(log, "::warning file=")
	if !found || strings.Count(before, "::error file=") != 25 || !strings.Contains(log, "shows only 10") {
		t.Errorf("want 25 errors, the warning and a word on the cap:\n%s", log)
	}
}

func TestRefusedAnnotationKeepsTheCheckRun(t *testing.T) {
	t.Parallel()
	f := newFixture(t, gittest.Files{"sealed/a": "a\n"}, githubtest.Options{})
	f.Inject(githubtest.Fault{Path: "/check-runs", Status: 422, Times: 1})
	f.Inject(githubtest.Fault{Method: "PATCH", Status: 422})
	f.run(f.job(nil), 2, "fail", "::error file=sealed/a")
	if len(f.CheckRuns()) != 1 {
		t.Errorf("check runs = %v", f.CheckRuns())
	}
}

func TestCancelledJobLeavesNoCheckInProgress(t *testing.T) {
	t.Parallel()
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	head := gittest.Files{"specs/new.md": spec + strings.Repeat("\nTODO: decide\n", 120)}
	f := newFixture(t, head, githubtest.Options{OnRequest: func(method, _ string) {
		if method == "PATCH" {
			cancel()
		}
	}})
	code := Run(ctx, f.job(nil).Getenv, new(strings.Builder))
	if checks := f.CheckRuns(); code != 2 || len(checks) != 1 || checks[0].Conclusion != "failure" {
		t.Errorf("exit %d with %d check runs, want 2 and one that is complete", code, len(checks))
	}
}
