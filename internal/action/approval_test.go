package action

import (
	"regexp"
	"strings"
	"testing"

	"github.com/gatepost-action/gatepost/internal/testutil/githubtest"
	"github.com/gatepost-action/gatepost/internal/testutil/gittest"
)

type reviews = []githubtest.Review

func approval(login string) githubtest.Review {
	return githubtest.Review{Login: login, State: "APPROVED"}
}

func migrationRepo(t *testing.T) *gittest.Repo {
	const policy = `execute:
  guardrails:
    - {id: schema, forbid: {paths: [migrations/]}, unless: [{approved_by: ['@acme/data', Lead, reader, author, asker]}]}
`
	return gittest.New(t, gittest.Files{policyFile: policy}, gittest.Files{"migrations/1.sql": "a\n"})
}

func reviewed(t *testing.T, repo *gittest.Repo, askedBy string, given reviews) fixture {
	return fixture{githubtest.New(t, repo, githubtest.Options{
		AskedBy: askedBy, Reviews: given,
		Teams:       map[string]map[string]string{"data": {"member": "active", "invited": "pending", "helper[bot]": "active"}},
		Permissions: map[string]string{"lead": "write", "member": "write", "invited": "write", "asker": "write", "helper[bot]": "write"},
	}), t, repo}
}

var withPolicyToken = with{"policy-token": githubtest.PolicyToken}

func TestApprovals(t *testing.T) {
	t.Parallel()
	repo := migrationRepo(t)
	for name, test := range map[string]struct {
		askedBy string
		reviews reviews
		exempt  bool
	}{
		"a named person":       {"", reviews{approval("lead")}, true},
		"a member":             {"", reviews{approval("member"), approval("maintainer")}, true},
		"then a remark":        {"", reviews{approval("lead"), {Login: "lead", State: "COMMENTED"}}, true},
		"then an objection":    {"", reviews{approval("lead"), {Login: "lead", State: "CHANGES_REQUESTED"}}, false},
		"then a draft":         {"", reviews{approval("lead"), {Login: "lead", State: "PENDING"}}, true},
		"a slow objection":     {"", reviews{{Login: "lead", State: "CHANGES_REQUESTED", Hour: 1}, approval("lead")}, false},
		"dismissed":            {"", reviews{{Login: "lead", State: "DISMISSED"}}, false},
		"of an earlier commit": {"", reviews{{Login: "lead", State: "APPROVED", Of: "main"}}, false},
		"an outsider":          {"", reviews{approval("maintainer")}, false},
		"only invited":         {"", reviews{approval("invited")}, false},
		"no write access":      {"", reviews{approval("reader")}, false},
		"a bot":                {"", reviews{approval("helper[bot]")}, false},
		"the author":           {"", reviews{approval("author")}, false},
		"who asked Copilot":    {"asker", reviews{approval("asker")}, false},
	} {
		t.Run(name, func(t *testing.T) {
			f := reviewed(t, repo, test.askedBy, test.reviews)
			if test.exempt {
				f.run(f.job(withPolicyToken), 0, "pass")
			} else {
				f.run(f.job(withPolicyToken), 2, "fail", "get an approval of the latest commit from `@acme/data`")
			}
		})
	}
}

func TestTheReportSaysWhyAnApprovalDoesNotCount(t *testing.T) {
	t.Parallel()
	repo := migrationRepo(t)
	f := reviewed(t, repo, "", reviews{approval("reader")})
	f.run(f.job(withPolicyToken), 2, "fail", // the author is not offered
		"`reader` or `asker` (then re-run the job; that of `reader` does not count, as it needs write access)")
	f = reviewed(t, repo, "asker", reviews{approval("asker")})
	f.run(f.job(withPolicyToken), 2, "fail", "that of `asker` does not count, as it needs a second person")
}

func TestAHiddenTeamExemptsNobodyAndHindersNobodyElse(t *testing.T) {
	t.Parallel()
	repo := migrationRepo(t)
	f := reviewed(t, repo, "", reviews{approval("member")})
	f.run(f.job(nil), 2, "fail", "could not read the team `@acme/data`", "`policy-token`")
	f = reviewed(t, repo, "", reviews{approval("lead"), approval("member")})
	f.run(f.job(nil), 0, "pass")
}

// eachFault calls try with every way in which each request that matches about can fail.
func eachFault(t *testing.T, requests []string, about string, try func(*testing.T, githubtest.Fault)) {
	matches := regexp.MustCompile(about).MatchString
	for _, request := range requests {
		method, path, _ := strings.Cut(request, " ")
		for kind, fault := range faults() {
			if fault.Method, fault.Path = method, regexp.QuoteMeta(path)+"$"; matches(path) {
				t.Run(request+" "+kind, func(t *testing.T) { try(t, fault) })
			}
		}
	}
}

func TestNoFaultMakesAnApprovalCount(t *testing.T) {
	t.Parallel()
	repo := migrationRepo(t)
	void := reviews{approval("asker"), approval("reader"), approval("invited")}
	healthy := reviewed(t, repo, "asker", void)
	healthy.run(healthy.job(withPolicyToken), 2, "fail")
	eachFault(t, healthy.Requests(), `/reviews$|^/orgs/|/permission$|/timeline$`, func(t *testing.T, fault githubtest.Fault) {
		f := reviewed(t, repo, "asker", void)
		f.Inject(fault)
		f.run(f.job(withPolicyToken), 2, "fail")
	})
}
