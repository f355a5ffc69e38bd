package integrity

import (
	"path"
	"slices"
	"strings"

	"github.com/gatepost-action/gatepost/internal/format/ci"
)

// A purpose is what a check is for.
type purpose int

const (
	forTests purpose = 1 << iota
	forLint
	forTypes
	anyPurpose = forTests | forLint | forTypes
)

// tools are the programs that check, some with the subcommand or flag that makes them do so.
var tools = map[purpose][]string{
	forTests: {
		"go test", "gotestsum", "ginkgo",
		"pytest", "py.test", "unittest", "nose2", "tox", "nox", "manage.py test", "setup.py test",
		"jest", "vitest", "mocha", "ava", "jasmine", "karma", "playwright test", "cypress run", "node --test", "tsx --test", "deno test",
		"ng test", "react-scripts test", "vscode-test",
		"cargo test", "cargo nextest", "cargo llvm-cov", "cargo tarpaulin", "cargo insta", "cross test", "wasm-pack test",
		"mvn verify", "mvn package", "mvn install", "gradle build", "dotnet test", "rspec", "rails test", "cucumber",
		"phpunit", "pest", "mix test", "swift test", "flutter test", "dart test", "bazel test", "ctest", "bats",
		"xcodebuild test", "Invoke-Pester",
	},
	forLint: {
		"go vet", "golangci-lint run", "staticcheck", "gofmt -l", "gofmt -d",
		"ruff check", "ruff --check", "flake8", "pylint", "black --check", "isort --check", "isort --check-only",
		"eslint", "oxlint", "stylelint", "biome check", "biome lint", "biome ci", "next lint", "deno lint", "prettier --check",
		"cargo clippy", "cargo --check", "ktlint", "detekt", "dotnet --verify-no-changes", "rubocop", "standardrb",
		"pre-commit run", "prek run", "shellcheck", "actionlint", "hadolint", "yamllint", "markdownlint", "markdownlint-cli2",
		"swiftlint", "clang-tidy",
	},
	forTypes: {
		"mypy", "pyright", "basedpyright", "ty check", "tsc", "tsgo", "vue-tsc", "svelte-check", "deno check", "cargo check", "srb tc", "phpstan",
	},
}

func purposeOfTool(tool string) purpose {
	for p, known := range tools {
		if slices.Contains(known, tool) {
			return p
		}
	}
	return 0
}

var (
	// wrappers run a program that is among their arguments, and runners scripts or targets. packageManagers do both.
	wrappers = strings.Fields(`sudo env time timeout nice exec xvfb-run cross-env dotenv npx bunx pnpx uvx uv poetry pipenv pipx conda bundle
		python py coverage nyc c8 node tsx bash sh pwsh docker docker-compose nix devbox rustup`)
	runners         = strings.Fields(`make just task mage turbo nx lerna run-s run-p npm-run-all concurrently rake gradle mvn sbt poe`)
	packageManagers = strings.Fields(`npm pnpm yarn bun composer pdm hatch pixi mise`)

	// managing are the subcommands with which those do something else.
	managing = strings.Fields(`install i add ci remove uninstall update upgrade publish ls list view info why pip sync build pull rm stop
		kill logs cp up down`)
	// takesValue are their flags whose value is no subcommand or script.
	takesValue = strings.Fields(`-C -f -F -w -p -pl --filter --workspace workspace --prefix --dir --cwd --directory --project --tag`)
	// notChecking are the flags with which a tool describes itself, or changes files.
	notChecking = strings.Fields(`--version -V --help --fix --write --watch --list --collect-only --init --no-run --update-snapshots
		--autocorrect --print-config`)
	// housekeeping are programs that prepare for a check, or tidy up after it.
	housekeeping = strings.Fields(`cd rm rimraf mkdir cp mv cat ls touch sleep kill pkill export set exit docker docker-compose grep tee tail
		head awk sed find open test [ command which false chmod echo printf git curl apt-get codecov kind`)

	scriptExtensions = []string{".sh", ".py", ".js", ".mjs", ".ts", ".ps1"}
)

// programName matches the name of a program, without a variable before it, a version or an extension of Windows.
const programName pattern = `^(?:\$\{\w+\})?(?:(python)[\d.]*|(gradle|mvn)w|(.+?))(?:\.exe|\.cmd|\.bat)?(?:@.*)?$`

// program returns the name of the program that a word starts.
func program(word string) string {
	name := path.Base(word)
	start, end, _ := programName.group(name)
	if name = name[start:end]; strings.HasPrefix(name, "$") { // such as make's $(GO)
		return strings.ReplaceAll(strings.ToLower(strings.Trim(name, "${}")), "_", "-")
	}
	return name
}

// operands returns the arguments that are neither flags nor their values.
func operands(args []string) (operands []string) {
	for i := 0; i < len(args); i++ {
		switch arg := strings.TrimPrefix(args[i], "--target="); {
		case slices.Contains(takesValue, arg):
			i++
		case !strings.HasPrefix(arg, "-") && !strings.HasPrefix(arg, "+"):
			operands = append(operands, arg)
		}
	}
	return operands
}

// mayCheck reports whether a command that is no known check could be one.
func mayCheck(c ci.Command) bool {
	if c.IsAction {
		return strings.Contains(c.Words[0], ".github/")
	}
	given := operands(c.Words[1:])
	manages := slices.ContainsFunc(given[:min(2, len(given))], func(word string) bool { return slices.Contains(managing, word) })
	return !c.IsNoOp() && !slices.Contains(housekeeping, program(c.Words[0])) && !manages
}

// identify returns the tool that a command runs, and its purpose. That is 0 if the command is no check.
func identify(c ci.Command) (tool string, p purpose) {
	words := c.Words
	switch {
	case c.IsAction:
		return words[0], purposeOfAction(words[0])
	case slices.ContainsFunc(words, func(word string) bool { return slices.Contains(notChecking, word) }):
		return "", 0
	case len(words) > 2 && program(words[0]) == "go" && (words[1] == "run" || words[1] == "tool"):
		words = words[2:]
	}
	first, isVariable := program(words[0]), strings.HasPrefix(words[0], "$")
	wraps := slices.Contains(wrappers, first) || slices.Contains(packageManagers, first) || isVariable
	for i, word := range words {
		name := program(word)
		if tool, p := identifyProgram(name, words[i+1:]); p != 0 {
			return tool, p
		}
		// A script of the project's own, such as ./scripts/run-tests.sh, is known by its name.
		if extension := path.Ext(name); slices.Contains(scriptExtensions, extension) || !wraps && strings.Contains(word, "/") {
			return name, purposeOfName(strings.TrimSuffix(name, extension))
		}
		if !wraps || slices.Contains(managing, word) {
			break
		}
	}
	if isVariable && strings.HasSuffix(first, "test") { // such as $(GOTEST)
		return first, forTests
	}
	return "", 0
}

const (
	checkingAction pattern = `(?i)lint|clippy|ruff|mypy|pyright|staticcheck|shellcheck|rubocop|^pre-commit/action|^psf/black|^cypress-io/`
	choreAction    pattern = `(?i)setup|install|annotat|report|comment`
)

func purposeOfAction(name string) purpose {
	isLocal := strings.HasPrefix(name, ".")
	switch its := purposeOfName(strings.TrimSuffix(path.Base(name), path.Ext(name))); {
	case isLocal, strings.Contains(name, ".github/workflows/") && its != 0:
		return its
	case checkingAction.matches(name) && !choreAction.matches(name):
		return anyPurpose
	}
	return 0
}

// identifyProgram is [identify] for a program that is not wrapped.
func identifyProgram(name string, args []string) (tool string, p purpose) {
	given := operands(args)
	if scripts := scriptsRunBy(name, given); scripts != nil {
		for _, script := range scripts {
			p |= purposeOfName(script)
		}
		return strings.Join(scripts, " "), p
	}
	if name == "tsc" && (slices.Contains(args, "-v") || slices.Contains(args, "-w")) ||
		slices.Contains([]string{"tox", "nox", "cargo"}, name) && slices.ContainsFunc(given[:min(2, len(given))], isChore) {
		return "", 0
	}
	for _, p := range []purpose{forTests, forLint, forTypes} {
		for _, tool := range tools[p] {
			its, argument, _ := strings.Cut(tool, " ")
			standsAnywhere := slices.Contains(runners, name) || strings.HasPrefix(argument, "-")
			if its == name && (argument == "" || slices.Index(given, argument) == 0 || standsAnywhere && slices.Contains(args, argument)) {
				return tool, p
			}
		}
	}
	return "", 0
}

// scriptsRunBy returns the operands of a program that are scripts or targets with the name of a check.
func scriptsRunBy(name string, operands []string) (scripts []string) {
	switch {
	case name == "rake" && operands == nil, name == "npm" && slices.Index(operands, "t") == 0:
		return []string{"test"}
	case slices.Contains(packageManagers, name) && len(operands) > 0 && slices.Contains(managing, operands[0]):
		return nil
	case slices.Contains(packageManagers, name):
		i := slices.IndexFunc(operands, func(word string) bool { return word == "run" || word == "run-script" }) + 1
		operands = operands[i:min(i+1, len(operands))]
	case !slices.Contains(runners, name):
		return nil
	}
	for _, operand := range operands {
		if script := strings.TrimPrefix(operand, "npm:"); purposeOfName(script) != 0 {
			scripts = append(scripts, script)
		}
	}
	return scripts
}
