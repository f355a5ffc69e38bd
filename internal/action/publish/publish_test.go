package publish

import (
	"errors"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/gatepost-action/gatepost/internal/report"
	"github.com/gatepost-action/gatepost/internal/source/github"
	"github.com/gatepost-action/gatepost/internal/testutil/githubtest"
	"github.com/gatepost-action/gatepost/internal/testutil/gittest"
)

const stale = "<!-- gatepost:Report -->\nstale"

type fixture struct {
	*githubtest.Server
	t    *testing.T
	head string
}

func newFixture(t *testing.T, opts githubtest.Options) fixture {
	repo := gittest.New(t, nil, gittest.Files{"a": "a\n"})
	return fixture{githubtest.New(t, repo, opts), t, repo.SHA("feature")}
}

// post publishes a report, without waiting between retries.
func (f fixture) post(name string, mode CommentMode, r *report.Report) Result {
	client, err := github.NewClient(f.URL, "acme/shop", githubtest.Token)
	if err != nil {
		f.t.Fatal(err)
	}
	ctx := github.WithSleep(f.t.Context(), func(time.Duration) {})
	event := github.Event{Pull: 7, Head: f.head}
	return Post(ctx, client, Publication{Report: r, Event: event, Name: name, Conclusion: Failure, Comment: mode})
}

// failing returns a report with n findings.
func failing(n int, message string) *report.Report {
	result := report.Result{Rule: "rule", Severity: report.Error, Status: report.Failed}
	for i := range n {
		result.Findings = append(result.Findings, report.Finding{Severity: report.Error, Path: "a", Line: i + 1, Message: message})
	}
	return report.New([]report.Result{result})
}

func TestWritesTakeEffectOnce(t *testing.T) {
	for _, fault := range []githubtest.Fault{{Status: 502}, {Status: 502, AfterEffect: true}, {AfterEffect: true}, {Status: 429}} {
		f := newFixture(t, githubtest.Options{})
		for _, write := range [][2]string{{"POST", "/check-runs"}, {"PATCH", "/check-runs"}, {"POST", "/comments"}} {
			fault.Method, fault.Path, fault.Times = write[0], write[1], 2
			f.Inject(fault)
		}
		got := f.post("Report", Always, failing(120, "wrong"))
		checks, comments := f.CheckRuns(), f.Comments()
		if len(checks) != 1 || len(checks[0].Annotations) != 120 || len(comments) != 1 {
			t.Fatalf("%+v: %d check runs and %d comments", fault, len(checks), len(comments))
		}
		if got.CheckErr != nil || got.CommentErr != nil || got.Annotated != 120 || got.CheckURL == "" || got.CommentURL != comments[0].URL {
			t.Errorf("%+v: result = %+v", fault, got)
		}
	}
}

func TestCommentModes(t *testing.T) {
	clean := report.New(nil)
	tests := []struct {
		mode     CommentMode
		report   *report.Report
		earlier  bool
		comments bool
	}{
		{Always, clean, false, true},
		{OnFindings, clean, false, false},
		{OnFindings, clean, true, true},
		{OnFindings, failing(1, "wrong"), false, true},
		{Never, failing(1, "wrong"), true, false},
	}
	for _, test := range tests {
		f := newFixture(t, githubtest.Options{})
		if test.earlier {
			f.AddComment(actionsBot, stale, false)
		}
		f.post("Report", test.mode, test.report)
		now := f.Comments()
		if wrote := len(now) > 0 && now[0].Body != stale; wrote != test.comments || len(now) > 1 {
			t.Errorf("%+v: comments = %v", test, now)
		}
	}
}

func TestOneCommentForEachName(t *testing.T) {
	for name, opts := range map[string]githubtest.Options{"job": {}, "person": {User: "dana"}, "app": {AppLogin: "ci[bot]"}} {
		t.Run(name, func(t *testing.T) {
			f, clean := newFixture(t, opts), report.New(nil)
			f.post("Report", OnFindings, clean)
			if len(f.Comments()) != 0 {
				t.Fatal("on-findings commented on a clean report")
			}
			f.post("Report", Always, clean)
			ours := f.Comments()[0]
			for range 100 {
				f.AddComment("visitor", ours.Body, false)
			}
			f.AddComment(ours.Login, ours.Body, false)
			f.post("Report", Always, clean)
			f.post("Other -->", Always, clean)
			if now := f.Comments(); len(now) != 102 || now[0] != ours || !strings.HasPrefix(now[101].Body, "<!-- gatepost:Other+--%3E -->") {
				t.Errorf("%d comments, want ours, the visitor's 100 and the other name's", len(now))
			}
			if slices.ContainsFunc(f.Requests(), func(request string) bool { return strings.HasPrefix(request, "PATCH") }) {
				t.Error("an identical comment was rewritten")
			}
		})
	}
}

func TestOthersCommentsAreLeftAlone(t *testing.T) {
	tests := []struct {
		self, other string
		opts        githubtest.Options
		noChecks    bool
	}{
		{actionsBot, "echo[bot]", githubtest.Options{}, true},
		{"ci[bot]", "echo[bot]", githubtest.Options{AppLogin: "ci[bot]"}, true},
		{"ci[bot]", actionsBot, githubtest.Options{AppLogin: "ci[bot]"}, false},
		{"dana", actionsBot, githubtest.Options{User: "dana"}, false},
	}
	for _, test := range tests {
		f := newFixture(t, test.opts)
		if test.noChecks {
			f.Inject(githubtest.Fault{Path: "/check-runs", Status: 403})
		}
		f.AddComment(test.other, stale, false)
		f.post("Report", Always, report.New(nil))
		f.AddComment(test.self, stale, false)
		f.post("Report", Always, report.New(nil))
		if now := f.Comments(); len(now) != 2 || now[0].Body != stale || now[1].Login != test.self || now[1].Body == stale {
			t.Errorf("%s beside %s: comments = %v", test.self, test.other, now)
		}
	}
}

func TestCommentDeletedMeanwhileIsPostedAgain(t *testing.T) {
	f := newFixture(t, githubtest.Options{})
	f.AddComment(actionsBot, stale, false)
	f.Inject(githubtest.Fault{Method: "PATCH", Status: 404})
	got := f.post("Report", Always, report.New(nil))
	if now := f.Comments(); len(now) != 2 || got.CommentURL != now[1].URL {
		t.Errorf("result = %+v, comments = %v", got, now)
	}
}

func TestReadOnlyToken(t *testing.T) {
	got := newFixture(t, githubtest.Options{Fork: true}).post("Report", Always, failing(1, "wrong"))
	if !errors.Is(got.CheckErr, github.ErrReadOnly) || !errors.Is(got.CommentErr, github.ErrReadOnly) || got.Annotated != 0 {
		t.Errorf("result = %+v", got)
	}
}

func TestFailedBatchKeepsTheCheckRun(t *testing.T) {
	f := newFixture(t, githubtest.Options{})
	f.Inject(githubtest.Fault{Method: "PATCH", Skip: 1, Status: 422})
	if got := f.post("Report", Never, failing(120, "wrong")); got.CheckErr == nil || got.CheckURL == "" || got.Annotated != 100 {
		t.Errorf("result = %+v, want the run with two batches, and an error", got)
	}
}

// The stand-in fails the test if a post is over one of GitHub's limits.
func TestHugeReportIsPosted(t *testing.T) {
	f := newFixture(t, githubtest.Options{})
	f.post("Report", Always, failing(2000, strings.Repeat("未定", 20)))
	check := f.CheckRuns()[0]
	if len(check.Annotations) != 1000 || !strings.HasSuffix(check.Summary, "the other 1000.\n") || len(f.Comments()) != 1 {
		t.Errorf("%d annotations and %d comments", len(check.Annotations), len(f.Comments()))
	}
}
