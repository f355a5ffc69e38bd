package action

import (
	"context"
	"fmt"
	"strings"
	"testing"

	"github.com/gatepost-action/gatepost/internal/testutil/githubtest"
	"github.com/gatepost-action/gatepost/internal/testutil/gittest"
)

func manyTodos(n int, text string) gittest.Files {
	return gittest.Files{"specs/new.md": spec + strings.Repeat("\nTODO: "+text+"\n", n)}
}

func TestWritesTakeEffectOnce(t *testing.T) {
	for _, fault := range []githubtest.Fault{{Status: 502}, {Status: 502, AfterEffect: true}, {AfterEffect: true}, {Status: 429}} {
		h := newHub(t, manyTodos(120, "decide"), githubtest.Options{})
		for _, write := range [][2]string{{"POST", "/check-runs"}, {"PATCH", "/check-runs"}, {"POST", "/comments"}} {
			fault.Method, fault.Path, fault.Times = write[0], write[1], 2
			h.Inject(fault)
		}
		_, log := h.runAwake(h.job(nil))
		if checks := h.CheckRuns(); len(checks) != 1 || len(checks[0].Annotations) != 120 || len(h.Comments()) != 1 || strings.Contains(log, "::warning") {
			t.Errorf("%+v: %d check runs and %d comments\n%s", fault, len(checks), len(h.Comments()), log)
		}
	}
}

func TestOthersCommentsAreLeftAlone(t *testing.T) {
	const stale = "<!-- gatepost:Gatepost+report -->\nstale"
	tests := []struct {
		self, other string
		opts        githubtest.Options
		noChecks    bool
	}{
		{"github-actions[bot]", "echo[bot]", githubtest.Options{}, true},
		{"ci[bot]", "echo[bot]", githubtest.Options{AppLogin: "ci[bot]"}, true},
		{"ci[bot]", "github-actions[bot]", githubtest.Options{AppLogin: "ci[bot]"}, false},
		{"dana", "github-actions[bot]", githubtest.Options{User: "dana"}, false},
	}
	for _, test := range tests {
		h := newHub(t, gittest.Files{"a": "a\n"}, test.opts)
		if test.noChecks {
			h.Inject(githubtest.Fault{Path: "/check-runs", Status: 403})
		}
		h.AddComment(test.other, stale, false)
		h.run(h.job(nil), 0, "pass")
		h.AddComment(test.self, stale, false)
		h.run(h.job(nil), 0, "pass")
		if now := h.Comments(); len(now) != 2 || now[0].Body != stale || now[1].Login != test.self || now[1].Body == stale {
			t.Errorf("%s beside %s: comments = %v", test.self, test.other, now)
		}
	}
}

func TestFailuresToPost(t *testing.T) {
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
		h := newHub(t, gittest.Files{"a": "a\n"}, githubtest.Options{Fork: test.fork})
		test.fault.Method = "POST"
		h.Inject(test.fault)
		code, log := h.runAwake(h.job(nil))
		if code != 0 || strings.Count(log, "::"+test.level) != 2 || !strings.Contains(log, test.mention) {
			t.Errorf("%+v: exit %d\n%s", test, code, log)
		}
	}
}

func TestLogAnnotationsPutErrorsFirst(t *testing.T) {
	head := gittest.Files{"drafts/a": "a\n"}
	for i := range 25 {
		head[fmt.Sprint("sealed/", i)] = fmt.Sprintln(i)
	}
	h := newHub(t, head, githubtest.Options{Fork: true})
	_, log := h.runAwake(h.job(nil))
	before, _, found := strings.Cut(log, "::warning file=")
	if !found || strings.Count(before, "::error file=") != 25 || !strings.Contains(log, "shows only 10") {
		t.Errorf("want 25 errors, the warning and a word on the cap:\n%s", log)
	}
}

func TestRefusedAnnotationKeepsTheCheckRun(t *testing.T) {
	h := newHub(t, gittest.Files{"sealed/a": "a\n"}, githubtest.Options{})
	h.Inject(githubtest.Fault{Path: "/check-runs", Status: 422, Times: 1})
	h.Inject(githubtest.Fault{Method: "PATCH", Status: 422})
	h.run(h.job(nil), 2, "fail", "::error file=sealed/a")
	if len(h.CheckRuns()) != 1 {
		t.Errorf("check runs = %v", h.CheckRuns())
	}
}

// The stand-in fails the test if a post is over one of GitHub's limits.
func TestHugeReportIsPosted(t *testing.T) {
	h := newHub(t, manyTodos(2000, strings.Repeat("未定", 20)), githubtest.Options{})
	h.run(h.job(nil), 2, "fail")
	if len(h.CheckRuns()[0].Annotations) != 1000 || len(h.Comments()) != 1 {
		t.Errorf("%d annotations and %d comments", len(h.CheckRuns()[0].Annotations), len(h.Comments()))
	}
}

func TestCancelledJobLeavesNoCheckInProgress(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	h := newHub(t, manyTodos(120, "decide"), githubtest.Options{OnRequest: func(method, _ string) {
		if method == "PATCH" {
			cancel()
		}
	}})
	code := Run(ctx, h.job(nil).Getenv, new(strings.Builder))
	if checks := h.CheckRuns(); code != 2 || len(checks) != 1 || checks[0].Conclusion != "failure" {
		t.Errorf("exit %d with %d check runs, want 2 and one that is complete", code, len(checks))
	}
}
