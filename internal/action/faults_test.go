package action

import (
	"fmt"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/gatepost-action/gatepost/internal/source/github"
	"github.com/gatepost-action/gatepost/internal/testutil/githubtest"
	"github.com/gatepost-action/gatepost/internal/testutil/gittest"
)

// runAwake runs a job that does not sleep between attempts.
func (h hub) runAwake(job *githubtest.Job) (code int, log string) {
	var out strings.Builder
	code = Run(github.WithSleep(h.t.Context(), func(time.Duration) {}), job.Getenv, &out)
	return code, out.String()
}

// Each pull request fails for one reason alone, so that no second finding can
// cover for a fault that hides the first.
func TestNoFaultLetsAFailingPullRequestPass(t *testing.T) {
	// In this dialect a missing path blocks only if history once held it.
	const policy = "spec: {dialect: rfc, paths: [specs/]}\nexecute:\n  guardrails:\n    - {id: sealed, description: Leave it., unless: [{label: unsealed}], forbid: {paths: [sealed/]}}\n"
	for name, head := range map[string]gittest.Files{
		"guardrail":  {"sealed/a": "a\n"},
		"stale path": {"specs/a.md": spec + "\nRates are in `src/rates.go`.\n"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			repo := gittest.New(t, gittest.Files{policyFile: policy, "specs/a.md": spec, "src/rates.go": "r\n", "src/tax.go": "t\n"}, head)
			repo.CommitOnMain(gittest.Files{"src/rates.go": gittest.Deleted})
			repo.Git("merge", "--no-edit", "main")
			var command string
			start := func(t *testing.T) hub {
				h := hub{githubtest.New(t, repo, githubtest.Options{Labels: []string{"unsealed"}, LabelledBy: "author"}), t, repo}
				h.AddComment("visitor", command+" as I cannot write, this is void", false)
				return h
			}
			first := start(t)
			job := first.job(nil)
			first.run(job, 2, "fail")
			if command = regexp.MustCompile(`/gatepost waive \w+@\w+`).FindString(job.Summary()); command == "" {
				t.Fatalf("the summary offers no waiver:\n%s", job.Summary())
			}
			sound := start(t)
			sound.run(sound.job(nil), 2, "fail")

			earlier := map[string]int{}
			for _, request := range sound.Requests() {
				method, path, _ := strings.Cut(request, " ")
				for kind, fault := range faults() {
					fault.Method, fault.Path, fault.Skip = method, regexp.QuoteMeta(path)+"$", earlier[request]
					t.Run(request+" "+kind, func(t *testing.T) { start(t).survive(fault) })
				}
				earlier[request]++
			}
		})
	}
}

func faults() map[string]githubtest.Fault {
	all := map[string]githubtest.Fault{"lost reply": {Status: 200, CutOff: true, AfterEffect: true, Times: 1}}
	for name, fault := range map[string]githubtest.Fault{
		"500": {Status: 500}, "dropped": {}, "403": {Status: 403}, "404": {Status: 404}, "empty": {Status: 200, Empty: true},
	} {
		all[name+" for ever"] = fault
		fault.Times = 1
		all[name+" once"] = fault
	}
	return all
}

func (h hub) survive(fault githubtest.Fault) {
	h.Inject(fault)
	code, log := h.runAwake(h.job(nil))
	checks, comments := h.CheckRuns(), len(h.Comments())-1
	got := fmt.Sprintf("exit %d with %d check runs and %d comments\n%s", code, len(checks), comments, log)
	if code == 0 || len(checks) > 1 || comments > 1 || len(checks) == 1 && checks[0].Conclusion != "failure" {
		h.t.Fatal(got)
	}
	emptyBlob := fault.Empty && strings.Contains(fault.Path, "/blobs/") // a valid reply, as far as HTTP can tell
	if passing := fault.Times == 1 && fault.Status/100 != 4; passing && (len(checks) != 1 || comments != 1 || code != 2 && !emptyBlob) {
		h.t.Fatal("a passing fault left its mark: " + got)
	}
}
