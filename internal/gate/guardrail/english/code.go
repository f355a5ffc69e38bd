package english

import (
	"regexp"
	"slices"
	"strings"

	"github.com/gatepost-action/gatepost/internal/change"
	"github.com/gatepost-action/gatepost/internal/lazy"
	"github.com/gatepost-action/gatepost/internal/paths"
)

// A habitat is where a banned piece of text does its harm.
type habitat int

const (
	// inCode is for a call or a name, which does nothing in a comment or a string.
	inCode habitat = iota
	// inText is for a marker, a directive or an address, which work in comments and strings.
	inText
	// inNamedFiles is for a command or a setting. Only the sentence's paths can say where it is meant.
	inNamedFiles
	// unknowable is for code with a string in it, which no check tells from a comment that cites it.
	unknowable
)

var (
	aCommand = lazy.Regexp(`^--?[a-zA-Z]| --?[a-zA-Z]|^(?:git|gh|npm|npx|yarn|pnpm|bun|pip|uv|go|cargo|make|docker|kubectl|sudo|rm) `)
	aProgram = lazy.Regexp(`\(|::|^[@#][A-Z\[]|^[A-Z][a-z]\w*\.|\w!$|[=!]=| as `)
	aSetting = lazy.Regexp(`^[\w.-]+ ?(?:=|: )[^=>]`)
	// aDirective also matches addresses and other hyphenated names, which are no identifiers.
	aDirective = lazy.Regexp(`^(?:#[^\[]|//|/\*|<!--|(?:type|noqa|nolint|pylint|pyright|rubocop):)|\w-\w|://|\.(?:com|org|net|io)\b|^[\d.:]+$`)
)

func habitatOf(code string) habitat {
	switch {
	case strings.ContainsAny(code, "\"'`"):
		return unknowable
	case aCommand().MatchString(code):
		return inNamedFiles
	case aDirective().MatchString(code) || among(code, commentMarkers):
		return inText
	case aSetting().MatchString(code):
		return inNamedFiles
	}
	if object, _, _ := strings.Cut(code, "."); aProgram().MatchString(code) || among(object, codeObjects+" debugger") {
		return inCode
	}
	return inText // a name such as API_KEY is at home in a configuration too
}

// prose are the files in which a rule is written down, which does not break it.
var prose = []string{"*.{md,mdx,mdc,rst,adoc}"}

// banCode makes s select the added lines that hold p's code where it would do harm. It fails if no selector can.
func (p part) banCode(s *change.Selector) bool {
	where := habitatOf(p.code[0])
	if p.asText {
		where = inText
	} else if !every(p.code, func(code string) bool { return habitatOf(code) == where }) {
		return false
	}
	namesFiles := p.paths != nil && every(p.paths, isFile)
	namesOthers := slices.ContainsFunc(p.paths, func(pattern string) bool {
		return isFile(pattern) && !namesSource(pattern) || slices.ContainsFunc(strings.Fields(pathWords(pattern)), isFolderOfOthers)
	})
	switch {
	case where == unknowable, where == inNamedFiles && p.paths == nil:
		return false
	case !namesOthers && (where == inCode || where == inNamedFiles && namesFiles && !aCommand().MatchString(p.code[0])):
		s.In = change.InCode
	case !namesFiles && !namesOthers:
		s.Except = append(s.Except, change.MustPatterns(prose...)...)
	}
	var err error
	s.Adds, err = change.ParseRegexp(strings.Join(mapSlice(p.code, codePattern), "|"))
	return err == nil
}

// isFolderOfOthers reports whether a folder's name says that it holds documents or configuration rather than source files.
func isFolderOfOthers(name string) bool {
	return among(name, `doc docs documentation specs adr adrs rfcs content posts github workflows circleci config configs conf
		deploy infra charts helm k8s templates locales`)
}

// namesSource reports whether a pattern such as *.go or *.{js,ts} is of source files.
func namesSource(pattern string) bool {
	extensions := strings.Trim(pattern[strings.LastIndex(pattern, ".")+1:], "{}")
	return every(strings.Split(extensions, ","), func(extension string) bool { return paths.IsSource("a." + extension) })
}

var (
	codeToken = lazy.Regexp(`\w+|[=!<>]*=[=>]?|//|\S`)
	aWord     = lazy.Regexp(`^\w`)
)

// codePattern matches code as whole words, however it is spaced. Empty brackets stand for any call.
func codePattern(code string) string {
	if expr, ok := change.LooseEquality(code); ok {
		return expr
	}
	if name, ok := strings.CutSuffix(code, "()"); ok {
		code = name + "("
	}
	var pattern strings.Builder
	before, end := "", 0
	for _, at := range codeToken().FindAllStringIndex(code, -1) {
		token := code[at[0]:at[1]]
		switch isWord := aWord().MatchString(token); {
		case before == "" && isWord:
			pattern.WriteString(`\b`)
		case before == "":
		case isWord && aWord().MatchString(before):
			pattern.WriteString(`\s+`)
		case at[0] > end || token == "(" || strings.Contains(before+token, "=") || among(before, "( , # //"):
			pattern.WriteString(`\s*`)
		}
		pattern.WriteString(regexp.QuoteMeta(token))
		before, end = token, at[1]
	}
	if aWord().MatchString(before) {
		pattern.WriteString(`\b`)
	}
	return pattern.String()
}
