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
		replaceCaptures(p.source, func(name string) string {
			names = append(names, name)
			return ""
		})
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
		value, ok := b[name]
		if !ok {
			return "{" + name + "}"
		}
		return QuotePattern(value)
	})
}

// QuotePattern escapes the characters that are special in a pattern.
func QuotePattern(literal string) string {
	var quoted strings.Builder
	for _, c := range []byte(literal) {
		if strings.IndexByte(`*?[]{}\`, c) >= 0 {
			quoted.WriteByte('\\')
		}
		quoted.WriteByte(c)
	}
	return quoted.String()
}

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
	end := 1
	for end < len(s) && isNameByte(s[end]) {
		end++
	}
	if end == len(s) || s[end] != '}' {
		return ""
	}
	return s[1:end]
}

func isNameByte(c byte) bool {
	return c == '_' || '0' <= c && c <= '9' || 'a' <= c && c <= 'z' || 'A' <= c && c <= 'Z'
}
