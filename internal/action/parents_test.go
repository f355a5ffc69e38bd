package action

import (
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/gatepost-action/gatepost/internal/policy"
	"github.com/gatepost-action/gatepost/internal/testutil/githubtest"
	"github.com/gatepost-action/gatepost/internal/testutil/gittest"
)

const parentName = "`acme/policies/" + policyFile + "`"

// extending returns a repository whose policy extends the one named. Only acme/policies exists. It holds parent,
// and is private to policy-token.
func extending(t *testing.T, name, parent string, head gittest.Files) fixture {
	repo := gittest.New(t, gittest.Files{policyFile: "extends: " + name + "\n"}, head)
	f := fixture{githubtest.New(t, repo, githubtest.Options{}), t, repo}
	f.AddNeighbour("acme/policies", githubtest.PolicyToken, map[string]string{policyFile: parent})
	f.AddNeighbour("acme/gone", githubtest.PolicyToken, nil)
	return f
}

func TestBrokenExtendsIsWaivableOnlyWhereItIsCorrected(t *testing.T) {
	t.Parallel()
	f := extending(t, "acme/gone", rules, gittest.Files{"a": "a\n"})
	waiver := regexp.MustCompile(`/gatepost waive \w+@\w+`)
	job := f.job(nil)
	f.run(job, 1, "error", "acme/gone")
	if waiver.MatchString(job.Summary()) {
		t.Errorf("a waiver is offered before the line is corrected:\n%s", job.Summary())
	}

	f.repo.Commit(gittest.Files{policyFile: "extends: acme/policies\n"})
	job = f.job(withPolicyToken)
	f.run(job, 1, "error", "acme/gone", "policy_valid")
	f.AddComment("maintainer", waiver.FindString(job.Summary())+" the parent has moved", false)
	f.run(f.job(withPolicyToken), 0, "pass")
}

func TestAPrivateParentNeedsPolicyToken(t *testing.T) {
	t.Parallel()
	f := extending(t, "acme/policies", rules, gittest.Files{"a": "a\n"})
	f.run(f.job(nil), 1, "error", parentName, "pass a `policy-token`")
	f.run(f.job(withPolicyToken), 0, "pass")
}

func TestOversizedParentIsNamed(t *testing.T) {
	t.Parallel()
	f := extending(t, "acme/policies", strings.Repeat("#", policy.MaxSize+1), gittest.Files{"a": "a\n"})
	f.run(f.job(withPolicyToken), 1, "error", parentName, "over the limit of 1 MiB")
}

func TestPolicyTokenAppearsOnlyInItsMask(t *testing.T) {
	t.Parallel()
	tests := []struct {
		name, parent string
		status, code int // a status of 0 lets the request for the parent through
	}{
		{"accepted", rules, 0, 2},
		{"refused", rules, http.StatusUnauthorized, 1},
		{"server error", rules, http.StatusInternalServerError, 1},
		{"broken parent", "execute: [\n", 0, 1},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			f := extending(t, "acme/policies", test.parent, gittest.Files{"sealed/a": "a\n"})
			if test.status != 0 {
				f.Inject(githubtest.Fault{Path: "/acme/policies/", Status: test.status})
			}
			job := f.job(with{"policy-token": githubtest.PolicyToken, "report-file": "report.json"})
			code, log := f.execute(job)
			mask := "::add-mask::" + githubtest.PolicyToken + "\n"
			report, err := os.ReadFile(filepath.Join(job.Workspace, "report.json"))
			if err != nil || code != test.code || !strings.Contains(log, mask) || len(f.Comments()) != 1 || len(f.CheckRuns()) != 1 {
				t.Fatalf("exit %d (%v), want %d with a mask, a comment and a check run:\n%s", code, err, test.code, log)
			}
			for place, text := range map[string]string{
				"log": strings.ReplaceAll(log, mask, ""), "summary": job.Summary(), "outputs": fmt.Sprint(job.Outputs()),
				"comment": fmt.Sprint(f.Comments()), "check run": fmt.Sprint(f.CheckRuns()), "report file": string(report),
			} {
				if strings.Contains(text, githubtest.PolicyToken) {
					t.Errorf("the token is in the %s:\n%s", place, text)
				}
			}
		})
	}
}
