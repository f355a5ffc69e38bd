package guardrail

import (
	"cmp"
	"iter"
	"slices"
	"strings"

	"github.com/gatepost-action/gatepost/internal/change"
	"github.com/gatepost-action/gatepost/internal/format/code"
	"github.com/gatepost-action/gatepost/internal/lazy"
	"github.com/gatepost-action/gatepost/internal/paths"
)

// A side is a file before or after the change, with the lines that the other side lacks.
type side struct {
	tree    change.Tree
	path    string // empty if the file is not there
	changed iter.Seq[change.Line]
}

var (
	// spansLines matches what may begin or end a comment or a string of several lines.
	spansLines      = lazy.Regexp("/\\*|\\*/|\"\"\"|'''|^=(?:begin|end)")
	trailingComment = lazy.Regexp(`\s*(?:#|//|/\*)`)
)

// codeOnlyIn returns the lines of code that match and that one side alone has: those that changed, and those that the other
// side has only in a comment or a string. It reads the files only if a changed line suggests that there are any.
func (s search) codeOnlyIn(here, there side, re *change.Regexp) ([]change.Line, error) {
	mayRequote := there.path != "" &&
		(change.AnyLine(here.changed, spansLines().MatchString) || change.AnyLine(there.changed, spansLines().MatchString))
	if !mayRequote && !change.AnyLine(here.changed, func(line string) bool { return mayMatchAsCode(re, line) }) {
		return nil, nil
	}
	changed, kept, err := s.matchingCode(here, re)
	if !mayRequote || kept == nil || !code.Knows(paths.LanguageOf(there.path)) {
		return changed, err
	}
	_, keptThere, err := s.matchingCode(there, re)
	if err != nil {
		return changed, err
	}
	isCodeThere := map[string]int{}
	for _, line := range keptThere {
		isCodeThere[line.Text]++
	}
	for _, line := range kept {
		if isCodeThere[line.Text]--; isCodeThere[line.Text] < 0 {
			changed = append(changed, line)
		}
	}
	slices.SortFunc(changed, func(a, b change.Line) int { return cmp.Compare(a.Number, b.Number) })
	return changed, nil
}

// matchingCode returns the lines whose code matches, without their comments.
func (s search) matchingCode(file side, re *change.Regexp) (changed, kept []change.Line, _ error) {
	content, _, err := s.read(file.tree, file.path)
	isChanged := map[int]bool{}
	for line := range file.changed {
		isChanged[line.Number] = true
	}
	for i, line := range code.Lex(paths.LanguageOf(file.path), content).Lines() {
		switch found := (change.Line{Number: i + 1, Text: line.Uncommented}); {
		case line.Bare == "" || !re.MatchString(line.Bare):
		case isChanged[found.Number]:
			changed = append(changed, found)
		default:
			kept = append(kept, found)
		}
	}
	return changed, kept, err
}

// mayMatchAsCode reports whether a line matches, as it is or up to what may begin a comment.
func mayMatchAsCode(re *change.Regexp, line string) bool {
	const tried = 8 // so that a minified line costs no more than a few
	return re.MatchString(line) || strings.ContainsAny(line, "#/") &&
		slices.ContainsFunc(trailingComment().FindAllStringIndex(line, tried), func(at []int) bool { return re.MatchString(line[:at[0]]) })
}
