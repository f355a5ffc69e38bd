package action

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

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

type with = map[string]string

type hub struct {
	*githubtest.Server
	t    *testing.T
	repo *gittest.Repo
}

func newHub(t *testing.T, head gittest.Files, opts githubtest.Options) hub {
	repo := gittest.New(t, gittest.Files{policyFile: rules, "sealed/old": "old\n", "specs/a.md": spec + "\nA.\n", "specs/b.md": spec + "\nB.\n"}, head)
	return hub{githubtest.New(t, repo, opts), t, repo}
}

func (h hub) job(inputs with) *githubtest.Job {
	return h.Job(h.PullRequestEvent("pull_request"), inputs)
}

// run checks a job's exit code and verdict, and what its log mentions.
func (h hub) run(job *githubtest.Job, code int, verdict string, mentions ...string) {
	h.t.Helper()
	var log strings.Builder
	if got := Run(h.t.Context(), job.Getenv, &log); got != code || job.Outputs()["verdict"] != verdict {
		h.t.Fatalf("exit %d with %v, want %d and %s\n%s", got, job.Outputs(), code, verdict, &log)
	}
	for _, want := range mentions {
		if !strings.Contains(log.String(), want) {
			h.t.Errorf("the log lacks %q:\n%s", want, &log)
		}
	}
}

func TestFailureThenFix(t *testing.T) {
	head := gittest.Files{"drafts/a": "a\n", "sealed/old": gittest.Deleted}
	for i := range 110 {
		head[fmt.Sprint("sealed2/sealed/", i)] = fmt.Sprintln(i)
	}
	h := newHub(t, head, githubtest.Options{Prefix: "/api/v3"})
	job := h.job(nil)
	h.run(job, 2, "fail")
	check, comment := h.CheckRuns()[0], h.Comments()[0]
	if check.HeadSHA != h.repo.SHA("feature") || check.Conclusion != "failure" || len(check.Annotations) != 111 {
		t.Fatalf("check on %s: %s with %d annotations", check.HeadSHA, check.Conclusion, len(check.Annotations))
	}
	if last := check.Annotations[110]; last.Level != "warning" || last.Line != 1 {
		t.Errorf("last annotation = %+v, want the warning on line 1", last)
	}
	if out := job.Outputs(); out["errors"] != "111" || out["warnings"] != "1" || out["comment-url"] != comment.URL || out["check-url"] == "" {
		t.Errorf("outputs = %v", out)
	}
	if !strings.Contains(job.Summary(), h.repo.SHA("main")[:7]) {
		t.Errorf("the summary does not name the policy's revision:\n%s", job.Summary())
	}

	h.repo.Commit(gittest.Files{"drafts": gittest.Deleted, "sealed2": gittest.Deleted, "sealed/old": "old\n"})
	h.run(h.job(with{"comment": "on-findings"}), 0, "pass")
	if now := h.Comments(); len(now) != 1 || now[0].ID != comment.ID || now[0].Body == comment.Body {
		t.Errorf("comments = %v, want the first one updated", now)
	}
}

func TestUsualRunIsCheap(t *testing.T) {
	head := gittest.Files{"specs/a.md": spec + "\nOne.\n", "specs/b.md": spec + "\nTwo.\n"}
	for i := range 28 {
		head[fmt.Sprint("src/", i)] = fmt.Sprintln(i)
	}
	h := newHub(t, head, githubtest.Options{})
	h.run(h.job(nil), 0, "pass")
	if requests := h.Requests(); len(requests) > 14 {
		t.Errorf("%d requests:\n%s", len(requests), strings.Join(requests, "\n"))
	}
}

func TestOneCommentForEachName(t *testing.T) {
	for name, opts := range map[string]githubtest.Options{"job": {}, "person": {User: "dana"}, "app": {AppLogin: "ci[bot]"}} {
		t.Run(name, func(t *testing.T) {
			h := newHub(t, gittest.Files{"a": "a\n"}, opts)
			h.run(h.job(with{"comment": "on-findings"}), 0, "pass")
			if len(h.Comments()) != 0 {
				t.Fatal("on-findings commented on a clean report")
			}
			h.run(h.job(nil), 0, "pass")
			ours := h.Comments()[0]
			for range 100 {
				h.AddComment("visitor", ours.Body, false)
			}
			h.AddComment(ours.Login, ours.Body, false)
			h.run(h.job(nil), 0, "pass")
			h.run(h.job(with{"check-name": "Other -->"}), 0, "pass")
			if now := h.Comments(); len(now) != 102 || now[0] != ours || !strings.HasPrefix(now[101].Body, "<!-- gatepost:Other+--%3E -->") {
				t.Errorf("%d comments, want ours, the visitor's 100 and the other name's", len(now))
			}
			if strings.Contains(strings.Join(h.Requests(), "\n"), "PATCH") {
				t.Error("an identical comment was rewritten")
			}
		})
	}
}

func TestForkIsAnnotatedThroughTheLog(t *testing.T) {
	h := newHub(t, gittest.Files{"sealed/a,b": "a\n"}, githubtest.Options{Fork: true})
	h.run(h.job(nil), 2, "fail", "::error file=sealed/a%2Cb,line=1", "checks: write", "pull-requests: write")
}

func TestFailOn(t *testing.T) {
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
		h := newHub(t, gittest.Files{test.file: "a\n"}, githubtest.Options{})
		h.run(h.job(with{"fail-on": test.failOn}), test.code, test.verdict)
		if got := h.CheckRuns()[0].Conclusion; got != test.conclusion {
			t.Errorf("%+v: conclusion %s", test, got)
		}
	}
}

func TestRunThatCannotEvaluate(t *testing.T) {
	input := func(id, value string) func(hub, *githubtest.Job) {
		return func(_ hub, job *githubtest.Job) { job.Env["INPUT_"+id] = value }
	}
	tests := []struct {
		mention          string
		spoil            func(hub, *githubtest.Job)
		checks, comments int
	}{
		{"token is empty", input("GITHUB-TOKEN", ""), 0, 0},
		{"token is wrong", input("GITHUB-TOKEN", "stale"), 0, 0},
		{"90s or 5m", input("TIMEOUT", "5"), 1, 1},
		{"raise the", input("TIMEOUT", "1ns"), 1, 1},
		{"on-findings or never", input("COMMENT", "yes"), 1, 1},
		{"absent.yml", input("CONFIG", "./absent.yml"), 1, 1},
		{"not supported", func(_ hub, job *githubtest.Job) { job.Env["GITHUB_EVENT_NAME"] = "schedule" }, 0, 0},
		{"gatepost.yml", func(h hub, _ *githubtest.Job) { h.repo.CommitOnMain(gittest.Files{policyFile: "execute: [\n"}) }, 1, 1},
		{"list the changed files", func(h hub, _ *githubtest.Job) { h.Inject(githubtest.Fault{Path: "/files", Status: 422}) }, 1, 1},
		{"superseded", func(h hub, _ *githubtest.Job) { h.repo.Commit(gittest.Files{"b": "b\n"}) }, 1, 0},
	}
	for _, test := range tests {
		t.Run(test.mention, func(t *testing.T) {
			h := newHub(t, gittest.Files{"a": "a\n"}, githubtest.Options{})
			job := h.job(with{"fail-on": "never", "report-file": "out/report.json"})
			test.spoil(h, job)
			h.run(job, 1, "error", test.mention)
			checks := h.CheckRuns()
			if len(checks) != test.checks || len(h.Comments()) != test.comments || (len(checks) > 0 && checks[0].Conclusion != "failure") {
				t.Errorf("posted %v and %v", checks, h.Comments())
			}
			if data, err := os.ReadFile(filepath.Join(job.Workspace, "out/report.json")); !strings.Contains(string(data), `"evaluation"`) {
				t.Errorf("report file: %s, %v", data, err)
			}
		})
	}
}
