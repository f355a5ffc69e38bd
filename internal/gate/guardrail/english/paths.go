package english

import (
	"path"
	"slices"
	"strings"
	"unicode"

	"github.com/gatepost-action/gatepost/internal/change"
	"github.com/gatepost-action/gatepost/internal/lazy"
)

// patternsOf intersects a set's names with its folders. None means every file.
func patternsOf(set meaning) ([]string, bool) {
	var patterns []string
	switch {
	case set.has(atRoot):
		if set.within != nil {
			return nil, false
		}
		for _, name := range set.names {
			patterns = append(patterns, "/"+strings.TrimPrefix(name, "/"))
		}
	case set.names == nil || set.within == nil:
		patterns = join(set.names, set.within)
	default:
		for _, folder := range set.within {
			for _, name := range set.names {
				name = strings.TrimPrefix(name, "**/")
				if !isFolder(folder) || anchored(name) {
					return nil, false
				}
				if !set.has(directly) {
					name = "**/" + name
				}
				patterns = append(patterns, below(folder)+name)
			}
		}
	}
	return patterns, set.kinds == nil || patterns == nil || confirmsKinds(patterns, set)
}

// confirmsKinds reports whether the patterns confirm each of the set's nouns, so that the nouns do not narrow it.
func confirmsKinds(patterns []string, set meaning) bool {
	if set.names == nil && !set.has(entry) && slices.ContainsFunc(set.within, isFile) {
		return false // "the models in models.py" are not files
	}
	return every(set.kinds, func(kind string) bool {
		return every(patterns, func(p string) bool {
			return slices.ContainsFunc(strings.Fields(pathWords(p)), func(w string) bool { return among(w, kinds[kind]) })
		})
	})
}

func pathWords(pattern string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return unicode.ToLower(r)
		}
		return ' '
	}, pattern)
}

// below returns the start of a pattern for what lies in a folder.
func below(folder string) string {
	prefix := strings.TrimSuffix(strings.TrimSuffix(folder, "/**"), "/") + "/"
	if !strings.Contains(strings.TrimSuffix(folder, "/"), "/") {
		return "**/" + prefix
	}
	return prefix
}

func anchored(pattern string) bool {
	return strings.Contains(strings.TrimSuffix(pattern, "/"), "/") && !strings.HasPrefix(pattern, "**/")
}

func isGlob(pattern string) bool { return strings.ContainsAny(pattern, "*?[{") }

func isFolder(pattern string) bool {
	name := path.Base(pattern)
	return strings.HasSuffix(pattern, "/") || name == "**" || !strings.ContainsAny(name, ".*") && !among(name, fileNames)
}

func isFile(pattern string) bool { return !isFolder(pattern) }

// covers reports whether the patterns match a typical path of another.
func covers(patterns []string, other string) bool {
	typical := strings.TrimPrefix(strings.TrimPrefix(other, "./"), "/")
	typical = strings.NewReplacer("**", "\x01/\x01", "*", "\x01").Replace(typical)
	if isFolder(other) {
		typical = strings.TrimSuffix(typical, "/") + "/\x01"
	}
	parsed, ok := parsePatterns(patterns)
	return ok && parsed.Match(typical)
}

func coversAll(patterns, others []string) bool {
	return every(others, func(other string) bool { return covers(patterns, other) })
}

// mayOverlap is false only if the patterns plainly have no file in common.
func mayOverlap(a, b string) bool {
	if covers([]string{a}, b) || covers([]string{b}, a) {
		return true
	}
	if isFile(a) && !isGlob(a) && isFile(b) {
		return !anchored(a) && anchored(b) && covers([]string{path.Base(b)}, a)
	}
	rooted := func(p string) bool { return anchored(p) || isFolder(p) && p == a }
	return !rooted(a) || !anchored(b) || isGlob(a) && isGlob(b)
}

// aRoute matches brackets such as [id] or [[...slug]], which web frameworks have in names. Those of *.[ch] are a glob's.
var aRoute = lazy.Regexp(`(?:^|[^.\[])\[\[?(?:\.\.\.)?[a-z]{2}[\w-]*\]\]?`)

func escapeRoutes(pattern string) string {
	return aRoute().ReplaceAllStringFunc(pattern, strings.NewReplacer("[", `\[`, "]", `\]`).Replace)
}

func parsePatterns(sources []string) (change.Patterns, bool) {
	var patterns change.Patterns
	for i, source := range sources {
		p, err := change.ParsePattern(escapeRoutes(source))
		if err != nil {
			return nil, false
		}
		if !slices.Contains(sources[:i], source) {
			patterns = append(patterns, p)
		}
	}
	return patterns, true
}
