package adopt

import (
	"strings"
	"testing"

	"github.com/gatepost-action/gatepost/internal/change"
	"github.com/gatepost-action/gatepost/internal/policy"
	"github.com/gatepost-action/gatepost/internal/report"
	"github.com/gatepost-action/gatepost/internal/source/git"
	"github.com/gatepost-action/gatepost/internal/testutil/gittest"
)

func TestProposeFitsTheFiles(t *testing.T) {
	const sdlc = `{"execute": {"guardrails": [{"id": "old", "description": "Do not modify files in migrations/."},
		{"id": "reviewable-size", "description": "Be brief."}]}}`
	for name, tc := range map[string]struct {
		tree change.MemoryTree
		want string
	}{
		"nothing":              {change.MemoryTree{}, "reviewable-size:warning"},
		"a broken policy":      {change.MemoryTree{policy.DefaultFile: "a: ["}, "reviewable-size:warning"},
		"other projects":       {change.MemoryTree{"vendor/a/go.mod": "", "testdata/migrations/1.sql": ""}, "reviewable-size:warning"},
		"tests of no language": {change.MemoryTree{"a.py": "", "tests/a.txt": ""}, "reviewable-size:warning"},
		"sdlc guardrails":      {change.MemoryTree{".sdlc/config.json": sdlc, "migrations/1.sql": "", "go.mod": ""}, "named-dependencies:error"},
		"everything": {
			change.MemoryTree{"go.mod": "", "a_test.go": "", "db/migrations/1.sql": ""},
			"migrations-append-only:error named-dependencies:error tests-accompany-source:warning reviewable-size:warning",
		},
	} {
		proposal, err := Propose(tc.tree, git.FirstParentLog{}, nil)
		if err != nil {
			t.Fatalf("%s: %v", name, err)
		}
		p, err := policy.Parse(proposal.Files[1].Path, []byte(proposal.Files[1].Text))
		if err != nil {
			t.Fatalf("%s: %v", name, err)
		}
		var got []string
		for _, g := range p.Execute.Guardrails {
			got = append(got, string(g.ID)+":"+string(g.Severity))
		}
		if strings.Join(got, " ") != tc.want {
			t.Errorf("%s: got %q, want %q", name, got, tc.want)
		}
	}
}

func TestSeverityFollowsHistory(t *testing.T) {
	for _, tc := range []struct {
		tally        Tally
		relevant     int
		needsHistory bool
		doubt        string // or "" for an error
	}{
		{Tally{Fired: 1}, 20, true, ""},
		{Tally{Fired: 1}, 19, false, "That is often"},
		{Tally{Errors: 2}, 50, false, "It could not be evaluated on 2 commits"},
		{Tally{}, 19, true, "Your habits do not show yet"},
		{Tally{}, 0, false, ""},
	} {
		got := offer{needsHistory: tc.needsHistory}.judge(tc.tally, 50, tc.relevant)
		if (got.Level() == report.Error) != (tc.doubt == "") || !strings.Contains(got.evidence, tc.doubt) {
			t.Errorf("%+v: got %s: %s", tc, got.Severity, got.evidence)
		}
	}
}

func TestWriteOverwritesNothing(t *testing.T) {
	repo := gittest.New(t, gittest.Files{"mine.yml": "mine"}, nil)
	p := &Proposal{Files: []File{{"mine.yml", "ours"}, {"new/a.yml", "ours"}}}
	var out strings.Builder
	p.Print(&out, repo.Dir)
	if err := p.Write(&out, repo.Dir); err != nil {
		t.Fatal(err)
	}
	if repo.Read("mine.yml") != "mine" || repo.Read("new/a.yml") != "ours" {
		t.Errorf("the files hold %q and %q", repo.Read("mine.yml"), repo.Read("new/a.yml"))
	}
	for _, want := range []string{"mine.yml (exists; --write keeps yours)", "- new/a.yml -", "Kept mine.yml", "Created new/a.yml"} {
		if !strings.Contains(out.String(), want) {
			t.Errorf("%q is not in\n%s", want, &out)
		}
	}
}

func TestAReleasePinsBothWorkflows(t *testing.T) {
	for release, want := range map[string]string{"v1.2.3": "gatepost@v1\n", "v2.0.0-rc.1": "gatepost@v2.0.0-rc.1\n"} {
		proposal, err := Propose(change.MemoryTree{}, git.FirstParentLog{}, nil)
		if err != nil {
			t.Fatal(err)
		}
		proposal.Pin(release)
		var out strings.Builder
		if proposal.Print(&out, t.TempDir()); strings.Count(out.String(), want) != 2 {
			t.Errorf("%s: want %q twice in\n%s", release, want, &out)
		}
	}
}
