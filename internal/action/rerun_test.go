package action

import (
	"slices"
	"strings"
	"testing"

	"github.com/gatepost-action/gatepost/internal/testutil/githubtest"
)

const (
	waiverComment = "Agreed.\r\n/gatepost waive sealed@0123 it is a revert"
	ourStep       = "Run gatepost-action/gatepost@main"
)

type jobs = []githubtest.RunJob

var (
	failed    = jobs{{Name: "check", Step: ourStep, Conclusion: "failure"}}
	failedRun = githubtest.Run{Jobs: failed}
)

// hear runs a job for a comment, which must succeed and publish nothing. It returns what was re-run.
func (f fixture) hear(event githubtest.Event, mention string) string {
	f.t.Helper()
	code, log := f.execute(f.Job(event, nil))
	if code != 0 || len(f.CheckRuns())+len(f.Comments()) > 0 || !strings.Contains(log, mention) {
		f.t.Errorf("exit %d, want 0, nothing published and %q in:\n%s", code, mention, log)
	}
	return strings.Join(f.Reruns(), " ")
}

func TestWhichJobAWaiverReruns(t *testing.T) {
	t.Parallel()
	repo := migrationRepo(t)
	type runs = []githubtest.Run
	passed, tests := jobs{{Name: "check", Step: ourStep, Conclusion: "success"}}, jobs{{Name: "test", Step: "Test", Conclusion: "failure"}}
	for name, test := range map[string]struct {
		runs          runs
		want, mention string
	}{
		"ours alone":        {runs{{Jobs: slices.Concat(tests, failed)}}, "jobs/101", "/actions/runs/1"},
		"two of ours":       {runs{{Jobs: slices.Concat(failed, failed)}}, "runs/1", ""},
		"by the job's name": {runs{{Jobs: jobs{{Name: "Gatepost", Step: "Judge", Conclusion: "failure"}}}}, "jobs/100", ""},
		"cancelled":         {runs{{Jobs: jobs{{Name: "gatepost", Conclusion: "cancelled"}}}}, "jobs/100", ""},
		"beside our report": {runs{{Jobs: slices.Concat(jobs{{Name: "Gatepost report", Conclusion: "failure"}}, failed)}}, "jobs/101", ""},
		"the newest":        {runs{failedRun, failedRun}, "jobs/200", ""},
		"another workflow":  {runs{failedRun, {Workflow: 2, Jobs: tests}}, "jobs/100", ""},
		"another branch":    {runs{failedRun, {Branch: "copy", Jobs: passed}}, "jobs/100", ""},
		"passed since":      {runs{failedRun, {Jobs: passed}}, "", "no failed job"},
		"only tests failed": {runs{{Jobs: slices.Concat(tests, passed)}}, "", "no failed job"},
		"a push":            {runs{{Event: "push", Jobs: failed}}, "", "no failed job"},
		"fails meanwhile":   {runs{{Jobs: failed, Polls: 3}}, "jobs/100", "Waiting for"},
		"passes meanwhile":  {runs{{Jobs: passed, Polls: 3}}, "", "no failed job"},
		"goes on and on":    {runs{{Jobs: failed, Polls: 1000}}, "", "has not finished"},
	} {
		t.Run(name, func(t *testing.T) {
			f := fixture{githubtest.New(t, repo, githubtest.Options{Runs: test.runs}), t, repo}
			if got := f.hear(f.CommentEvent("created", "maintainer", waiverComment), test.mention); got != test.want {
				t.Errorf("re-ran %q, want %q", got, test.want)
			}
		})
	}
}

func TestOtherCommentsRerunNothing(t *testing.T) {
	t.Parallel()
	repo := migrationRepo(t)
	options := githubtest.Options{Runs: []githubtest.Run{failedRun}, Permissions: map[string]string{"helper[bot]": "write"}}
	f := fixture{githubtest.New(t, repo, options), t, repo}
	for name, event := range map[string]githubtest.Event{
		"a reader's": f.CommentEvent("created", "visitor", waiverComment),
		"a bot's":    f.CommentEvent("created", "helper[bot]", waiverComment),
		"an edit":    f.CommentEvent("edited", "maintainer", waiverComment),
		"a mention":  f.CommentEvent("created", "maintainer", "Try /gatepost waive for that."),
		"our report": f.CommentEvent("created", "maintainer", "<!-- gatepost:report -->\n"+waiverComment),
	} {
		if got := f.hear(event, "nothing is re-run"); got != "" {
			t.Fatalf("%s re-ran %q", name, got)
		}
	}
}

func TestAFaultRerunsOnceOrSaysWhyNot(t *testing.T) {
	t.Parallel()
	repo := migrationRepo(t)
	start := func(t *testing.T) fixture {
		return fixture{githubtest.New(t, repo, githubtest.Options{Runs: []githubtest.Run{failedRun}}), t, repo}
	}
	healthy := start(t)
	event := healthy.CommentEvent("created", "maintainer", waiverComment)
	healthy.hear(event, "Started")
	eachFault(t, healthy.Requests(), ".", func(t *testing.T, fault githubtest.Fault) {
		if fault.Empty && fault.Method == "POST" {
			return // that is how GitHub reports success
		}
		f := start(t)
		f.Inject(fault)
		code, log := f.execute(f.Job(event, nil))
		explained := strings.Contains(log, "::warning") || strings.Contains(log, "nothing is re-run")
		if reruns := len(f.Reruns()); code != 0 || reruns > 1 || (reruns == 0) != explained || len(f.CheckRuns()) > 0 {
			t.Errorf("exit %d after %d re-runs:\n%s", code, reruns, log)
		}
	})
}
