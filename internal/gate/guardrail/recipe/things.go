package recipe

import (
	"regexp"
	"strings"

	"github.com/gatepost-action/gatepost/internal/paths"
)

const (
	proseFiles = "*.{md,mdx}"
	typeScript = "*.{ts,tsx,mts,cts}"
	markup     = "*.{tsx,jsx,vue,svelte,html,erb}"
)

var (
	javaScript, python, golang = paths.JavaScript.Source(), paths.Python.Source(), paths.Go.Source()
	rust, java, csharp         = paths.Rust.Source(), paths.Java.Source(), paths.CSharp.Source()
)

// languages are the files of each language, by the names that people give it.
var languages = map[string][]string{
	"typescript": {typeScript}, "ts": {typeScript}, "javascript": {javaScript}, "js": {javaScript}, "typescript/javascript": {javaScript},
	"python": {python}, "go": {golang}, "golang": {golang}, "rust": {rust}, "java": {java}, "c#": {csharp},
	"ruby": {paths.Ruby.Source()}, "kotlin": {paths.Kotlin.Source()}, "php": {"*.php"}, "swift": {"*.swift"}, "shell": {"*.sh"},
}

func languageNamed(name string) []string { return languages[strings.ToLower(strings.TrimSpace(name))] }

// A thing is a construct that people ban by its name, or by a keyword that means too much as a plain word.
type thing struct {
	id string
	// name matches the whole of a ban's object, with its spans put back.
	name func() *regexp.Regexp
	// files is the pattern of its language. Without one, it may stand in any source file.
	files string
	adds  string
	// inText says that it stands in comments or strings, and inProse that it may stand in any file.
	inText, inProse bool
}

// named returns a cue for a thing's names, with the words that may stand around any of them.
func named(names string) func() *regexp.Regexp {
	return cue(`^(?:(?:the|an?|any|new|explicit|raw|bare|plain|typescript|ts) )*["']?(?:` + names + `)["']?` +
		`(?: (?:types?|keywords?|operators?|statements?|comments?|calls?|declarations?|syntax|blocks?|characters?|usage|directives?|` +
		`loops?))?(?: like .*)?$`)
}

const emoji = `[\x{1F300}-\x{1FAFF}\x{2705}\x{2728}\x{274C}\x{2757}\x{26A1}\x{2B50}\x{FE0F}]`

var things = []thing{
	{id: "any", name: named(`(?-i:any)`), files: typeScript, adds: `(?:[:<|&,=]|=>|\bas)\s*any\s*(?:[^\w\s(:]|as\b|$)`},
	{
		id: "type assertions", name: named(`as|(?:as )?type (?:assertions?|cast(?:s|ing)?)|as (?:casts?|assertions?)`), files: typeScript,
		adds: `(?:[)\]}\x00]|(?:[=(:?[]|=>|\breturn|\bawait)\s*[\w.!?]+) as (?:[A-Z{]|(?:any|unknown|string|number|boolean|never)\b)`,
	},
	{id: "non-null assertions", name: named(`!|non-?null assertions?`), files: typeScript, adds: `[\w)\]]!(?:[.,;)\[\]]|\s*$)`},
	{id: "force unwrapping", name: named(`force[- ]unwrap(?:s|ping)?`), files: "*.swift", adds: `^[^"/]*[\w)\]]!(?:[.,)\s]|$)`},
	{id: "enums", name: named(`enums?`), files: typeScript, adds: `\benum \w+\s*\{`},
	{id: "classes", name: named(`class(?:es)?`), files: javaScript, adds: `\bclass \w+.*\{`},
	{id: "interfaces", name: named(`interfaces?`), files: typeScript, adds: `^\s*(?:export )?interface \w+`},
	{id: "var", name: named(`(?-i:var)`), files: javaScript, adds: `\bvar [\w{[]`},
	{
		id: "default exports", name: named(`default exports?|export default`), files: javaScript, adds: `^export default\b`,
	},
	{
		id: "export star", name: named(`export \*(?: from)?|(?:wildcard|star) (?:re-)?exports|barrel (?:files|exports)`), files: javaScript,
		adds: `^export \* from\b`,
	},
	{
		id: "require", name: named(`require(?:\((?:.*\))?)?|commonjs|cjs`), files: javaScript, adds: `(?:^|[^\w.])require\(|\bmodule\.exports\b`,
	},
	{
		id: "dynamic imports", name: named(`(?:mid-file )?(?:dynamic|inline) (?:imports?|(?:await )?import\((?:.*\))?)|` +
			`(?:await )?import\((?:.*\))?`), files: javaScript,
		adds: `(?:^|[^\w.])import\(`,
	},
	{
		id: "inline imports", name: named(`(?:inline|local|nested|function[- ]level|deferred) imports?`), files: python,
		adds: `^(?: {4}|\t)+(?:import \w|from \w[\w.]* import )`,
	},
	{
		id: "relative imports", name: named(`relative imports?`), files: python, adds: `^\s*from \.`,
	},
	{id: "wildcard imports", name: named(`(?:wildcard|star) imports?|(?:from .+ )?import \*`), files: python, adds: `^from \S+ import \*`},
	{id: "wildcard imports", name: named(`(?:wildcard|star) imports?`), files: java, adds: `^import .*\.\*;`},
	{id: "bare except", name: cue(`^(?:a )?(?:bare except:?(?: \w+)?|except:)(?: like .*)?$`), files: python, adds: `^\s*except\s*:`},
	{id: "print", name: named(`print(?:\((?:.*\))?)?`), files: python, adds: `(?:^|[^\w.])print\(`},
	{id: "test classes", name: named(`test\*?[ -](?:prefixed )?classes|class-based tests`), files: python, adds: `^class Test`},
	{id: "console", name: named(`console(?:\.\*)?(?: logs| logging| methods)?`), files: javaScript, adds: `\bconsole\.\w+\(`},
	{id: "unwrap", name: named(`\.?unwrap(?:\(\))?s?`), files: rust, adds: `\.unwrap\(\)`},
	{id: "expect", name: named(`\.?expect(?:\((?:.*\))?)?`), files: rust, adds: `\.expect\(`},
	{id: "unsafe", name: named(`unsafe(?: code| rust)?`), files: rust, adds: `\bunsafe (?:\{|fn|impl)`},
	{id: "panic", name: named(`panics?`), files: golang, adds: `\bpanic\(`},
	{id: "init", name: named(`init(?:\(\))?(?: functions?)?`), files: golang, adds: `^func init\(\)`},
	{id: "use client", name: named(`use client`), files: javaScript, adds: `^["']use client["']`, inText: true},
	{
		id: "one line ifs", name: named(`(?:1|one|single)[- ]line ifs?`), files: javaScript,
		adds: `^\s*if \((?:.*\))?\) (?:return|continue|break|throw)\b`,
	},
	{id: "debugger", name: named(`debugger`), files: javaScript, adds: `^\s*debugger\b`},
	{id: "namespaces", name: named(`namespaces?`), files: typeScript, adds: `^\s*(?:export )?namespace \w+`},
	{id: "const enums", name: named(`const enums?`), files: typeScript, adds: `\bconst enum \w+`},
	{
		id: "namespace imports", name: named(`(?:namespace|wildcard|star) imports?|import \*(?: as.*)?`), files: javaScript,
		adds: `^import \* as `,
	},
	{id: "view models", name: named(`view ?models?`), files: "*.swift", adds: `\bclass \w+ViewModel\b`},
	{id: "important", name: named(`!important`), files: "*.{css,scss,less}", adds: `!important\b`, inText: true},
	{
		id: "double backticks", name: named(`(?:(?:sphinx|rst)[- ]style )?double[- ]backticks?(?: formatting)?`), files: python,
		adds: "(?:^|[^`])``[^`]+``", inText: true,
	},
	{
		id: "pull_request_target", name: named(`pull_request_target(?: triggers?| events?)?`), files: ".github/workflows/*.{yml,yaml}",
		adds: `^[^#]*\bpull_request_target\b`, inText: true,
	},
	{
		id: "palette colours", name: named(`tailwind (?:palette|colou?rs?)(?: colou?rs| classes)?`), files: markup,
		adds: `\b(?:bg|text|border|ring|fill)-[a-z]{3,7}-(?:50|[1-9]00|950)\b`, inText: true,
	},
	{id: "regions", name: named(`#?regions?`), files: csharp, adds: `^\s*#region\b`, inText: true},
	{id: "inline styles", name: named(`inline (?:styles?|css)`), files: markup, adds: `\sstyle=["{]`, inText: true},
	{
		id: "hex colours", name: named(`(?:hard-?coded )?hex(?: colou?rs?)?(?: values| literals| codes)?|hard-?coded colou?rs`), files: markup,
		adds: `["'\[: ]#(?:[0-9a-fA-F]{6}|[a-fA-F]{3})\b`, inText: true,
	},
	{id: "todo", name: named(`todos?`), adds: `\bTODO\b`, inText: true},
	{id: "issue numbers", name: named(`(?:issue|pr|ticket) numbers`), adds: `(?://|#|\*) .*#\d{2,5}\b`, inText: true},
	{id: "fixme", name: named(`fixmes?`), adds: `\bFIXME\b`, inText: true},
	{id: "emoji", name: named(`emojis?(?: .*)?`), adds: emoji, inProse: true},
	{id: "em dashes", name: named(`em[- ]?dash(?:es)?|—`), adds: `—`, inProse: true},
}

// libraries are named in rules without backticks. Each has the name by which it is imported.
var libraries = map[string]string{
	"asyncio": "asyncio", "unittest": "unittest", "lodash": "lodash", "axios": "axios", "moment": "moment", "jquery": "jquery",
	"enzyme": "enzyme", "testify": "github.com/stretchr/testify", "mockito": "org.mockito", "lombok": "lombok", "moq": "Moq",
}
