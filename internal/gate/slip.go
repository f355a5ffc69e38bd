package gate

import (
	"cmp"
	"regexp"
	"regexp/syntax"
	"slices"
	"strings"

	"github.com/gatepost-action/gatepost/internal/change"
	"github.com/gatepost-action/gatepost/internal/lazy"
	"github.com/gatepost-action/gatepost/internal/paths"
	"github.com/gatepost-action/gatepost/internal/report"
)

// A slip is a setting that is valid, and matches nothing. A policy with one loads, and its rule is not evaluated.
// The functions here say what the slip is and how to mend it, or return "".

var patternSlips = []struct {
	shape  func() *regexp.Regexp
	remedy string
}{
	{lazy.Regexp(`^\^|\w\$$|\.\*\\\.|(?:^|/)\.\+|\([^)]*\|`), "it is a pattern as in .gitignore, and no regular expression"},
	{lazy.Regexp(`\w\\\*`), `separate folders with /, not \`},
	{lazy.Regexp(`^(?:[^{}]|\{[^{}]*\})*(?:[;|]|,(?:[^v]|v.|$)|(?:/|\*\*|\*\.\w+) +\S|\S +/)`), "write several patterns as a list"},
	{lazy.Regexp(`\{[^{}]*, `), "the space after the comma is taken for part of the name"},
	{lazy.Regexp("^[\"'`“‘]"), "the quotation marks are taken for part of the name"},
	{lazy.Regexp(`[\x00-\x1f]`), `it holds a control character, as "\t" or "\n" gives between double quotes`},
}

var characterClass = lazy.Regexp(`\[[^\]]+\]`)

// SlipInPatterns looks at patterns of paths.
func SlipInPatterns(ps change.Patterns) string {
	for _, p := range ps {
		for _, slip := range patternSlips {
			if slip.shape().MatchString(characterClass().ReplaceAllString(p.String(), "?")) {
				return report.Code(p.String()) + " matches no path: " + slip.remedy
			}
		}
	}
	return ""
}

// SlipInRegexp looks at an expression for a whole text. It may be nil.
func SlipInRegexp(re *change.Regexp) string {
	if re != nil && strings.Contains(re.String(), "\b") {
		return report.Code(strings.ReplaceAll(re.String(), "\b", `\b`)) +
			" matches no text: between double quotes `\\b` is a backspace, so use single quotes"
	}
	return ""
}

// SlipInSelector looks at a selector of changes.
func SlipInSelector(s change.Selector) string {
	slip := SlipInPatterns(s.Paths)
	for _, re := range s.Expressions() {
		slip = cmp.Or(slip, SlipInRegexp(re))
	}
	only := func(status change.Status) bool { return slices.Equal(s.Status, []change.Status{status}) }
	switch {
	case slip != "":
		return slip
	case s.Except.Cover(s.Paths):
		return "`except` covers all of `paths`; narrow it"
	case s.Adds != nil && only(change.Deleted):
		return "a deleted file adds no line; drop `status` or `adds`"
	case s.Removes != nil && only(change.Added):
		return "an added file removes no line; drop `status` or `removes`"
	case (s.Contains != nil || s.Lacks != nil) && only(change.Deleted):
		return "`contains` and `lacks` never select a deleted file; use `removes`"
	case s.Contains != nil && s.Lacks != nil && s.Contains.String() == s.Lacks.String():
		return "no file both contains and lacks " + report.Code(s.Lacks.String())
	case s.In == change.InCode && s.Paths != nil && !slices.ContainsFunc(s.Paths, mayBeSource):
		return "`in: code` looks only at source files, and `paths` has none; drop `in`"
	}
	for _, re := range []*change.Regexp{s.Adds, s.Removes} {
		if re != nil && needsLineBreak(re) {
			return report.Code(strings.TrimSpace(re.String())) +
				" matches no single line, since it holds a line break; write it in quotes, on one line"
		}
	}
	return ""
}

var byExtension = lazy.Regexp(`\*\.\w+$`)

func mayBeSource(p change.Pattern) bool {
	return !byExtension().MatchString(p.String()) || paths.IsSource(p.String())
}

func needsLineBreak(re *change.Regexp) bool {
	var needs func(*syntax.Regexp) bool
	needs = func(part *syntax.Regexp) bool {
		switch part.Op {
		case syntax.OpLiteral:
			return slices.Contains(part.Rune, '\n')
		case syntax.OpConcat, syntax.OpCapture, syntax.OpPlus:
			return slices.ContainsFunc(part.Sub, needs)
		case syntax.OpAlternate: // a block scalar ends only the last alternative with a line break
			return needs(part.Sub[len(part.Sub)-1]) && (strings.HasSuffix(re.String(), "\n") || needs(part.Sub[0]))
		}
		return false
	}
	parsed, err := syntax.Parse(re.String(), syntax.Perl)
	return err == nil && needs(parsed)
}
