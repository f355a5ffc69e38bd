package manifest

import (
	"regexp"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/mod/module"

	"github.com/gatepost-action/gatepost/internal/lazy"
)

// Same reports whether d and other are one package, at whatever version.
func (d Dependency) Same(other Dependency) bool {
	return d.Ecosystem == other.Ecosystem && d.Ecosystem.canonical(d.Name) == other.Ecosystem.canonical(other.Name)
}

var separators = lazy.Regexp(`[-_.]+`)

// canonical normalises a name, so that all spellings of one package are equal.
func (e Ecosystem) canonical(name string) string {
	switch e {
	case golang:
		if prefix, _, ok := module.SplitPathVersion(name); ok {
			name = prefix
		}
	case cargo, python:
		name = separators().ReplaceAllString(name, "-")
	}
	return strings.ToLower(name)
}

// NamedIn reports whether text holds d's whole name, in any equivalent spelling. A Go module's host may be left out.
func (d Dependency) NamedIn(text string) bool {
	names := []string{d.Ecosystem.canonical(d.Name)}
	if _, rest, _ := strings.Cut(names[0], "/"); d.Ecosystem == golang && strings.Contains(rest, "/") {
		names = append(names, rest)
	}
	previous := ""
	for word := range strings.FieldsFuncSeq(text, endsName) {
		idiom := strings.EqualFold(previous, "pull") || strings.EqualFold(previous, "merge") // "pull request" does not name the package "request"
		if previous = word; idiom {
			continue
		}
		if at := strings.LastIndex(word, "@"); at > 0 && strings.Trim(word[:at], "_") != "" {
			word = word[:at] // a version follows
		}
		bare := strings.TrimSuffix(strings.Trim(word, "./_"), ".git")
		if slices.Contains(names, d.Ecosystem.canonical(word)) || slices.Contains(names, d.Ecosystem.canonical(bare)) {
			return true
		}
	}
	return false
}

func endsName(r rune) bool {
	return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !strings.ContainsRune("-_./@", r)
}

// Matches reports whether d's name fits a pattern in which * stands for any text.
func (d Dependency) Matches(pattern string) bool {
	quoted := regexp.QuoteMeta(d.Ecosystem.canonical(strings.ToValidUTF8(pattern, "?")))
	re := regexp.MustCompile("^" + strings.ReplaceAll(quoted, `\*`, ".*") + "$")
	return re.MatchString(d.Ecosystem.canonical(d.Name)) || re.MatchString(strings.ToLower(d.Name))
}
