package integrity

import (
	"regexp"
	"slices"
	"sync"

	"github.com/gatepost-action/gatepost/internal/paths"
)

// A language is a table of how tests and stubs are written in it. Patterns match [code.Statement.Text], in which a space
// stands only between two words, each string is "" and each block is {}.
type language struct {
	*paths.Language
	// runsByName says that the runner finds test files by their names.
	runsByName bool
	// flat says that a function within another is never a test.
	flat bool

	// test and suite match declarations, and function any named function. The first group that matches is the name.
	test, suite, function pattern
	// A function is also a test if an annotation matches testMark. It is none if one matches notTest.
	testMark, notTest pattern

	// skipped and focused match a declaration or its annotation. skips matches a statement directly in a body.
	skipped, skips, focused pattern
	// conditional matches what skipped or skips does, and yet depends on a condition. directive matches a line of the
	// source, such as "#if", that makes conditional what stands between it and another.
	conditional, directive pattern

	// assertion matches anywhere in a statement or an annotation. vacuous matches an assertion that cannot fail.
	assertion, vacuous pattern
	// stub matches a statement that stands for unwritten code, with its strings filled in.
	stub pattern

	suppressions []suppression

	// Cues for a test's declaration, a skip, a focus marker and an assertion, and for text that keeps tests from being seen.
	testCues, skipCues, focusCues, assertionCues, hidingCues cues
	// excluded matches a comment that takes its file out of every build.
	excluded pattern
}

// A suppression switches a linter or a type checker off for a whole file.
type suppression struct {
	// One of these is set. A comment is matched line by line; an annotation is that of a top statement, with its strings filled in.
	comment, annotation pattern
	// atTop says that the comment counts only before all code, and restored matches a later comment that ends its effect.
	atTop    bool
	restored pattern
}

var languages = []*language{&goLanguage, &python, &javaScript, &rust, &java, &kotlin, &cSharp, &ruby}

func languageOf(name string) *language {
	known := paths.LanguageOf(name)
	if i := slices.IndexFunc(languages, func(l *language) bool { return l.Language == known }); i >= 0 {
		return languages[i]
	}
	return nil
}

// A pattern is a regular expression that is compiled when it is first needed. The empty one matches nothing.
type pattern string

var compiled sync.Map // of patterns to their *regexp.Regexp

func (p pattern) regexp() *regexp.Regexp {
	re, ok := compiled.Load(p)
	if !ok {
		re, _ = compiled.LoadOrStore(p, regexp.MustCompile(string(p)))
	}
	return re.(*regexp.Regexp)
}

func (p pattern) matches(text string) bool { return p != "" && p.regexp().MatchString(text) }

// group returns the extent of the first group that took part in a match. It is empty if none did.
func (p pattern) group(text string) (start, end int, ok bool) {
	if !p.matches(text) {
		return 0, 0, false
	}
	for match := p.regexp().FindStringSubmatchIndex(text)[2:]; len(match) > 0; match = match[2:] {
		if match[0] >= 0 {
			return match[0], match[1], true
		}
	}
	return 0, 0, true
}

// Parts that the tables share.
const (
	// notImplemented matches the inside of a string that says so.
	notImplemented = `[^"]*(?i:not (?:yet )?implemented|unimplemented|\btodo\b|implement me)[^"]*`
	// constant matches what a vacuous assertion is made of.
	constant = `(?:true|false|[01]|null|nil)`
	// alwaysEqual matches two arguments that are the same constant.
	alwaysEqual = `(?:1,1|0,0|[Tt]rue,[Tt]rue)`
)
