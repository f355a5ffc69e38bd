package change

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
)

// A Pattern matches paths as a line of .gitignore does: with no slash but a
// trailing one it matches at any depth, otherwise from the root, and a folder
// covers everything below it. It adds {a,b} alternatives and {name} captures.
type Pattern struct {
	source string
	globs  []glob
}

// A glob is one alternative of a pattern, in doublestar's syntax.
type glob struct {
	template string // with {name} captures still in place
	literal  string // text that every match contains: a cheap first test
	self     string // matches the path itself; empty if only folders match
	below    string // matches what lies under a matching folder
}

func ParsePattern(source string) (Pattern, error) {
	if strings.HasPrefix(source, "!") {
		return Pattern{}, fmt.Errorf(`pattern %q: "!" does not negate here; list the pattern under "except"`, source)
	}
	alternatives, err := expandBraces(source)
	if err != nil {
		return Pattern{}, fmt.Errorf("pattern %q: %w", source, err)
	}
	p := Pattern{source: source}
	for _, alternative := range alternatives {
		template, err := anchor(alternative)
		if err != nil {
			return Pattern{}, fmt.Errorf("pattern %q: %w", source, err)
		}
		g := newGlob(template)
		if !doublestar.ValidatePattern(g.below) {
			return Pattern{}, fmt.Errorf(`pattern %q is malformed; close every [ and {, or escape it with \`, source)
		}
		p.globs = append(p.globs, g)
	}
	return p, nil
}

// anchor rewrites a .gitignore pattern to match from the root. A trailing slash
// remains where only folders match.
func anchor(pattern string) (string, error) {
	if rest, ok := strings.CutPrefix(pattern, "./"); ok {
		pattern = "/" + rest
	}
	if pattern == "/" {
		return "**", nil
	}
	body := strings.TrimPrefix(strings.TrimSuffix(pattern, "/"), "/")
	for segment := range strings.SplitSeq(body, "/") {
		if strings.TrimSpace(segment) == "" || segment == "." || segment == ".." {
			return "", errors.New(`it can match nothing; write it from the repository root, without empty, "." or ".." parts`)
		}
	}
	switch {
	case body != strings.TrimSpace(body) || strings.Contains(body, ", "):
		return "", errors.New(`it has a stray space; write several patterns as a list, and no spaces in {a,b}`)
	case strings.Contains(body, "[[:"):
		return "", errors.New("named classes are not supported; write a range such as [a-z]")
	case strayBackslash(body):
		return "", errors.New(`separate folders with /, not \`)
	case !strings.Contains(strings.TrimSuffix(pattern, "/"), "/"):
		return "**/" + pattern, nil
	}
	pattern = strings.TrimPrefix(pattern, "/")
	if folder, ok := strings.CutSuffix(pattern, "/**"); ok {
		return folder + "/", nil
	}
	return pattern, nil
}

// strayBackslash reports whether a backslash escapes an ordinary character. That is almost certainly a Windows
// separator, and would make the pattern match nothing.
func strayBackslash(pattern string) bool {
	for i := 0; i < len(pattern)-1; i++ {
		if pattern[i] == '\\' {
			if i++; strings.IndexByte(nameChars, pattern[i]) >= 0 {
				return true
			}
		}
	}
	return false
}

func newGlob(template string) glob {
	wild := replaceCaptures(template, func(string) string { return "?*" })
	self, folderOnly := strings.CutSuffix(wild, "/")
	g := glob{template: template, literal: longestLiteral(self), below: self + "/**/*"}
	if !folderOnly {
		g.self = self
	}
	return g
}

func longestLiteral(glob string) string {
	if class := strings.IndexByte(glob, '['); class >= 0 {
		glob = glob[:class]
	}
	longest := ""
	for run := range strings.FieldsFuncSeq(glob, func(r rune) bool { return strings.ContainsRune(`*?\/`, r) }) {
		if len(run) > len(longest) {
			longest = run
		}
	}
	return longest
}

func (g glob) match(path string) bool {
	return strings.Contains(path, g.literal) &&
		(g.self != "" && doublestar.MatchUnvalidated(g.self, path) || doublestar.MatchUnvalidated(g.below, path))
}

// Match reports whether the pattern covers path.
func (p Pattern) Match(path string) bool {
	return slices.ContainsFunc(p.globs, func(g glob) bool { return g.match(path) })
}

// String returns the pattern as it was written.
func (p Pattern) String() string { return p.source }

// MarshalText returns the pattern as it was written.
func (p Pattern) MarshalText() ([]byte, error) { return []byte(p.source), nil }

// UnmarshalText reads a pattern from a policy.
func (p *Pattern) UnmarshalText(text []byte) (err error) {
	*p, err = ParsePattern(string(text))
	return err
}

// Patterns match what any of them matches.
type Patterns []Pattern

// MustPatterns parses patterns that are part of the program.
func MustPatterns(sources ...string) Patterns {
	ps := make(Patterns, len(sources))
	for i, source := range sources {
		if err := ps[i].UnmarshalText([]byte(source)); err != nil {
			panic(err)
		}
	}
	return ps
}

// Includes reports whether every pattern of others is in ps, spelled the same.
func (ps Patterns) Includes(others Patterns) bool {
	return !slices.ContainsFunc(others, func(other Pattern) bool {
		return !slices.ContainsFunc(ps, func(p Pattern) bool { return p.source == other.source })
	})
}

// Cover reports whether ps certainly match every path that others do. No others stand for every path.
func (ps Patterns) Cover(others Patterns) bool {
	if ps == nil {
		return false
	}
	if others == nil {
		others = MustPatterns("/")
	}
	// Only a wildcard matches these stand-ins for wildcards. No row of question marks matches both of those for *.
	matches := func(glob, star string) bool {
		deep := strings.NewReplacer("**", "\x01/\x02", "*", star, "?", "\x04")
		return ps.Match(deep.Replace(glob)) && ps.Match(deep.Replace(strings.ReplaceAll(glob, "**/", "")))
	}
	isCovered := func(glob string) bool {
		return glob == "" || !strings.ContainsAny(glob, `[\`) && matches(glob, "\x03") && matches(glob, "\x03\x03")
	}
	return !slices.ContainsFunc(others, func(p Pattern) bool {
		return !ps.Includes(Patterns{p}) && slices.ContainsFunc(p.globs, func(g glob) bool { return !isCovered(g.self) || !isCovered(g.below) })
	})
}

// Match reports whether any pattern covers path.
func (ps Patterns) Match(path string) bool {
	return slices.ContainsFunc(ps, func(p Pattern) bool { return p.Match(path) })
}

const maxAlternatives = 256

// expandBraces multiplies out every {a,b}, so that each alternative is anchored
// by its own slashes. Captures stay as they are.
func expandBraces(pattern string) ([]string, error) {
	var done []string
	for pending := []string{pattern}; len(pending) > 0; {
		next := pending[0]
		pending = pending[1:]
		before, options, after, err := firstGroup(next)
		if err != nil {
			return nil, err
		}
		if options == nil {
			done = append(done, next)
		}
		if len(done)+len(pending)+len(options) > maxAlternatives {
			return nil, fmt.Errorf("it has over %d alternatives; split it into several patterns", maxAlternatives)
		}
		for _, option := range options {
			pending = append(pending, before+option+after)
		}
	}
	return done, nil
}

// firstGroup splits pattern around its first {a,b}; options is nil if it has none.
func firstGroup(pattern string) (before string, options []string, after string, err error) {
	depth, start := 0, 0
	for i := 0; i < len(pattern); i++ {
		switch c := pattern[i]; {
		case c == '\\':
			i++
		case c == '{' && captureAt(pattern[i:]) != "":
			i += len(captureAt(pattern[i:])) + 1
		case c == '{':
			if depth++; depth == 1 {
				before, start = pattern[:i], i+1
			}
		case c == ',' && depth == 1:
			options, start = append(options, pattern[start:i]), i+1
		case c == '}' && depth > 0:
			if depth--; depth == 0 {
				return before, append(options, pattern[start:i]), pattern[i+1:], nil
			}
		}
	}
	if depth > 0 {
		return "", nil, "", errors.New(`a { is never closed; close it, or escape it with \`)
	}
	return "", nil, "", nil
}
