package manifest

import (
	"strings"
	"unicode"

	"golang.org/x/mod/module"

	"github.com/gatepost-action/gatepost/internal/lazy"
)

// A Key is the same for all spellings of one package, at whatever version.
type Key struct {
	ecosystem    Ecosystem
	name, source string
}

// Package returns the key of d's name, wherever its code comes from.
func (d Dependency) Package() Key { return Key{d.Ecosystem, d.Ecosystem.canonical(d.Name), ""} }

// Key returns the key of d's name and source.
func (d Dependency) Key() Key { return Key{d.Ecosystem, d.Ecosystem.canonical(d.Name), d.Source} }

// A Set holds dependencies.
type Set map[Key]bool

// Add puts dependencies in the set. One that comes from an address also makes its name known, so it may move to the registry.
func (s Set) Add(deps ...Dependency) {
	for _, d := range deps {
		s[d.Key()], s[d.Package()] = true, true
	}
}

var separators = lazy.Regexp(`[-_.]+`)

// canonical normalises a name, so that all spellings of one package are equal.
func (e Ecosystem) canonical(name string) string {
	switch {
	case e == golang:
		if prefix, _, ok := module.SplitPathVersion(name); ok {
			name = prefix
		}
	case (e == cargo || e == python) && (strings.ContainsAny(name, "_.") || strings.Contains(name, "--")):
		name = separators().ReplaceAllString(name, "-")
	}
	return strings.ToLower(name)
}

var (
	// place captures an address without its scheme and credentials, and before its revision.
	place = lazy.Regexp(`^(?:[\w+]+://(?:[^/\s]*@)?|(?:git\+)?\w+@|file:)?([^\s@#?;]+)`)
	// release matches the part of an address that differs between two versions of one project.
	release   = lazy.Regexp(`/(?:archive|releases|tarball|zipball|tar\.gz|-)/.*|[-_/]v?\d[^/]*\.(?:whl|zip|tgz|tar\.gz)$|\.git/?$|/$`)
	anArchive = lazy.Regexp(`\d[^/]*\.(?:whl|zip|tgz|tar\.gz)$`)
	// releaseFolder matches a folder that is named for one version of an archive, or for its hash.
	releaseFolder = lazy.Regexp(`/(?:(?:[0-9a-f]{2}/)*[0-9a-f]{32,}|[\w-]*\d+(?:\.\w+)+)/`)
)

// sourceOf returns the project at an address, such as github.com/owner/name, whatever the revision.
func sourceOf(location string) string {
	m := place().FindStringSubmatch(location)
	if m == nil {
		return location
	}
	project := strings.Replace(m[1], ":", "/", 1)
	if anArchive().MatchString(project) {
		project = releaseFolder().ReplaceAllString(project, "/")
	}
	return strings.ToLower(release().ReplaceAllString(project, ""))
}

// Mentions are the words of a text that may name packages.
type Mentions struct {
	words     []string
	canonical map[Ecosystem]map[string]bool
}

func MentionsIn(text string) Mentions {
	m := Mentions{canonical: map[Ecosystem]map[string]bool{}}
	previous := ""
	for word := range strings.FieldsFuncSeq(text, endsName) {
		idiom := strings.EqualFold(previous, "pull") || strings.EqualFold(previous, "merge") // "pull request" does not name the package "request"
		if previous = word; idiom {
			continue
		}
		if at := strings.LastIndex(word, "@"); at > 0 && strings.Trim(word[:at], "_") != "" {
			word = word[:at] // a version follows
		}
		m.words = append(m.words, word, strings.TrimSuffix(strings.Trim(word, "./_"), ".git"))
	}
	return m
}

func (m Mentions) has(e Ecosystem, name string) bool {
	if m.canonical[e] == nil {
		m.canonical[e] = map[string]bool{}
		for _, word := range m.words {
			m.canonical[e][e.canonical(word)] = true
		}
	}
	return m.canonical[e][e.canonical(name)]
}

// hasPath reports whether a name such as host/owner/project is mentioned, with or without its host.
func (m Mentions) hasPath(e Ecosystem, name string) bool {
	_, rest, _ := strings.Cut(e.canonical(name), "/")
	return m.has(e, name) || strings.Contains(rest, "/") && m.has(e, rest)
}

// Name reports whether the text holds d's whole name, in any equivalent spelling. A Go module's host may be left out, and
// a Maven artifact's group.
func (m Mentions) Name(d Dependency) bool {
	return m.hasPath(d.Ecosystem, d.Name[strings.LastIndex(d.Name, ":")+1:])
}

// Source reports whether the text says where d's code comes from.
func (m Mentions) Source(d Dependency) bool { return m.hasPath(d.Ecosystem, d.Source) }

func endsName(r rune) bool {
	return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !strings.ContainsRune("-_./@", r)
}

// Matches reports whether d's name fits a pattern in which * stands for any text.
func (d Dependency) Matches(pattern string) bool {
	pattern = d.Ecosystem.canonical(pattern)
	return fits(d.Ecosystem.canonical(d.Name), pattern) || fits(strings.ToLower(d.Name), pattern)
}

func fits(name, pattern string) bool {
	parts := strings.Split(pattern, "*")
	rest, ok := strings.CutPrefix(name, parts[0])
	if len(parts) == 1 || !ok {
		return ok && rest == ""
	}
	for _, part := range parts[1 : len(parts)-1] {
		if _, rest, ok = strings.Cut(rest, part); !ok {
			return false
		}
	}
	return strings.HasSuffix(rest, parts[len(parts)-1])
}
