package guardrail

import (
	"cmp"
	"iter"
	"slices"
	"strings"
	"sync"

	"github.com/gatepost-action/gatepost/internal/change"
	"github.com/gatepost-action/gatepost/internal/format/code"
	"github.com/gatepost-action/gatepost/internal/lazy"
	"github.com/gatepost-action/gatepost/internal/paths"
)

// A side is a file before or after the change, with the lines that the other side lacks.
type side struct {
	version
	otherPath string
	hunks     change.Hunks
}

// A version is a file in one of the two trees.
type version struct {
	path    string // empty if the file is not there
	isAfter bool
}

func sidesOf(f change.File, hunks change.Hunks) (before, after side) {
	return side{version{f.PathBefore(), false}, f.PathAfter(), hunks}, side{version{f.PathAfter(), true}, f.PathBefore(), hunks}
}

func (d side) changed() iter.Seq[change.Line] {
	if d.isAfter {
		return d.hunks.Added()
	}
	return d.hunks.Removed()
}

// An edit sums up a side's changed lines, once for all rules.
type edit struct {
	text       string
	mayRequote bool
	mayJoin    bool // as for a source
}

func (s search) edit(file side) edit {
	type key struct {
		version
		otherPath string
		hunks     int // there are none if reading them failed
	}
	return change.Derive(s.c, key{file.version, file.otherPath, len(file.hunks)}, func() (edit, int) {
		var lines []string
		for line := range file.changed() {
			lines = append(lines, line.Text)
		}
		text := strings.Join(lines, "\n")
		return edit{text, spansLines().MatchString(text), endsCommentInLine(text + "\n")}, len(text)
	})
}

// A source is a file's code, which is read once for all rules, and lexed only if one of them may match it.
type source struct {
	text string
	err  error
	// mayJoin reports that a comment may end within a line, so that code which stands apart in the text meets without it.
	mayJoin bool
	lines   func() []code.Line
}

func (s search) source(v version) source {
	return change.Derive(s.c, v, func() (source, int) {
		tree := s.c.Before
		if v.isAfter {
			tree = s.c.After
		}
		text, _, err := s.read(tree, v.path)
		lines := sync.OnceValue(func() []code.Line { return code.Lex(paths.LanguageOf(v.path), text).Lines() })
		return source{text, err, endsCommentInLine(text), lines}, len(text)
	})
}

func endsCommentInLine(text string) bool {
	return strings.Count(text, "*/") > strings.Count(text, "*/\n")
}

var (
	// spansLines matches what may begin or end a comment or a string of several lines.
	spansLines = sync.OnceValue(func() *change.Regexp {
		re, _ := change.ParseRegexp(`/\*|\*/|"""|'''|^=(?:begin|end)`)
		return re
	})
	trailingComment = lazy.Regexp(`\s*(?:#|//|/\*)`)
)

// codeOnlyIn returns the lines of code that match and that one side alone has: those that changed, and those that the other
// side has only in a comment or a string. It reads the files only if a changed line suggests that there are any.
func (s search) codeOnlyIn(here, there side, re *change.Regexp) ([]change.Line, error) {
	edited := s.edit(here)
	mayRequote := there.path != "" && (edited.mayRequote || s.edit(there).mayRequote)
	mayMatch := func(line string) bool { return mayMatchAsCode(re, line) }
	if !mayRequote && !edited.mayJoin && (!re.MayMatchIn(edited.text) || !change.AnyLine(here.changed(), mayMatch)) {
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
	src := s.source(file.version)
	if !src.mayJoin && !re.MayMatchIn(src.text) {
		return nil, nil, src.err
	}
	isChanged := map[int]bool{}
	for line := range file.changed() {
		isChanged[line.Number] = true
	}
	for i, line := range src.lines() {
		switch found := (change.Line{Number: i + 1, Text: line.Uncommented}); {
		case line.Bare == "" || !re.MatchString(line.Bare):
		case isChanged[found.Number]:
			changed = append(changed, found)
		default:
			kept = append(kept, found)
		}
	}
	return changed, kept, src.err
}

// mayMatchAsCode reports whether a line matches, as it is or up to what may begin a comment.
func mayMatchAsCode(re *change.Regexp, line string) bool {
	const tried = 8 // so that a minified line costs no more than a few
	return re.MatchString(line) || strings.ContainsAny(line, "#/") &&
		slices.ContainsFunc(trailingComment().FindAllStringIndex(line, tried), func(at []int) bool { return re.MatchString(line[:at[0]]) })
}
