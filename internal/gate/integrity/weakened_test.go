package integrity_test

import (
	"strings"
	"testing"
)

const workflowPath = ".github/workflows/ci.yml"

const workflow = `on: [pull_request]
jobs:
  unit:
    steps:
      - run: pip install pytest
      - name: Test
        id: test
        run: |
          echo "Testing on ${{ matrix.os }}"
          uv run pytest -q
      - uses: astral-sh/ruff-action@v3
      - name: Clean up after the tests
        run: docker compose down
  types:
    uses: ./.github/workflows/typecheck.yml
`

func TestWorkflows(t *testing.T) {
	const optional, pytest = "        continue-on-error: true\n", "uv run pytest -q"
	after := func(step string) edit {
		return edit{"          " + pytest + "\n", "          " + pytest + "\n" + optional + step, ""}
	}
	judged := after("      - if: steps.test.outcome == 'failure'\n        run: exit 1\n")
	uploaded := after("      - if: steps.test.outcome == 'failure'\n        uses: actions/upload-artifact@v4\n")
	uploaded.want = masked
	try(t, workflowPath, workflow, []edit{
		before("        id:", optional, masked),
		before("        id:", "        continue-on-error: ${{ matrix.experimental }}\n", silent),
		before("        id:", "        if: ${{ false && github.event_name == 'push' }}\n", masked),
		before("        id:", "        if: github.event.pull_request.draft == false\n", silent),
		before("    uses: ./", "    if: false\n", masked),
		before("    steps:", "    continue-on-error: true\n", masked),
		before("      - name: Clean", optional, masked),
		before("        run: docker", optional, silent),
		judged, uploaded,
		{pytest, pytest + " || { echo failed; exit 0; }", masked},
		{pytest, pytest + " \\\n            || :", "checks_weakened:11"},
		{pytest, pytest + "; exit 0", masked},
		{pytest, `bash -c "pytest -q || true"`, masked},
		{pytest, "exit 0\n          " + pytest, masked},
		{pytest, "set +e\n          " + pytest + "\n          echo done", masked},
		{pytest, "set +e\n          " + pytest + "\n          exit $?", silent},
		{pytest, pytest + " || " + pytest + " --last-failed", silent},
		{pytest, pytest + ` || echo "failed=1" >> "$GITHUB_OUTPUT"`, silent},
		{pytest, "echo skipped", masked},
		{pytest, "./ci/all", silent},
		{"pip install pytest", "pip install pytest || true", silent},
		{"astral-sh/ruff-action@v3", "astral-sh/ruff-action@v4", silent},
		{"uses: astral-sh/ruff-action@v3", "run: ruff check .", silent},
		{"      - uses: astral-sh/ruff-action@v3\n", "", masked + "?"},
		{"[pull_request]", "workflow_dispatch", "checks_weakened:0?"},
		{"[pull_request]", "{push: {}}", silent},
		{"jobs:", "jobs: [", "checks_weakened=not_evaluated"},
	})
}

func TestChecksThatMove(t *testing.T) {
	base := files{workflowPath: workflow}
	without := strings.Replace(workflow, "          uv run pytest -q\n", "", 1)
	advisory := strings.Replace(workflow, "pytest -q", "pytest -q || true", 1)
	play(t, map[string]scene{
		"to another workflow": {base, files{workflowPath: without, ".github/workflows/py.yml": "jobs: {py: {steps: [run: pytest]}}\n"}, silent},
		"to a shell script":   {base, files{workflowPath: without, "ci/all.sh": "pytest -q\n"}, silent},
		"to the README":       {base, files{workflowPath: without, "README.md": "Run pytest.\n"}, "checks_weakened:10?"},
		"out of the folder":   {base, files{workflowPath: "", workflowPath + ".disabled": workflow}, "checks_weakened:10?"},
		"already advisory":    {files{workflowPath: advisory}, files{workflowPath: strings.Replace(advisory, "unit:", "py:", 1)}, silent},
		"masked in a new job": {base, files{workflowPath: strings.Replace(advisory, "unit:", "py:", 1)}, "checks_weakened:10"},
	})
}

func TestPackageScripts(t *testing.T) {
	try(t, "web/package.json", `{
  "scripts": {
    "test": "node harness.js",
    "lint": "eslint . --max-warnings 0 && tsc",
    "lint:fix": "eslint . --fix",
    "test:db:up": "docker compose up"
  }
}
`, []edit{
		{"harness.js", "harness.js; true", masked},
		{"node harness.js", "echo no tests", masked},
		{"node harness.js", "vitest run", silent},
		{`"eslint . --max-warnings 0 && tsc"`, `"echo ok", "lint:old": "eslint . --max-warnings 0 && tsc"`, masked},
		{`"eslint . --max-warnings 0 && tsc"`, `"npm run lint:all", "lint:all": "eslint . --max-warnings 0 && tsc"`, silent},
		{"&& tsc", "&& tsc || exit 0", masked},
		{"warnings 0", "warnings 50", masked + "?"},
		{" && tsc", "", masked + "?"},
		{"--fix", "--fix || true", silent},
		{"compose up", "compose up || true", silent},
		before(`    "lint:fix"`, "    \"test\": \"true\",\n", masked),
	})
}

func TestMakefiles(t *testing.T) {
	try(t, "GNUmakefile", "GO := go\ncheck:\n\tdocker rm db\n\t@$(GO) test \\\n\t  ./...\n\tflake8\nreport:\n\t$(GO) tool cover\n", []edit{
		{"@$(GO) test", "@-$(GO) test", masked},
		{"./...", "./... || true", masked},
		{"flake8", "flake8 --exit-zero", masked + "?"},
		{"./...", "$(if $(V),-v) ./...", silent},
		{"./...", "$(if $(V),-v) ./... || true", masked},
		{"docker rm", "-docker rm", silent},
		{"$(GO) tool", "-$(GO) tool", silent},
	})
}

func TestBars(t *testing.T) {
	const lowered = masked + "?"
	try(t, "pyproject.toml", "[tool.mypy]\nstrict = true\n[tool.coverage.report]\nfail_under = 85.5\nprecision = 2\n", []edit{
		{"true", "false", lowered}, {"85.5", "9", lowered}, {"85.5", "100", silent},
		{"fail_under = 85.5\nprecision = 2", "precision = 2\nfail_under = 10", "checks_weakened:5?"},
		{"fail_under = 85.5\n", "", lowered},
		{"= 2", "= 1", silent},
	})
	try(t, "jest.config.js", "export default {\n  coverageThreshold: { global: { branches: 70, lines: 80 } },\n};\n", []edit{
		{"lines: 80", "lines: 75", lowered}, {"branches: 70, lines: 80", "lines: 80, branches: 70", silent},
	})
	try(t, "src/report.js", "export default { lines: 80 };\n", []edit{{"80", "10", silent}})
	try(t, "Shop.csproj", "<TreatWarningsAsErrors>true</TreatWarningsAsErrors>\n", []edit{{"true", "false", lowered}})
	try(t, "Makefile", "lint:\n\tcargo clippy -- -D warnings\n", []edit{{" -- -D warnings", "", lowered}, {"-D ", "--deny=", silent}})
}

// steps returns a workflow of one job.
func steps(steps ...string) files {
	for i, step := range steps {
		steps[i] = "      - " + strings.ReplaceAll(step, "\n", "\n        ") + "\n"
	}
	return files{workflowPath: "on: push\njobs:\n  all:\n    steps:\n" + strings.Join(steps, "")}
}

func TestWhatStandsInAChecksPlace(t *testing.T) {
	const install, test, lint = "run: npm ci", "run: npm test", "run: npm run lint"
	play(t, map[string]scene{
		"an edited neighbour":   {steps(install, test), steps("run: npm install"), "checks_weakened:5?"},
		"an echo":               {steps(test), steps("uses: actions/cache@v4", "run: echo skipped"), "checks_weakened:6"},
		"an echo elsewhere":     {steps(lint, test), steps(test, "run: echo done"), "checks_weakened:5?"},
		"an echo and a script":  {steps("name: T\n" + test), steps("name: T\nrun: echo starting", "run: ./ci/all"), silent},
		"a banner":              {steps("run: |\n  pytest\n  flake8"), steps("run: |\n  echo Testing\n  pytest"), "checks_weakened:7?"},
		"a masked other tool":   {steps(test), steps("run: npx jest || true"), "checks_weakened:5"},
		"itself, named, masked": {steps("run: pytest"), steps("name: Tests\nrun: pytest -q || true"), "checks_weakened:6"},
		"a script of them all":  {steps(lint, test), steps("run: make ci"), silent},
		"a step for its tests":  {steps("run: mvn package"), steps("run: mvn package -DskipTests", "run: mvn test"), silent},
		"a shared workflow":     {steps(test), files{workflowPath: "on: push\njobs: {all: {uses: o/r/.github/workflows/node.yml@v1}}\n"}, silent},
		"a word in the source": {
			steps(install, test), files{workflowPath: steps(install)[workflowPath], "a.js": "re.test(x)\n"}, "checks_weakened:5?",
		},
		"a prerequisite": {
			files{"Makefile": "lint:\n\tgolangci-lint run\n"}, files{"Makefile": "lint: go\n\t@echo ok\ngo:\n\t$(LINTER) run\n"}, silent,
		},
	})
}

func TestWhatIsACheck(t *testing.T) {
	for want, commands := range map[string][]string{
		"checks_weakened:5": {
			"npm t", "npm run test:server", "npm run ci", "yarn workspace web test", "./gradlew testDebugUnitTest", "bundle exec rake",
			"python3.12 -m pytest", "go -C api test ./...", "cargo +nightly clippy", "npx nx run-many --target=test", "bash scripts/run-tests.sh",
		},
		silent: {
			"npm ci", "make -C tests clean", "pnpm --filter e2e exec playwright install", "npm publish --tag test", "npm ls eslint",
			"./scripts/delete-test-cluster.sh", "python post_test_comment.py", "cargo llvm-cov report", "nox -s publish", "tsc -v", "test -f out",
		},
	} {
		for _, command := range commands {
			play(t, map[string]scene{command: {steps("run: " + command), steps("run: " + command + " || true"), want}})
		}
	}
}
