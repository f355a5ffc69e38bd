package recipe

import (
	"regexp"
	"slices"
	"strings"

	"github.com/gatepost-action/gatepost/internal/change"
	"github.com/gatepost-action/gatepost/internal/lazy"
)

// tools are programs that people tell an agent to run, or not to.
var tools = strings.Fields(`git gh npm npx pnpm pnpx yarn bun bunx deno node tsx tsc eslint prettier biome vitest jest playwright turbo nx
	go gofmt golangci-lint cargo rustc rustfmt clippy python python3 pip pip3 pipx uv uvx poetry conda pytest tox ruff black mypy pyright
	bundle gem rake rails rspec rubocop mvn gradle dotnet swift xcodebuild composer php mix make just task mage mise bazel cmake docker
	docker-compose kubectl helm terraform brew apt sudo bash sh zsh cd ls cat sed awk grep rg find head tail cp mv rm mkdir touch echo
	curl wget kill pkill install chmod Bash Read Write Edit Grep Glob WebFetch WebSearch TodoWrite`)

var commandShape = lazy.Regexp(`^(?:--?[a-zA-Z]|\.{0,2}/\w[\w/.:-]*(?: |$)|(?:bin|scripts?)/|mcp__|[A-Z_]+=\S|@latest$)|` +
	`^[\w./-]+ .*(?:^| )--?[a-z]`)

// isCommand reports whether a span is something to type in a terminal, or an agent's tool.
func isCommand(span string) bool {
	first, _, _ := strings.Cut(span, " ")
	return slices.Contains(tools, first) && span != "go func()" || commandShape().MatchString(span) && !strings.HasSuffix(span, "/")
}

var (
	// notCode matches what stands in comments or strings, where "in: code" does not look.
	notCode = lazy.Regexp(`^(?://|/\*|# |#[a-z]|<!--)|["']|://|^[\w*]+(?:-[\w*/\[\]]+)+$|` +
		`\b(?:ts-(?:ignore|nocheck|expect-error)|(?:eslint|biome|prettier|oxlint)-|nolint|noqa|type: ?ignore|TODO|FIXME|XXX|HACK)`)
	// filledIn matches where a span goes on with an example's names, which real code will not have.
	filledIn = lazy.Regexp(`(\.\.\.|…).*|([(\[])(?:[^()\[\]]*,.*|\s*[)\]].*|` +
		`["']?(?:\./)?(?:foo|bar|[a-zA-Z]|str|int|value|name|msg|T\w*)\b.*)|` +
		`(<)[A-Z]\w*>$|( )(?:[A-Z]|Foo|Type|SomeType)$`)
	spaces = lazy.Regexp(` +`)
	isWord = lazy.Regexp(`^\w$`)
	// freeFunctions have namesakes that are methods, which are not meant.
	freeFunctions = strings.Fields("print empty eval exec open require fetch dd dump alert confirm input compile exit panic env puts delete")
	// instanceMethod captures the method in "Array.forEach", which code calls on a value and not on its class.
	instanceMethod = lazy.Regexp(`^(?:(?:Array|String)\.prototype|Array|String)(\.(?:forEach|reduce|sub\w+|trim\w+|replace\w*|indexOf)\b)`)
)

// expressionFor returns a regular expression for the code that a span quotes. It fails if every reading also matches one of the
// spans that are allowed.
func expressionFor(span string, allowed []string) (string, bool) {
	const maxSpan = 80
	span = instanceMethod().ReplaceAllString(span, "$1")
	for _, form := range []string{filledIn().ReplaceAllString(span, "$2$3$4"), span} {
		if form = strings.TrimSpace(form); len(form) > maxSpan || len(strings.Trim(form, "*")) < len("ab") {
			continue
		}
		expr := literal(form)
		if slices.Contains(freeFunctions, strings.TrimSuffix(form, "(")) {
			expr = `(?:^|[^\w.>:$])` + strings.TrimPrefix(expr, `\b`)
		}
		if !slices.ContainsFunc(allowed, regexp.MustCompile(expr).MatchString) {
			return expr, true
		}
	}
	return "", false
}

var (
	wildcard  = lazy.Regexp(`(\w|\\\.|-)\\\*|\\\*(\w|-)`)
	qualified = lazy.Regexp(`^\\\w`) // PHP's \Exception
)

// literal returns an expression that matches text as whole words, with any spacing and either kind of quotation mark.
func literal(text string) string {
	if expr, ok := change.LooseEquality(text); ok {
		return expr
	}
	expr := wildcard().ReplaceAllString(regexp.QuoteMeta(text), `$1\w+$2`)
	expr = strings.NewReplacer(`"`, `["']`, `'`, `["']`).Replace(spaces().ReplaceAllString(expr, `\s*`))
	switch {
	case isWord().MatchString(text[:1]):
		expr = `\b` + expr
	case qualified().MatchString(text):
		expr = `\B` + expr
	}
	if isWord().MatchString(text[len(text)-1:]) {
		expr += `\b`
	}
	return expr
}

// importOf returns an expression for a line that imports a package, or a part of it.
func importOf(name string) string {
	name = strings.TrimSuffix(regexp.QuoteMeta(strings.TrimSuffix(name, "/*")), "/")
	return `(?:\b(?:from|import|require)\W{1,2}|^\s*(?:\w+ )?)["']` + name + `["'/]|^\s*(?:import|from|use|using) ` + name + `(?:[\s.:;,]|$)`
}

// expression compiles one that is well formed, since all that it has of a user's text is quoted.
func expression(source string) *change.Regexp {
	re, err := change.ParseRegexp(source)
	if err != nil {
		panic(err)
	}
	return re
}
