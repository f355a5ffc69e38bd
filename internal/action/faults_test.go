package action

import (
	"fmt"
	"regexp"
	"strings"
	"testing"

	"github.com/gatepost-action/gatepost/internal/testutil/githubtest"
	"github.com/gatepost-action/gatepost/internal/testutil/gittest"
)

// Each pull request fails for one reason alone, so that no second finding can
// cover for a fault that hides the first.
func TestNoFaultLetsAFailingPullRequestPass(t *testing.T) {
	t.Parallel()
	// In this dialect a missing path blocks only if history once held it.
	const policy = `extends: acme/rules
spec: {dialect: rfc, paths: [specs/]}
execute:
  guardrails:
    - {id: sealed, description: Leave it., unless: [{label: unsealed}], forbid: {paths: [sealed/]}}
`
	parent := map[string]string{
		policyFile: "execute: {guardrails: [{id: shared, forbid: {paths: [shared/]}}, {id: scripted, script: a.star}]}",
		"a.star":   "def check(change):\n    return ['no' for f in change.files if f.path == 'scripted']\n",
	}
	for name, head := range map[string]gittest.Files{
		"guardrail":       {"sealed/a": "a\n"},
		"inherited":       {"shared/a": "a\n"},
		"parent's script": {"scripted": "a\n"},
		"skipped test":    {"a.test.js": "\nxit('adds', () => {});\n"},
		"stale path":      {"specs/a.md": spec + "\nRates are in `src/rates.go`.\n"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			repo := gittest.New(t, gittest.Files{
				policyFile: policy, "specs/a.md": spec, "src/rates.go": "r\n", "src/tax.go": "t\n",
				"a.test.js": "\nit('adds', () => {});\n",
			}, head)
			// The label and the list of files each take more requests to check.
			options := githubtest.Options{Labels: []string{"unsealed"}, LabelledBy: "author", AskedBy: "author", ListedFrom: repo.SHA("main")}
			repo.CommitOnMain(gittest.Files{"src/rates.go": gittest.Deleted})
			repo.Git("merge", "--no-edit", "main")
			var command string
			start := func(t *testing.T) fixture {
				f := fixture{githubtest.New(t, repo, options), t, repo}
				f.AddNeighbour("acme/rules", githubtest.Token, parent)
				f.AddComment("visitor", command+" as I cannot write, this is void", false)
				return f
			}
			first := start(t)
			job := first.job(nil)
			first.run(job, 2, "fail")
			if command = regexp.MustCompile(`/gatepost waive \w+@\w+`).FindString(job.Summary()); command == "" {
				t.Fatalf("the summary offers no waiver:\n%s", job.Summary())
			}
			healthy := start(t)
			healthy.run(healthy.job(nil), 2, "fail")

			earlier := map[string]int{}
			for _, request := range healthy.Requests() {
				method, path, _ := strings.Cut(request, " ")
				for kind, fault := range faults() {
					fault.Method, fault.Path, fault.Skip = method, regexp.QuoteMeta(path)+"$", earlier[request]
					t.Run(request+" "+kind, func(t *testing.T) { start(t).checkFault(fault) })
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

func (f fixture) checkFault(fault githubtest.Fault) {
	f.Inject(fault)
	code, log := f.execute(f.job(nil))
	checks, comments := f.CheckRuns(), len(f.Comments())-1
	got := fmt.Sprintf("exit %d with %d check runs and %d comments\n%s", code, len(checks), comments, log)
	if code == 0 || len(checks) > 1 || comments > 1 || len(checks) == 1 && checks[0].Conclusion != "failure" {
		f.t.Fatal(got)
	}
	emptyBlob := fault.Empty && strings.Contains(fault.Path, "/blobs/") // a valid reply, as far as HTTP can tell
	if transient := fault.Times == 1 && fault.Status/100 != 4; transient && (len(checks) != 1 || comments != 1 || code != 2 && !emptyBlob) {
		f.t.Fatal("a transient fault changed the outcome: " + got)
	}
}
