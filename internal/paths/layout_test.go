package paths

import (
	"slices"
	"testing"
)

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
		if got := LayoutOf([]string{name, name}).Migrations; !slices.Equal(got, want) {
			t.Errorf("%s: got %q, want %q", name, got, want)
		}
	}
}

func TestLayoutNamesOnlyWhatTheRepositoryHas(t *testing.T) {
	l := LayoutOf([]string{"a.go", "a_test.go", "a.pb.go", "lib.rs", "e2e/login.sh", "scripts/x.py", "vendor/b/test_b.py"})
	for kind, tc := range map[string]struct{ got, want []string }{
		"sources":  {l.Sources, []string{"*.go"}},
		"tests":    {l.Tests, []string{"*_test.go", "e2e/"}},
		"vendored": {l.Vendored, []string{"vendor/"}},
		"untested": {l.Untested, []string{"scripts/"}},
	} {
		if !slices.Equal(tc.got, tc.want) {
			t.Errorf("%s: got %q, want %q", kind, tc.got, tc.want)
		}
	}
	if len(l.Generated) != len(Locks)+1 {
		t.Errorf("the generated files are %q", l.Generated)
	}
}

func TestInstructionsAmong(t *testing.T) {
	names := []string{"CONTRIBUTING.md", ".cursor/rules/a.mdc", ".cursor/rules/b.png", "agents.md", "lib/AGENTS.md", "README.md"}
	if got, want := InstructionsAmong(names), []string{"agents.md", ".cursor/rules/a.mdc", "CONTRIBUTING.md"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}
