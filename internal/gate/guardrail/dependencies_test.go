package guardrail_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/gatepost-action/gatepost/internal/change"
	"github.com/gatepost-action/gatepost/internal/gate/guardrail"
	"github.com/gatepost-action/gatepost/internal/testutil/changetest"
)

func TestDependencies(t *testing.T) {
	type tree = map[string]string
	const pip, each, workspace = "requirements.txt", "x.each { |name| gem name }", `{"workspaces": ["libs/*"]}`
	for name, tt := range map[string]struct {
		check             guardrail.Dependencies
		before, after     tree
		description, want string
	}{
		"new":          {before: tree{pip: "a==1"}, after: tree{pip: "\ufeffA==2\r\nb\r\n"}, want: "requirements.txt:2"},
		"named":        {after: tree{pip: "rich"}, description: "Uses Rich."},
		"in a comment": {after: tree{pip: "rich"}, description: "<!-- rich -->", want: "requirements.txt:1"},
		"waiver": {
			check: guardrail.Dependencies{Approval: guardrail.ApprovalByWaiver},
			after: tree{pip: "rich"}, description: "rich", want: "requirements.txt:1",
		},
		"allowed": {
			check: guardrail.Dependencies{Allow: []string{"types-*"}},
			after: tree{pip: "types_six\nsix"}, want: "requirements.txt:2",
		},
		"renamed":    {before: tree{pip: "a"}, after: tree{"api/" + pip: "a"}},
		"moved":      {before: tree{pip: "a"}, after: tree{"pyproject.toml": "project.dependencies = ['a']"}},
		"fixture":    {after: tree{"testdata/package.json": "{"}},
		"ex-fixture": {before: tree{"testdata/" + pip: "a"}, after: tree{pip: "a"}, want: "requirements.txt:1"},
		"chosen": {
			check: guardrail.Dependencies{Manifests: change.MustPatterns("vendor/")},
			after: tree{"vendor/" + pip: "a", "vendor/x": "y", pip: "b"}, want: "vendor/requirements.txt:1",
		},
		"major": {before: tree{"go.mod": "require a.io/x v1.0.0"}, after: tree{"go.mod": "require a.io/x/v2 v2.0.0"}},
		"now direct": {
			before: tree{"go.mod": "require a.io/x v1.0.0 // indirect"},
			after:  tree{"go.mod": "require a.io/x v1.0.0"}, want: "go.mod:1",
		},
		"redirected": {
			check:  guardrail.Dependencies{Allow: []string{"a"}},
			before: tree{pip: "a==1"}, after: tree{pip: "a @ git+https://example.test/me/b"}, description: "a", want: "requirements.txt:1",
		},
		"redirected and named": {before: tree{pip: "a==1"}, after: tree{pip: "a @ git+https://example.test/me/b"}, description: "Uses me/b."},
		"another revision":     {before: tree{pip: "a @ git+https://example.test/a@v1"}, after: tree{pip: "a @ git+https://example.test/a@v2"}},
		"back to the registry": {before: tree{pip: "a @ git+https://example.test/me/a"}, after: tree{pip: "a==2"}},
		"included": {
			before: tree{pip: "-r deps/all.txt", "deps/all.txt": "-r all.txt\n-r web.txt", "deps/web.txt": "a"},
			after:  tree{pip: "-r deps/all.txt", "deps/all.txt": "-r all.txt\n-r web.txt", "deps/web.txt": "a\nb", "words.txt": "c"},
			want:   "deps/web.txt:2",
		},
		"includes a manifest": {before: tree{pip: "a"}, after: tree{pip: "a", "requirements-dev.txt": "-r " + pip}},
		"includes an address": {after: tree{pip: "-r https://example.test/" + pip}, want: "unread"},
		"computed":            {before: tree{"Gemfile": "x = %w[a]\n" + each}, after: tree{"Gemfile": "x = %w[a b]\n" + each}, want: "unread"},
		"computed as before": {
			before: tree{"Gemfile": "ruby '3.3'\n" + each}, after: tree{"Gemfile": "ruby '3.4'\n# Why.\ngem 'a'\n" + each}, want: "Gemfile:3",
		},
		"included by a Gemfile": {
			before: tree{"Gemfile": "eval_gemfile 'Gemfile.common'"},
			after:  tree{"Gemfile": "eval_gemfile 'Gemfile.common'", "Gemfile.common": "gem 'a'"}, want: "Gemfile.common:1",
		},
		"chosen and no manifest": {
			check: guardrail.Dependencies{Manifests: change.MustPatterns("deps/*.txt")}, after: tree{"deps/a.txt": "a"}, want: "unread",
		},
		"a sibling gem":         {after: tree{"Gemfile": "gem 'cart'", "cart/cart.gemspec": ""}},
		"a sibling of Composer": {after: tree{"composer.json": `{"require": {"v/lib": "@dev"}}`, "lib/composer.json": `{"name": "v/lib"}`}},
		"elsewhere in the repository": {
			check:  guardrail.Dependencies{Scope: guardrail.RepositoryScope},
			before: tree{"api/Pipfile": "packages.a = '1'", "Gemfile": "gem 'b'", "x/" + pip: "-r c.txt", "x/c.txt": "c"},
			after: tree{
				"api/Pipfile": "packages.a = '1'", "Gemfile": "gem 'b'", "x/" + pip: "-r c.txt", "x/c.txt": "c", pip: "a\nb\nc",
			},
			want: "requirements.txt:2",
		},
		"another ecosystem": {after: tree{"pubspec.yaml": "name: shop"}, want: "unread"},
		"a workspace's sibling": {
			before: tree{"package.json": workspace, "libs/design/package.json": `{"name": "@s/ui"}`, "old/a/package.json": `{"name": "a"}`},
			after: tree{
				"package.json": workspace, "libs/design/package.json": `{"name": "@s/ui"}`, "old/a/package.json": `{"name": "a"}`,
				"libs/web/package.json": "{\"name\": \"@s/web\", \"dependencies\": {\"@s/ui\": \"1\",\n\"a\": \"1\"}}",
			},
			want: "libs/web/package.json:2",
		},
		"a sibling module": {after: tree{"go.mod": "module a.io/m/app\nrequire a.io/m/lib v0.0.0", "x/go.mod": "module a.io/m/lib"}},
		"malformed":        {after: tree{"package.json": "{", pip: "a"}, want: "requirements.txt:1 error"},
		"repaired":         {before: tree{pip: "a\n======="}, after: tree{pip: "a\nb"}, want: "requirements.txt:0warning requirements.txt:2"},
	} {
		c := changetest.New(tt.before, tt.after)
		c.Texts = map[change.TextKind]string{change.TaskText: tt.description}
		findings, err := tt.check.Decide(c)
		var got []string
		for _, f := range findings {
			got = append(got, fmt.Sprintf("%s:%d%s", f.Path, f.Line, f.Severity))
		}
		if _, unavailable := errors.AsType[change.UnavailableError](err); unavailable {
			got = append(got, "unread")
		} else if err != nil {
			got = append(got, "error")
		}
		if strings.Join(got, " ") != tt.want {
			t.Errorf("%s: got %v, %v; want %q", name, got, err, tt.want)
		}
	}
}

func TestDependenciesOfAPlan(t *testing.T) {
	for text, vague := range map[string]bool{
		"Install a date formatting library.":           true,
		"Add a new npm package for retries":            true,
		"Do not touch the API. Add some dependencies.": true,
		"Add a library for dates in `src/date.ts`.":    true,
		"Install the dayjs package.":                   false,
		"Add a dependency: dayjs":                      false,
		"Add a library for dates, such as dayjs.":      false,
		"Add a package.\nRun npm install -D vitest":    false,
		"Add no new dependencies.":                     false,
		"Parse it without adding a library.":           false,
		"Install dependencies and run the tests.":      false,
		"Add dependency injection to the server.":      false,
		"Add a package.json for the tool.":             false,
	} {
		c := &change.Change{Context: change.Context{Predicted: true, Tasks: []change.Task{{Name: "Task 1", Text: text}}}}
		if findings, err := new(guardrail.Dependencies).Decide(c); err != nil || (findings != nil) != vague {
			t.Errorf("%q: got %v, %v", text, findings, err)
		}
	}
}
