package integrity

import (
	"path"
	"slices"
	"strings"

	"github.com/gatepost-action/gatepost/internal/format/ci"
	"github.com/gatepost-action/gatepost/internal/format/shell"
)

// A purpose is what a check is for.
type purpose int

const (
	testing purpose = 1 << iota
	linting
	typing
	anyPurpose = testing | linting | typing
)

// tools are the programs that check, some with the subcommand or flag that makes them do so.
var tools = map[purpose][]string{
	testing: {
		"go test", "gotestsum", "ginkgo",
		"pytest", "py.test", "unittest", "nose2", "tox", "nox", "manage.py test",
		"jest", "vitest", "mocha", "ava", "jasmine", "karma", "playwright test", "cypress run", "node --test", "tsx --test", "deno test",
		"ng test", "react-scripts test", "vscode-test",
		"cargo test", "cargo nextest", "cargo llvm-cov", "cargo tarpaulin", "cargo insta", "cross test", "wasm-pack test",
		"mvn verify", "mvn package", "mvn install", "gradle build", "dotnet test", "rspec", "rails test", "cucumber",
		"phpunit", "pest", "mix test", "swift test", "flutter test", "dart test", "bazel test", "ctest", "bats", "Invoke-Pester",
	},
	linting: {
		"go vet", "golangci-lint run", "staticcheck", "gofmt -l", "gofmt -d",
		"ruff check", "ruff --check", "flake8", "pylint", "black --check", "isort --check", "isort --check-only",
		"eslint", "oxlint", "stylelint", "biome check", "biome lint", "biome ci", "next lint", "deno lint", "prettier --check",
		"cargo clippy", "cargo --check", "ktlint", "detekt", "dotnet --verify-no-changes", "rubocop", "standardrb",
		"pre-commit run", "prek run", "shellcheck", "actionlint", "hadolint", "yamllint", "markdownlint", "markdownlint-cli2",
		"swiftlint", "clang-tidy",
	},
	typing: {
		"mypy", "pyright", "basedpyright", "ty check", "tsc", "tsgo", "vue-tsc", "svelte-check", "deno check", "cargo check", "srb tc", "phpstan",
	},
}

var (
	// wrappers run a program that is among their arguments, and runners a script or a target.
	wrappers = strings.Fields(`sudo env time timeout nice exec xvfb-run cross-env dotenv npx bunx pnpx uvx uv poetry pipenv pdm hatch pipx
		pixi conda bundle python python3 py coverage nyc c8 node tsx bash sh pwsh docker docker-compose nix mise devbox rustup npm pnpm yarn bun`)
	runners = strings.Fields(`npm pnpm yarn bun make just task mage turbo nx lerna run-s run-p npm-run-all concurrently rake gradle mvn sbt
		composer poe hatch pdm pixi mise`)
	// managing are the subcommands with which a wrapper does something else.
	managing = strings.Fields(`install i add ci remove uninstall pip sync build pull rm stop kill logs cp up down`)
	// notChecking are the flags with which a tool describes itself, or changes files.
	notChecking = strings.Fields(`--version --help --fix --write --watch --list --collect-only --init --no-run
		--update-snapshots --autocorrect`)

	scriptExtensions = []string{".sh", ".py", ".js", ".mjs", ".ts", ".ps1"}
)

// A check is a command that runs tests, a linter or a type checker.
type check struct {
	ci.Command
	file *file
	// tool is the same however it is started: "pytest", "go test", or a script's name.
	tool    string
	purpose purpose
}

// gates reports whether the check can fail the build.
func (c check) gates() bool { return c.Mask == shell.Mask{} }

// program returns the name of the program that a word starts.
func program(word string) string {
	name, _, _ := strings.Cut(path.Base(strings.TrimPrefix(word, "@")), "@")
	if strings.HasPrefix(name, "$") { // such as make's $(GO)
		name = strings.ReplaceAll(strings.ToLower(strings.Trim(name, "${}")), "_", "-")
	}
	name = strings.TrimSuffix(strings.TrimSuffix(strings.TrimSuffix(name, ".exe"), ".cmd"), ".bat")
	if name == "gradlew" || name == "mvnw" {
		return strings.TrimSuffix(name, "w")
	}
	return name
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
	wraps := slices.Contains(wrappers, program(words[0])) || strings.HasPrefix(words[0], "$")
	for i, word := range words {
		name, args := program(word), words[i+1:]
		if tool, p := identifyProgram(name, args); p != 0 {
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
	return "", 0
}

const (
	checkingAction   pattern = `(?i)lint|clippy|ruff|mypy|pyright|staticcheck|shellcheck|rubocop|^pre-commit/action|^psf/black|^cypress-io/`
	installingAction pattern = `(?i)setup|install`
)

func purposeOfAction(name string) purpose {
	switch {
	case strings.Contains(name, ".github/"): // a workflow, or an action of the project's own
		return purposeOfName(strings.TrimSuffix(path.Base(name), path.Ext(name)))
	case checkingAction.matches(name) && !installingAction.matches(name):
		return anyPurpose
	}
	return 0
}

// identifyProgram is [identify] for a program that is not wrapped.
func identifyProgram(name string, args []string) (tool string, p purpose) {
	isFlag := func(arg string) bool { return strings.HasPrefix(arg, "-") || strings.HasPrefix(arg, "+") }
	operands := slices.DeleteFunc(slices.Clone(args), isFlag)
	var subcommand string
	if len(operands) > 0 {
		subcommand = operands[0]
	}
	isRunner := slices.Contains(runners, name)
	if manages := slices.Contains(wrappers, name) && slices.Contains(managing, subcommand); isRunner && !manages {
		var scripts []string
		for _, operand := range operands {
			if its := purposeOfName(strings.TrimPrefix(operand, "npm:")); its != 0 {
				scripts, p = append(scripts, operand), p|its
			}
		}
		if p != 0 {
			return strings.Join(scripts, " "), p
		}
	}
	for _, p := range []purpose{testing, linting, typing} {
		for _, tool := range tools[p] {
			its, argument, _ := strings.Cut(tool, " ")
			standsAnywhere := isRunner || strings.HasPrefix(argument, "-")
			if its == name && (argument == "" || argument == subcommand || standsAnywhere && slices.Contains(args, argument)) {
				return tool, p
			}
		}
	}
	return "", 0
}

const (
	nameWord pattern = `[A-Z]?[a-z\d]+|[A-Z]+`
	// chore matches a word that makes a name that of work around the checks, such as test-db-up or lint:fix.
	chore pattern = `^(?:clean\w*|fix|write|set-?up|install|prepare|init|report|upload|watch|update|up|down|start|stop|build|` +
		`generate|gen|deps|db|seed|publish|teardown|debug|ui|open|serve|server|env|data|fixtures?|` +
		`results?|summary|logs?|staged|classes|compile|bench\w*|list)$`
)

var purposeOfWord = map[string]purpose{
	"test": testing, "tests": testing, "spec": testing, "e2e": testing, "unittest": testing, "pytest": testing,
	"lint": linting, "eslint": linting, "vet": linting, "clippy": linting, "ktlint": linting, "detekt": linting, "checkstyle": linting,
	"typecheck": typing, "tsc": typing, "mypy": typing,
}

// purposeOfName returns the purpose that the name of a script or a target states, or 0.
func purposeOfName(name string) (p purpose) {
	if strings.ContainsAny(name, "/=@$ .") {
		return 0
	}
	words := nameWord.regexp().FindAllString(name, -1)
	for i, word := range words {
		if words[i] = strings.ToLower(word); chore.matches(words[i]) {
			return 0
		}
		p |= purposeOfWord[words[i]]
	}
	// "check" says little by itself: check-links and check-version are no tests.
	switch rest := strings.Join(slices.DeleteFunc(slices.Clone(words), func(word string) bool { return word == "check" }), ""); {
	case !slices.Contains(words, "check"):
	case rest == "type" || rest == "types":
		p |= typing
	case rest == "format" || rest == "fmt" || rest == "spotless":
		p |= linting
	case rest == "" || rest == "all" || rest == "ci":
		p = anyPurpose
	}
	return p
}
