package adopt

import (
	"slices"
	"strings"
	"testing"

	"go.yaml.in/yaml/v3"
	"pgregory.net/rapid"

	"github.com/gatepost-action/gatepost/internal/change"
	"github.com/gatepost-action/gatepost/internal/policy"
	"github.com/gatepost-action/gatepost/internal/report"
	"github.com/gatepost-action/gatepost/internal/source/git"
	"github.com/gatepost-action/gatepost/internal/testutil/gittest"
	"github.com/gatepost-action/gatepost/internal/testutil/proptest"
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

func TestMigrationPatterns(t *testing.T) {
	for name, want := range map[string][]string{
		"db/migrate/init.sql":           {"/db/migrate/[^R]*.sql"},
		"db/migrate/20240101_add.rb":    {`/db/migrate/[0-9][0-9_.\-]*`},
		"app/migrations/0001_a.py":      {`/app/migrations/[0-9][0-9_.\-]*`},
		"db/migration/V1__init.sql":     {"/db/migration/V[0-9]*"},
		"alembic/versions/ab12_init.py": {"/alembic/versions/[^_]*.py"},
		"db/migration/R__views.sql":     nil,
		"app/migrations/__init__.py":    nil,
		"drizzle/meta/_journal.json":    nil,
		"docs/migration/1.0-to-2.0.md":  nil,
	} {
		if got := migrationPatterns([]string{name, name}); !slices.Equal(got, want) {
			t.Errorf("%s: got %q, want %q", name, got, want)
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
		o := offer{needsHistory: tc.needsHistory}
		o.setSeverity(tc.tally, 50, tc.relevant)
		if (o.severity == report.Error) != (tc.doubt == "") || !strings.Contains(o.evidence, tc.doubt) {
			t.Errorf("%+v: got %s: %s", tc, o.severity, o.evidence)
		}
	}
}

func TestYAMLListReadsBack(t *testing.T) {
	proptest.Check(t, func(t *rapid.T) {
		items := rapid.SliceOf(rapid.String()).Draw(t, "items")
		var got []string
		if err := yaml.Unmarshal([]byte(yamlList(items)), &got); err != nil || !slices.Equal(got, items) {
			t.Fatalf("%s reads as %q: %v", yamlList(items), got, err)
		}
	})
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
