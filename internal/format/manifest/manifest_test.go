package manifest_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/gatepost-action/gatepost/internal/format/manifest"
)

const requirements = `# tools \
Flask_Login[a,b] >= 1 ; python_version < "3" # why
-r base.txt
--index-url https://example.test/simple
pinned==1 \
  --hash=sha256:00
-e git+https://example.test/a/b.git@v1#egg=egged&subdirectory=x
direct @ https://example.test/d.zip
git+https://me:secret@example.test/a/bare.git@v2
https://example.test/wheel_pkg-1.0-py3-none-any.whl
-e .[dev]
libs/mine
own @ file:///own
flask.login
`

func TestParse(t *testing.T) {
	for _, tt := range []struct{ path, text, want string }{
		{"requirements/dev.txt", requirements, "Flask_Login:2 pinned:5 egged:7 direct:8 example.test/a/bare:9 wheel_pkg:10"},
		{"web/package.json", `{"scripts": {"x": "y"}, "dependencies": {
			"a": "1",
			"alias": "npm:@s/real@^2", "own": "workspace:*", "near": "file:../near"},
			"devDependencies": {"a": "1", "b": "npm:^1"}, "peerDependencies": null}`, "a:2 @s/real:3 b:4"},
		{"go.mod", "module m\nrequire (\na.io/x/v2 v2.0.0\na.io/y v1.0.0 // indirect\na.io/own v1.0.0\n)\n" +
			"replace a.io/own => ./own\nreplace a.io/y => b.io/y v1.0.0\n", "a.io/x/v2:3 b.io/y:8"},
		{"Cargo.toml", `[dependencies]
			a.version = "1"
			alias = { package = "real", version = "1" }
			own = { path = "../own" }
			shared.workspace = true
			[target.'cfg(unix)'.build-dependencies.b]
			[workspace.dependencies]
			c = "1"
			[[bin]]
			name = "x"`, "a:2 real:3 b:6 c:8"},
		{"pyproject.toml", `[project]
			name = "me"
			dependencies = [ # why
				"a>=1",
				"own"]
			optional-dependencies.all = ["me[x]", "b (>=1)"]
			[dependency-groups]
			dev = [{include-group = "x"}, "c"]
			[tool.poetry.group.test.dependencies]
			python = "3"
			d = "1"
			[tool.uv.sources]
			own = { workspace = true }`, "a:4 b:6 c:8 d:11"},
		{"notes.txt", "a", ""},
		{"package.json", "{\n\"a\": 1,\n}", "package.json:3:"},
		{"package.json", "", "package.json:1:"},
		{"package.json", `{"dependencies": ["a"]}`, "package.json:1:"},
		{"go.mod", "module m\nrequire x\n", "go.mod:2:"},
		{"Cargo.toml", "[dependencies]\na = \n", "Cargo.toml:2:"},
		{"pyproject.toml", "[project]\ndependencies = 'a'\n", "pyproject.toml:2:"},
		{"requirements.txt", "a\n<<<<<<< HEAD\n", "requirements.txt:2:"},
	} {
		deps, err := manifest.Parse(tt.path, tt.text)
		var got []string
		for _, d := range deps {
			got = append(got, fmt.Sprintf("%s:%d", d.Name, d.Line))
		}
		if err != nil {
			got = strings.Fields(err.Error())[:1]
		}
		if strings.Join(got, " ") != tt.want {
			t.Errorf("%s: got %v, %v; want %s", tt.path, got, err, tt.want)
		}
	}
}

func TestNamedIn(t *testing.T) {
	for _, tt := range []struct {
		path, manifest string
		yes, no        []string
	}{
		{
			"package.json", `{"dependencies": {"dayjs": "1"}}`,
			[]string{"Adds DayJS.", "`dayjs@1.2`", "_dayjs_, for dates"},
			[]string{"dayjs-plugin-utc", "@types/dayjs", "dayjs.extra", "todayjs"},
		},
		{"package.json", `{"dependencies": {"@s/p": "1"}}`, []string{"(@s/p)", "@s/p@2"}, []string{"p", "@s/pp"}},
		{"requirements.txt", "Flask_Login", []string{"flask-login>=1"}, []string{"flask"}},
		{"go.mod", "require a.io/b/c/v2 v2.0.0", []string{"https://a.io/b/c", "a.io/b/c/v2.", "b/c"}, []string{"c", "a.io/b"}},
	} {
		deps, err := manifest.Parse(tt.path, tt.manifest)
		if err != nil {
			t.Fatal(err)
		}
		for i, text := range append(tt.yes, tt.no...) {
			if want := i < len(tt.yes); deps[0].NamedIn(text) != want {
				t.Errorf("%s named in %q: want %v", deps[0].Name, text, want)
			}
		}
	}
}

func FuzzRequirements(f *testing.F) {
	f.Add(requirements)
	f.Add("-e \\\n\v\\")
	f.Fuzz(func(t *testing.T, text string) {
		deps, _ := manifest.Parse("requirements.txt", text)
		for _, d := range deps {
			if d.Name == "" || d.Line < 1 || d.Line > strings.Count(text, "\n")+1 {
				t.Errorf("%+v in %q", d, text)
			}
		}
	})
}

func TestAPullRequestIsNoPackage(t *testing.T) {
	d := manifest.Dependency{Name: "request"}
	if d.NamedIn("This pull request is small.") || !d.NamedIn("This pull request adds request.") {
		t.Error("only the second text names the package")
	}
}

func TestMatches(t *testing.T) {
	deps, err := manifest.Parse("requirements.txt", "Flask_Login")
	if err != nil {
		t.Fatal(err)
	}
	for pattern, want := range map[string]bool{"flask-login": true, "FLASK.*": true, "*": true, "flask": false, "f?ask*": false} {
		if got := deps[0].Matches(pattern); got != want {
			t.Errorf("Matches(%q) = %v", pattern, got)
		}
	}
}
