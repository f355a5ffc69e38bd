package change

import (
	"maps"
	"slices"
	"strings"
)

// Bindings give the value of each {name} in a pattern.
type Bindings map[string]string

// Captures returns the names that the patterns capture, sorted.
func (ps Patterns) Captures() []string {
	var names []string
	for _, p := range ps {
		for _, name, rest := cutCapture(p.source); name != ""; _, name, rest = cutCapture(rest) {
			names = append(names, name)
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// Bind returns what the first matching pattern captures of path. A capture
// takes part of one segment: the last that fits, and as much of it as it can.
func (ps Patterns) Bind(path string) (Bindings, bool) {
	for _, p := range ps {
		for _, g := range p.globs {
			if b, ok := g.bind(path); ok {
				return b, true
			}
		}
	}
	return nil, false
}

func (g glob) bind(path string) (Bindings, bool) {
	if !g.match(path) {
		return nil, false
	}
	before, name, after := cutCapture(g.template)
	if name == "" {
		return Bindings{}, true
	}
	// The literal text on either side of the capture rules out most candidates.
	const special = `*?[]{}\/`
	prefix := before[strings.LastIndexAny(before, special)+1:]
	suffix := after[:strings.IndexAny(after+"/", special)]
	for _, segment := range slices.Backward(strings.Split(path, "/")) {
		for start := range segment {
			if !strings.HasSuffix(segment[:start], prefix) {
				continue
			}
			for end := len(segment); end > start; end-- {
				if !strings.HasPrefix(segment[end:], suffix) {
					continue
				}
				b := Bindings{name: segment[start:end]}
				if rest, ok := newGlob(b.fill(g.template)).bind(path); ok {
					maps.Copy(b, rest)
					return b, true
				}
			}
		}
	}
	return nil, false
}

// With returns the patterns with each bound capture replaced by its value.
func (ps Patterns) With(b Bindings) Patterns {
	var bound Patterns
	for _, p := range ps {
		filled := Pattern{source: b.fill(p.source)}
		for _, g := range p.globs {
			filled.globs = append(filled.globs, newGlob(b.fill(g.template)))
		}
		bound = append(bound, filled)
	}
	return bound
}

func (b Bindings) fill(template string) string {
	return replaceCaptures(template, func(name string) string {
		if value, ok := b[name]; ok {
			return QuotePattern(value)
		}
		return "{" + name + "}"
	})
}

// QuotePattern escapes the characters that are special in a pattern.
func QuotePattern(literal string) string { return patternQuoter.Replace(literal) }

var patternQuoter = strings.NewReplacer(`*`, `\*`, `?`, `\?`, `[`, `\[`, `]`, `\]`, `{`, `\{`, `}`, `\}`, `\`, `\\`)

func replaceCaptures(template string, value func(name string) string) string {
	var out strings.Builder
	for {
		before, name, after := cutCapture(template)
		out.WriteString(before)
		if name == "" {
			return out.String()
		}
		out.WriteString(value(name))
		template = after
	}
}

// cutCapture splits template around its first {name}.
func cutCapture(template string) (before, name, after string) {
	for i := 0; i < len(template); i++ {
		if template[i] == '\\' {
			i++
		} else if name := captureAt(template[i:]); name != "" {
			return template[:i], name, template[i+len(name)+2:]
		}
	}
	return template, "", ""
}

// captureAt returns the name of the {name} that s starts with, if it does.
func captureAt(s string) string {
	if s[0] != '{' {
		return ""
	}
	rest := strings.TrimLeft(s[1:], nameChars)
	if !strings.HasPrefix(rest, "}") {
		return ""
	}
	return s[1 : len(s)-len(rest)]
}

const nameChars = "_0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"
