package code

import (
	"slices"
	"sync"

	"github.com/alecthomas/chroma/v2"

	"github.com/gatepost-action/gatepost/internal/paths"
)

// A syntax is what this package knows of a language.
type syntax struct {
	// lexer finds comments and strings. Chroma's own lexers come only all together, which would add megabytes to the
	// binary and milliseconds to every start, so these are small ones for its engine.
	lexer func() chroma.Lexer
	// layout, if set, marks the blocks of a language that does not put them in braces.
	layout func(*File, []token) []token
	// semicolons says that a line break never ends a statement.
	semicolons bool
	// bareHeaders says that a semicolon may stand between "if" and its block, outside brackets.
	bareHeaders bool
	// literalAfter are the tokens after which "{" opens a value and not a block.
	literalAfter []string
	// bracesAreValues says that it always does.
	bracesAreValues bool
	// annotation is the token that begins one.
	annotation string
	// wordEnds are the characters that may end an identifier, besides those within one.
	wordEnds string
}

var beforeValue = []string{"(", "[", ",", "=", ":"}

var syntaxes = map[*paths.Language]*syntax{
	paths.Go: {
		bareHeaders: true,
		lexer:       lexer("/\"'`", nil, lineComment, blockComment, literal(doubleQuoted), literal(singleQuoted), literal("`[^`]*`")),
	},

	paths.Python: {
		layout: indentedBlocks, semicolons: true, bracesAreValues: true, annotation: "@",
		lexer: lexer(`#"'`, nil, hashComment, literal(tripleQuoted), literal(tripleSingleQuoted),
			literal(doubleQuoted), literal(singleQuoted)),
	},

	paths.JavaScript: {
		literalAfter: beforeValue, annotation: "@",
		lexer: lexer("/\"'`#", chroma.Rules{"template": interpolated("`", `\$\{`)},
			// JSX has text in which "//" and an apostrophe are no more than that.
			comment(`(?<!\bhttps?:)//.*|\A#!.*`), blockComment, literal(doubleQuoted), literal(`(?<!\w)`+singleQuoted),
			opens("`", "template"), slashed),
	},

	paths.Rust: {
		semicolons: true, annotation: "#",
		lexer: lexer(`/"'#`, chroma.Rules{"comment": nestedComment}, lineComment, opensNestedComment,
			literal(`(?<=\b[bc]?r)(#*)"[\s\S]*?(?:"\1|\z)`), literal(`"(?>[^"\\]+|\\[\s\S])*(?:"|\z)`), literal(`'(?:\\.[^'\n]*|[^\\'\n])'`)),
	},

	paths.Java: {
		semicolons: true, literalAfter: []string{"(", ",", "="}, annotation: "@",
		lexer: lexer(`/"'`, nil, lineComment, blockComment, literal(tripleQuoted), literal(doubleQuoted), literal(singleQuoted)),
	},

	paths.Kotlin: {
		annotation: "@",
		lexer: lexer("/\"'`", chroma.Rules{
			"comment": nestedComment,
			"string":  interpolated(`"`, `\$\{`),
			"raw":     {closes(`"{3,}`), opens(`\$\{`, "hole"), literal(`[^"$]+|.`)},
		}, lineComment, opensNestedComment, literal(`(?<=\$\$)"""[\s\S]*?"{3,}`), literal(`(?<=\$\$)`+doubleQuoted),
			opens(`"""`, "raw"), opens(`"`, "string"), literal(singleQuoted), name("`[^`\n]+`")),
	},

	paths.Groovy: {
		annotation: "@",
		lexer: lexer(`/"'`, chroma.Rules{"string": interpolated(`"`, `\$\{`)}, lineComment, blockComment, literal(tripleQuoted),
			literal(tripleSingleQuoted), opens(`"`, "string"), literal(singleQuoted), slashed),
	},

	paths.CSharp: {
		semicolons: true, annotation: "[",
		lexer: lexer(`/"'#`, chroma.Rules{
			"string":   append([]chroma.Rule{literal(`\{\{`)}, interpolated(`"`, `\{`)...),
			"verbatim": {literal(`""|\{\{`), closes(`"`), opens(`\{`, "hole"), literal(`[^"{]+`)},
		}, lineComment, blockComment, comment(`(?<=^[ \t]*)#(?:if +false\b[\s\S]*?^[ \t]*#(?:else|endif))?.*`),
			opens(`(?<=\$@|@\$)"`, "verbatim"), literal(`(?<=@)"(?>[^"]+|"")*(?:"|\z)`), literal(`("{3,})[\s\S]*?(?:\1|\z)`),
			opens(`(?<=\$)"`, "string"), literal(doubleQuoted), literal(singleQuoted)),
	},

	paths.Ruby: {
		layout: keywordBlocks, literalAfter: append([]string{"=>"}, beforeValue...), wordEnds: "?!",
		lexer: lexer("#\"'`/%<?$=_", chroma.Rules{
			"string": interpolated(`"`, `#\{`), "command": interpolated("`", `#\{`), "regexp": interpolated(`/`, `#\{`),
			"(": bracketed(`\(`, `\)`), "[": bracketed(`\[`, `\]`), "{": bracketed(`\{`, `\}`), "<": bracketed(`<`, `>`),
		}, plain(`_(?!_END__$)[\w ]*|=(?!begin)`), hashComment, comment(`^=begin\b[\s\S]*?(?:^=end.*|\z)|^__END__$[\s\S]*`),
			opens(`"`, "string"), literal(`'(?>[^'\\]+|\\[\s\S])*(?:'|\z)`), opens("(?<![:.]|def )`", "command"),
			name("\\$[\"'`/]"), literal(`(?<=[\s(,=\[])\?\\?[^\w\s](?=[\s,)\]])`), rubyHeredoc,
			opens(`(?=/)(?<=(?:^|[(,=\[!&|?{;~]|=>|: |\b(?:when|if|unless|and|or|not|return|then))[ \t]*)/|(?<=\w )(?<!def )/(?![ =])`, "regexp"),
			opens(percent+`\(`, "("), opens(percent+`\[`, "["), opens(percent+`\{`, "{"), opens(percent+`<`, "<"),
			literal(percent+`([|!/"'^~])(?>\\[\s\S]|(?!\1)[\s\S])*\1`)),
	},
}

const (
	doubleQuoted       = `"(?>[^"\\\n]+|\\[\s\S])*"`
	singleQuoted       = `'(?>[^'\\\n]+|\\[\s\S])*'`
	tripleQuoted       = `"""(?>[^"\\]+|\\[\s\S]|"(?!""))*(?:"""|\z)`
	tripleSingleQuoted = `'''(?>[^'\\]+|\\[\s\S]|'(?!''))*(?:'''|\z)`
	// percent begins Ruby's literals such as %w[a b].
	percent = `(?<![\w)\]:.]|def )%[qQwWiIrsx]?`
)

var (
	lineComment  = comment(`//.*`)
	hashComment  = comment(`#.*`)
	blockComment = comment(`/\*[\s\S]*?(?:\*/|\z)`)

	// slashed is a regular expression between slashes, where a division cannot stand.
	slashed = literal(`(?=/)(?<=(?:^|[(,=:\[!&|?{;~]|=>|\b(?:return|typeof|case))\s*)` +
		`/(?![*/]|>(?!/))(?>\\.|\[(?>\\.|[^\]\\\n])*\]|[^/\\\n\[])+/`)

	opensNestedComment = chroma.Rule{Pattern: `/\*`, Type: chroma.Comment, Mutator: chroma.Push("comment")}
	nestedComment      = []chroma.Rule{opensNestedComment, {Pattern: `\*/`, Type: chroma.Comment, Mutator: chroma.Pop(1)}, comment(`[^*/]+|.`)}

	// rubyHeredoc matches the opener, the rest of its line, and the body up to the tag of that line's last opener.
	rubyHeredoc = chroma.Rule{
		Pattern: `(?=<<)(?=(?:.*<<[~-]|<<(?=["']?[A-Z]))["'\x60]?(\w+))(<<[~-]?["'\x60]?\w+["'\x60]?)(.*)(\n[\s\S]*?^[ \t]*\1$)`,
		Type:    chroma.ByGroups(nil, chroma.String, chroma.UsingSelf("root"), chroma.StringHeredoc),
	}
)

// lexer returns a function that builds a lexer when it is first needed. Specials are the characters at which a rule can
// begin. The state "hole" is code inside a string.
func lexer(specials string, states chroma.Rules, rules ...chroma.Rule) func() chroma.Lexer {
	return sync.OnceValue(func() chroma.Lexer {
		inHole := []chroma.Rule{closes(`\}`), opens(`\{`, "hole"), literal(`//.*|[^{}` + specials + `]+`)}
		literals := slices.DeleteFunc(slices.Clone(rules), func(r chroma.Rule) bool { return r.Type != chroma.Emitter(chroma.String) })
		all := states.Merge(chroma.Rules{
			"root": slices.Concat([]chroma.Rule{plain(`[^` + specials + `]+`)}, rules, []chroma.Rule{plain(`.`)}),
			"hole": slices.Concat(inHole, literals, []chroma.Rule{literal(`.`)}),
		})
		return chroma.MustNewLexer(nil, func() chroma.Rules { return all })
	})
}

func plain(pattern string) chroma.Rule   { return chroma.Rule{Pattern: pattern, Type: chroma.Text} }
func name(pattern string) chroma.Rule    { return chroma.Rule{Pattern: pattern, Type: chroma.Name} }
func comment(pattern string) chroma.Rule { return chroma.Rule{Pattern: pattern, Type: chroma.Comment} }
func literal(pattern string) chroma.Rule { return chroma.Rule{Pattern: pattern, Type: chroma.String} }

func opens(pattern, state string) chroma.Rule {
	return chroma.Rule{Pattern: pattern, Type: chroma.String, Mutator: chroma.Push(state)}
}

func closes(pattern string) chroma.Rule {
	return chroma.Rule{Pattern: pattern, Type: chroma.String, Mutator: chroma.Pop(1)}
}

// interpolated is the state within a string that ends at quote, and in which hole begins code.
func interpolated(quote, hole string) []chroma.Rule {
	return []chroma.Rule{closes(quote), opens(hole, "hole"), literal(`[^\\$#{` + quote + `]+|\\?[\s\S]`)}
}

// bracketed is the state within a string between brackets, which may nest.
func bracketed(left, right string) []chroma.Rule {
	nests := chroma.Rule{Pattern: left, Type: chroma.String, Mutator: chroma.Push()}
	return []chroma.Rule{closes(right), nests, literal(`[^\\` + left + right + `]+|\\?[\s\S]`)}
}
