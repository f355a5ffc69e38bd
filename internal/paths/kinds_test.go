package paths_test

import (
	"testing"

	"github.com/gatepost-action/gatepost/internal/paths"
)

func TestKindOf(t *testing.T) {
	for want, names := range map[paths.Kind][]string{
		paths.Source:        {"src/cart.go", "src/Contest.java", "lib/latest.RB", "app/specs/rules.ts"},
		paths.Tests:         {"cart_test.go", "src/cart.spec.ts", "jvmTest/Cart.kt", "Shop.Tests/Cart.cs", "spec/support/db.rb", "testdata/a"},
		paths.Specs:         {"specs/login.md", "openspec/changes/a/proposal.md", "docs/stories/1-1.md"},
		paths.CI:            {".github/workflows/test.yml", ".github/actions/a/action.yaml", "Jenkinsfile"},
		paths.Dependencies:  {"go.mod", "web/package-lock.json", "vendor/a/a.go"},
		paths.AgentSettings: {".claude/settings.json", "web/AGENTS.md"},
		paths.Docs:          {"README.md", "docs/logo.png"},
		paths.Other:         {"Dockerfile", "config.yml"},
	} {
		for _, name := range names {
			if got := paths.KindOf(name); got != want {
				t.Errorf("%s is among %s, want %s", name, got, want)
			}
		}
	}
}
