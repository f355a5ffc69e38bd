package action

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/gatepost-action/gatepost/internal/source/github"
	"github.com/gatepost-action/gatepost/internal/testutil/githubtest"
	"github.com/gatepost-action/gatepost/internal/testutil/gittest"
)

const (
	policyFile = ".github/gatepost.yml"
	rules      = `execute:
  guardrails:
    - {id: sealed, description: Leave it., forbid: {paths: [sealed/]}}
    - {id: drafts, description: Avoid them., severity: warning, forbid: {paths: [drafts/]}}
`
	spec = "# Tax\n\n## Acceptance criteria\n\n- Rounds up.\n\n## Out of scope\n\n- Refunds.\n\n## Tested via\n\n- Unit tests.\n"
)

// TestMain raises the time limits, so that no result depends on the machine's speed.
func TestMain(m *testing.M) {
	headCheckTimeout, minPublishTime = time.Hour, time.Hour
	os.Exit(m.Run())
}

type with = map[string]string

// A fixture is a repository and the stand-in for GitHub that serves it.
type fixture struct {
	*githubtest.Server
	t    *testing.T
	repo *gittest.Repo
}

func newFixture(t *testing.T, head gittest.Files, opts githubtest.Options) fixture {
	base := gittest.Files{policyFile: rules, "sealed/old": "old\n", "specs/a.md": spec + "\nA.\n", "specs/b.md": spec + "\nB.\n"}
	repo := gittest.New(t, base, head)
	return fixture{githubtest.New(t, repo, opts), t, repo}
}

func (f fixture) job(inputs with) *githubtest.Job {
	return f.Job(f.PullRequestEvent("pull_request"), inputs)
}

// execute runs a job, without waiting between retries.
func (f fixture) execute(job *githubtest.Job) (code int, log string) {
	var out strings.Builder
	code = Run(github.WithSleep(f.t.Context(), func(time.Duration) {}), job.Getenv, &out)
	return code, out.String()
}

// run checks a job's exit code and verdict, and what its log mentions.
func (f fixture) run(job *githubtest.Job, code int, verdict string, mentions ...string) {
	f.t.Helper()
	got, log := f.execute(job)
	if got != code || job.Outputs()["verdict"] != verdict {
		f.t.Fatalf("exit %d with %v, want %d and %s\n%s", got, job.Outputs(), code, verdict, log)
	}
	for _, want := range mentions {
		if !strings.Contains(log, want) {
			f.t.Errorf("the log lacks %q:\n%s", want, log)
		}
	}
}

func TestFailureThenFix(t *testing.T) {
	t.Parallel()
	head := gittest.Files{"drafts/a": "a\n", "sealed/old": gittest.Deleted}
	for i := range 110 {
		head[fmt.Sprint("sealed2/sealed/", i)] = fmt.Sprintln(i)
	}
	f := newFixture(t, head, githubtest.Options{Prefix: "/api/v3"})
	job := f.job(nil)
	f.run(job, 2, "fail")
	check, comment := f.CheckRuns()[0], f.Comments()[0]
	if check.HeadSHA != f.repo.SHA("feature") || check.Conclusion != "failure" || len(check.Annotations) != 111 {
		t.Fatalf("check on %s: %s with %d annotations", check.HeadSHA, check.Conclusion, len(check.Annotations))
	}
	if last := check.Annotations[110]; last.Level != "warning" || last.Line != 1 {
		t.Errorf("last annotation = %+v, want the warning on line 1", last)
	}
	if out := job.Outputs(); out["errors"] != "111" || out["warnings"] != "1" || out["comment-url"] != comment.URL || out["check-url"] == "" {
		t.Errorf("outputs = %v", out)
	}
	if !strings.Contains(job.Summary(), f.repo.SHA("main")[:7]) {
		t.Errorf("the summary does not name the policy's revision:\n%s", job.Summary())
	}

	f.repo.Commit(gittest.Files{"drafts": gittest.Deleted, "sealed2": gittest.Deleted, "sealed/old": "old\n"})
	f.run(f.job(with{"comment": "on-findings"}), 0, "pass")
	if now := f.Comments(); len(now) != 1 || now[0].ID != comment.ID || now[0].Body == comment.Body {
		t.Errorf("comments = %v, want the first one updated", now)
	}
}

func TestUsualRunIsCheap(t *testing.T) {
	t.Parallel()
	head := gittest.Files{"specs/a.md": spec + "\nOne.\n", "specs/b.md": spec + "\nTwo.\n"}
	for i := range 28 {
		head[fmt.Sprint("src/", i)] = fmt.Sprintln(i)
	}
	f := newFixture(t, head, githubtest.Options{})
	f.run(f.job(nil), 0, "pass")
	if requests := f.Requests(); len(requests) > 14 {
		t.Errorf("%d requests:\n%s", len(requests), strings.Join(requests, "\n"))
	}
}

func TestCommentInputs(t *testing.T) {
	t.Parallel()
	f := newFixture(t, gittest.Files{"a": "a\n"}, githubtest.Options{})
	f.run(f.job(with{"comment": "never"}), 0, "pass")
	f.run(f.job(with{"comment": "On-Findings"}), 0, "pass")
	f.run(f.job(with{"check-name": "Other"}), 0, "pass")
	if now := f.Comments(); len(now) != 1 || !strings.HasPrefix(now[0].Body, "<!-- gatepost:Other -->") {
		t.Errorf("comments = %v, want only that of the last run", now)
	}
}

func TestForkIsAnnotatedThroughTheLog(t *testing.T) {
	t.Parallel()
	f := newFixture(t, gittest.Files{"sealed/a,b": "a\n"}, githubtest.Options{Fork: true})
	f.run(f.job(nil), 2, "fail", "::error file=sealed/a%2Cb,line=1", "checks: write", "pull-requests: write")
}

func TestFailOn(t *testing.T) {
	t.Parallel()
	tests := []struct {
		file, failOn        string
		code                int
		verdict, conclusion string
	}{
		{"drafts/a", "", 0, "pass", "success"},
		{"drafts/a", "warning", 2, "pass", "failure"},
		{"sealed/a", "never", 0, "fail", "neutral"},
	}
	for _, test := range tests {
		f := newFixture(t, gittest.Files{test.file: "a\n"}, githubtest.Options{})
		f.run(f.job(with{"fail-on": test.failOn}), test.code, test.verdict)
		if got := f.CheckRuns()[0].Conclusion; got != test.conclusion {
			t.Errorf("%+v: conclusion %s", test, got)
		}
	}
}

func TestRunThatCannotEvaluate(t *testing.T) {
	t.Parallel()
	input := func(id, value string) func(fixture, *githubtest.Job) {
		return func(_ fixture, job *githubtest.Job) { job.Env["INPUT_"+id] = value }
	}
	tests := []struct {
		mention          string
		spoil            func(fixture, *githubtest.Job)
		checks, comments int
	}{
		{"token is empty", input("GITHUB-TOKEN", ""), 0, 0},
		{"token is wrong", input("GITHUB-TOKEN", "stale"), 0, 0},
		{"90s or 5m", input("TIMEOUT", "5"), 1, 1},
		{"raise the", input("TIMEOUT", "1ns"), 1, 1},
		{"on-findings or never", input("COMMENT", "yes"), 1, 1},
		{"absent.yml", input("CONFIG", "./absent.yml"), 1, 1},
		{"not supported", func(_ fixture, job *githubtest.Job) { job.Env["GITHUB_EVENT_NAME"] = "schedule" }, 0, 0},
		{"gatepost.yml", func(f fixture, _ *githubtest.Job) { f.repo.CommitOnMain(gittest.Files{policyFile: "execute: [\n"}) }, 1, 1},
		{"list the changed files", func(f fixture, _ *githubtest.Job) { f.Inject(githubtest.Fault{Path: "/files", Status: 410}) }, 1, 1},
		{"superseded", func(f fixture, _ *githubtest.Job) { f.repo.Commit(gittest.Files{"b": "b\n"}) }, 1, 0},
	}
	for _, test := range tests {
		t.Run(test.mention, func(t *testing.T) {
			f := newFixture(t, gittest.Files{"a": "a\n"}, githubtest.Options{})
			job := f.job(with{"fail-on": "never", "report-file": "out/report.json"})
			test.spoil(f, job)
			f.run(job, 1, "error", test.mention)
			checks := f.CheckRuns()
			if len(checks) != test.checks || len(f.Comments()) != test.comments || (len(checks) > 0 && checks[0].Conclusion != "failure") {
				t.Errorf("posted %v and %v", checks, f.Comments())
			}
			if data, err := os.ReadFile(filepath.Join(job.Workspace, "out/report.json")); !strings.Contains(string(data), `"evaluation"`) {
				t.Errorf("report file: %s, %v", data, err)
			}
		})
	}
}
