package paths_test

import (
	"testing"

	"github.com/gatepost-action/gatepost/internal/change"
	"github.com/gatepost-action/gatepost/internal/paths"
)

func TestIsForeign(t *testing.T) {
	for folder, want := range map[string]bool{
		"vendor": true, "web/node_modules/a": true, "pkg/TestData": true, "src/__fixtures__": true, ".venv/lib": true,
		".": false, "src": false, "vendors": false, "my-vendor/a": false,
	} {
		if got := paths.IsForeign(folder); got != want {
			t.Errorf("IsForeign(%q) = %t", folder, got)
		}
	}
}

func TestIsLock(t *testing.T) {
	for name, want := range map[string]bool{
		"go.sum": true, "api/Cargo.lock": true, "package-lock.json": true, "pnpm-lock.yaml": true, "BUN.LOCKB": true,
		"go.mod": false, "clock.json": false, "a.lock/notes.md": false,
	} {
		if got := paths.IsLock(name); got != want {
			t.Errorf("IsLock(%q) = %t", name, got)
		}
	}
}

func TestManifest(t *testing.T) {
	for name, want := range map[string]paths.ManifestKind{
		"web/package.json":          paths.PackageJSON,
		"go.mod":                    paths.GoMod,
		"Cargo.toml":                paths.Cargo,
		"pyproject.toml":            paths.Pyproject,
		"requirements-dev.txt":      paths.Requirements,
		"test-requirements.txt":     paths.Requirements,
		"requirements/base.txt":     paths.Requirements,
		"requirements.in":           paths.Requirements,
		"app/build.gradle.kts":      paths.GradleKotlin,
		"gradle/libs.versions.toml": paths.VersionCatalog,
		"Shop.Web.csproj":           paths.MSBuild,
		"GEMFILE":                   paths.Gemfile,
		"my.package.json":           "",
		"Gemfile.lock":              "",
		"requirements.md":           "",
		"requirements/a/b.txt":      "",
		"package-lock.json":         "",
	} {
		if got := paths.Manifest(name); got != want || paths.IsManifest(name) != (want != "") {
			t.Errorf("Manifest(%q) = %q, want %q", name, got, want)
		}
	}
}

func TestCut(t *testing.T) {
	for _, tc := range []struct{ name, root, inside string }{
		{"docs/stories/1-1.md", ".", "1-1.md"},
		{"Apps/Web/Docs/Stories/Epic/A.md", "Apps/Web", "epic/a.md"},
		{"İİ/docs/stories/a.md", "İİ", "a.md"}, // the lower case has fewer bytes
		{"docs/stories/docs/stories/a.md", ".", "docs/stories/a.md"},
		{"mydocs/stories/a.md", "", ""},
		{"docs/stories", "", ""},
	} {
		root, inside, found := paths.Cut(tc.name, "docs/stories")
		if root != tc.root || inside != tc.inside || found != (tc.root != "") {
			t.Errorf("Cut(%q) = %q, %q, %t; want %q, %q", tc.name, root, inside, found, tc.root, tc.inside)
		}
	}
}

func TestTestPatternsDoNotMatchPlainSource(t *testing.T) {
	for _, language := range paths.Languages {
		tests := change.MustPatterns(language.Tests...)
		for _, name := range []string{"src/latest.go", "src/contest.py", "src/spec.ts", "src/main/Contest.java", "lib/test.rb"} {
			if tests.Match(name) {
				t.Errorf("%s counts as a test of %s", name, language.Source())
			}
		}
	}
}
