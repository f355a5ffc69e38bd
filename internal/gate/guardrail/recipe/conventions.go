package recipe

import (
	"regexp"
	"slices"
	"strings"
)

// A convention is a demand that rules something out, as "Use named exports" rules out default exports.
type convention struct {
	// demand matches a part of a clause, with its spans put back.
	demand func() *regexp.Regexp
	breach thing
	// sparesTests says that tests are seldom held to it.
	sparesTests bool
}

const (
	goTests      = "*_test.go"
	indented     = "*.{py,js,jsx,ts,tsx}"
	nodeBuiltins = `(?:fs|path|os|crypto|url|util|events|stream|https?|net|zlib|assert|buffer|readline|child_process|worker_threads)`
	logCall      = `\b(?:s?log|logger)\.\w+\("`
)

var conventions = []convention{
	{
		demand: cue(`^(?:always |only )?(?:use|prefer) named exports(?: only| for components)?$|^named exports only$`),
		breach: thingFor("default exports", javaScript),
	},
	{
		demand: cue(`^(?:always |only )?use (?:esm|es ?modules)(?: only)?$|^(?:esm|es ?modules?)[ -]only$`),
		breach: thingFor("require", javaScript),
	},
	{demand: cue(`^no (?:[\w-]+ )?dynamic imports$`), breach: thingFor("dynamic imports", javaScript)},
	{
		demand: cue(`\buse (?:the )?node: (?:protocol|prefix)`),
		breach: thing{id: "bare node imports", files: javaScript, adds: `\bfrom ["']` + nodeBuiltins + `(?:/promises)?["']`, inText: true},
	},
	{demand: cue(`^(?:always )?use (?:===|strict equality)`), breach: thing{id: "loose equality", files: javaScript, adds: ` [=!]= [^n]`}},
	{
		demand: cue(`(?:^|\b(?:use|add|require|have|declare|prefer) )explicit return types?(?: (?:for|on) (?:all |exported |` +
			`public )*functions)?$|` +
			`\bexports must have explicit (?:return )?types$`),
		breach: thing{id: "inferred return types", files: typeScript, adds: `^export (?:async )?function \w+\([^()]*\) \{`}, sparesTests: true,
	},

	{
		demand: cue(`^(?:always )?use (?:curly )?braces(?: for (?:all )?(?:control|if|conditional)[\w/ ]*)?$`),
		breach: thingFor("one line ifs", javaScript),
	},
	{
		demand: cue(`^(?:use |always use )?semicolons(?: (?:are )?(?:required|always))?$`),
		breach: thing{id: "missing semicolons", files: javaScript, adds: `^(?:import .* from [^;]*|(?:export )?const \w+ = (?:\d+|true|false))$`},
	},
	{
		demand: cue(`^(?:no|omit) semicolons$`),
		breach: thing{id: "semicolons", files: javaScript, adds: `^\s*(?:import|export|const|let|return) .*;$`},
	},
	{
		demand: cue(`^(?:use |prefer )?single quotes(?: preferred| for strings)?$`),
		breach: thing{id: "double quotes", files: javaScript, adds: `^(?:import .* from|` +
			`\s*(?:export )?(?:const|let) \w+ =) "[^"']*";?$`, inText: true},
	},
	{
		demand: cue(`^(?:use |prefer )?double quotes(?: preferred| for strings)?$`),
		breach: thing{id: "single quotes", files: indented, adds: `^(?:import .* from|` +
			`\s*(?:export )?(?:const |let )?\w+ =) '[^"']*';?$`, inText: true},
	},
	{
		demand: cue(`^(?:no|omit|NEVER (?:use|add|include)) (?:the )?(?:\.js|file) extensions? (?:on|in|for|to) (?:relative )?imports`),
		breach: thing{id: "import extensions", files: typeScript, adds: `\bfrom ["']\.\.?/[^"']*\.js["']`, inText: true},
	},
	{
		demand: cue(`\b(?:use|include|with|need|require) (?:the |explicit )?\.[jt]s (?:file )?extensions? (?:on|in|for) [\w ]*imports|` +
			`\bimports (?:must )?(?:use|include|need|require) (?:the |explicit )?\.[jt]s extension`),
		breach: thing{id: "imports without extension", files: typeScript, adds: `\bfrom ["']\.\.?/(?:[^"']*/)?[^"'./]+["']`, inText: true},
	},
	{
		demand: cue(`^(?:no|NEVER (?:use|start \w+ names with)) (?:the )?["']?should["']?(?: prefix(?:es)?)?(?: in test \w+)?$|` +
			`\(no should prefix\)`),
		breach: thing{id: "should in test names", files: javaScript, adds: `\b(?:it|test)\(\Wshould\b`, inText: true},
	},

	{
		demand: inCase("camel", lowerNames),
		breach: thing{id: "snake case names", files: javaScript, adds: `\b(?:function|let|const) [a-z][a-z0-9]*_[a-z]`},
	},
	{
		demand: inCase("camel", lowerNames),
		breach: thing{id: "snake case names", files: golang, adds: `^func [a-z]+_[a-z]|^\s*[a-z]+_[a-z]\w* :=`},
	},
	{
		demand: inCase("snake", lowerNames),
		breach: thing{id: "camel case names", files: python, adds: `^\s*(?:async )?def [a-z]+[A-Z]`}, sparesTests: true,
	},
	{
		demand: inCase("pascal", `(?:classes|types|interfaces)`),
		breach: thing{id: "lower case types", adds: `^(?:export )?(?:abstract )?(?:class|interface) [a-z]`},
	},

	{
		demand: cue(`\bimports (?:\w+ ){0,3}at the top(?: of (?:the |each |a )?(?:file|module)s?)?(?:$|,)`),
		breach: thingFor("inline imports", python),
	},
	{demand: cue(`\bno bare except\b`), breach: thingFor("bare except", python)},
	{demand: cue(`^(?:always |only )?use absolute imports(?: only)?$`), breach: thingFor("relative imports", python)},
	{
		demand: cue(`\b(?:full|complete|add|use|include|have|requires?) type (?:hints|annotations)` +
			`(?:$| everywhere| throughout| and return types| (?:for|on|to) (?:all|every) (?:code|function))|` +
			`^type (?:hints|annotations)(?: are)? (?:required|mandatory|everywhere)(?:$| (?:for|on) all (?:code|function))`),
		breach: thing{id: "untyped functions", files: python, adds: `^\s*(?:async )?def _?[a-zA-Z]\w*\([^()]*\):`}, sparesTests: true,
	},
	{
		demand: cue(`\buse (?:the )?(?:modern (?:python \S* ?)?(?:typing|type hints?|type syntax)|built-?in generics)\b`),
		breach: thing{id: "old typing", files: python, adds: `\b(?:Optional|Union|List|Dict|Tuple|Set)\[`},
	},
	{
		demand: cue(`^always (?:pass|specify|set) (?:an |the )?(?:explicit )?encoding\b`),
		breach: thing{id: "default encoding", files: python, adds: `\.read_text\(\)|(?:^|[^\w.])open\([^,()]+\)`},
	},

	{
		demand: cue(`\bsnake.?case (?:for )?json (?:tags|field)|\bjson (?:tags|fields?|field names)(?: \w+){0,2} snake.?case$`),
		breach: thing{id: "camel case json tags", files: golang, adds: `\bjson:"[a-z0-9]*[A-Z]`, inText: true},
	},
	{
		demand: cue(`\bwrap (?:errors )?(?:with|using) .*%w`),
		breach: thing{id: "unwrapped errors", files: golang, adds: `\bfmt\.Errorf\(".*: %[vs]", (?:.*, )?err\)`, inText: true},
	},
	{demand: cue(`^use (?:\w+ )?octal \w+ \(?0o`), breach: thing{id: "old octal modes", files: golang, adds: `, 0[0-7]{3}\)`}},
	{demand: cue(`\buse t\.TempDir\b`), breach: thing{id: "own temp dirs", files: goTests, adds: `\b(?:os\.MkdirTemp|ioutil\.TempDir)\(`}},
	{demand: cue(`\buse t\.Setenv\b`), breach: thing{id: "os setenv", files: goTests, adds: `\bos\.Setenv\(`}},
	{
		demand: cue(`^log messages (?:must|should) (?:start|begin) with an? (?:capital|upper-?case)`),
		breach: thing{id: "lower case logs", adds: logCall + `[a-z]+ `, inText: true},
	},
	{
		demand: cue(`^log messages (?:must|should) (?:be|(?:start|begin) with a) lower-?case`),
		breach: thing{id: "capitalised logs", adds: logCall + `[A-Z][a-z]+ `, inText: true},
	},

	{
		demand: cue(`^NEVER use String as (?:an?|the) error`),
		breach: thing{id: "string errors", files: rust, adds: `\bResult<.*, String>\s*(?:[{;]|$)`},
	},
	{
		demand: cue(`^NEVER (?:use mocks|mock anything)(?: in tests)?(?:$|,)|^no mock(?:s|ing)(?: in tests)?$`),
		breach: thing{id: "mocks", adds: `\b(?:jest|vi)\.mock\(|\b(?:Magic|Async)Mock\(|\bmock\.patch\b|@patch\b`},
	},
	{demand: cue(`^(?:use tabs for indent\w*|indent with tabs)`), breach: thing{id: "space indentation", files: indented, adds: `^ {2,}\S`}},
	{
		demand: cue(`^(?:use )?(?:\d|two|four)[- ]spaces? (?:for )?indent\w*(?:$|,)`),
		breach: thing{id: "tab indentation", files: indented, adds: `^\t+\S`},
	},
}

const lowerNames = `(?:functions?|variables?|locals|methods?)`

// inCase returns a cue for "camelCase for functions" and "functions use camelCase".
func inCase(style, nouns string) func() *regexp.Regexp {
	const others = `(?:\w+(?:/| and ))*`
	return cue(`^(?:use )?` + style + `[_ ]?case (?:for )?` + others + nouns + `\b|` +
		`^` + others + nouns + `(?:(?:/| and )\w+)*(?: (?:names|like|use|are|in|must|should|be))* ` + style + `[_ ]?case$`)
}

// thingFor returns one of the things, which must exist.
func thingFor(id, files string) thing {
	return things[slices.IndexFunc(things, func(t thing) bool { return t.id == id && t.files == files })]
}

var (
	exception = cue(`\b(?:except|but|when|if)\b`)
	// whenNeeded matches a condition that only names the occasion for a tool.
	whenNeeded = cue(`\bwhen (?:in need of|you need)\b`)
)

// impliedBans drafts the conventions.
func impliedBans(s *statement) (drafts []draft) {
	if s.says(hedge) || exception().MatchString(whenNeeded().ReplaceAllString(s.marked, "")) {
		return nil
	}
	for _, clause := range s.withLabels() {
		plain := s.unmark(clause, "")
		// Style is often a list, such as "Formatting: single quotes, no semicolons".
		parts := append(strings.Split(aside().ReplaceAllString(plain, ""), ", "), plain)
		for _, c := range conventions {
			if slices.ContainsFunc(parts, c.isDemandedBy) {
				drafts = append(drafts, s.forbidBreach(c)...)
			}
		}
	}
	return drafts
}

// withLabels returns the clauses, and the first two as one, since "Functions: camelCase" is one demand.
func (s *statement) withLabels() []string {
	if len(s.clauses) < 2 {
		return s.clauses
	}
	return append([]string{s.clauses[0] + " " + s.clauses[1]}, s.clauses...)
}

func (c convention) isDemandedBy(text string) bool {
	at := c.demand().FindStringIndex(text)
	return at != nil && !denial().MatchString(text[:at[0]])
}

var inLanguage = cue(`\b(?:in|for) (?:all )?(\S+) (?:code|files)\b`)

func (s *statement) forbidBreach(c convention) []draft {
	where, ok := s.inheritedScope()
	if !ok {
		return nil
	}
	if named := inLanguage().FindStringSubmatch(s.marked); named != nil && languageNamed(named[1]) != nil {
		where.files = languageNamed(named[1])
	}
	if c.sparesTests {
		where.except = slices.Concat(where.except, s.repo.Tests)
	}
	return s.forbidThing(c.breach, where)
}
