package action

import (
	"strings"
	"testing"

	"github.com/gatepost-action/gatepost/internal/testutil/githubtest"
)

const (
	waiverComment = "Agreed.\r\n/gatepost waive sealed@0123 it is a revert"
	ourStep       = "Run gatepost-action/gatepost@main"
)

var failedRun = githubtest.Run{Conclusion: "failure", Steps: []string{ourStep}}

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
	for name, test := range map[string]struct {
		runs          runs
		want, mention string
	}{
		"ours alone":       {runs{{Conclusion: "failure", Steps: []string{"Test", ourStep}}}, "jobs/101", "/actions/runs/1"},
		"two of ours":      {runs{{Conclusion: "failure", Steps: []string{ourStep, "Gatepost"}}}, "runs/1", ""},
		"the newest":       {runs{failedRun, failedRun}, "jobs/200", ""},
		"another workflow": {runs{failedRun, {Workflow: 2, Conclusion: "failure", Steps: []string{"Test"}}}, "jobs/100", ""},
		"passed since":     {runs{failedRun, {Conclusion: "success", Steps: []string{ourStep}}}, "", "no failed job"},
		"a push":           {runs{{Event: "push", Conclusion: "failure", Steps: []string{ourStep}}}, "", "no failed job"},
		"in progress":      {runs{{Steps: []string{ourStep}}}, "", "has not finished"},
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
