package spec

import (
	"path"
	"slices"
	"strings"
	"unicode"

	"github.com/gatepost-action/gatepost/internal/format/text"
)

// A shape is how much a code span looks like a path of a repository.
type shape int

const (
	notPath    shape = iota // a route, URL, command, glob, package or git ref
	maybePath               // it has no known extension, so may be a branch or a symbol
	samplePath              // it has a stand-in such as foo or [name]
	definitePath
)

const longestPath = 1024

var (
	// extensions distinguish a file from a symbol (net/http.Client), a version (HTTP/1.1) or a media type.
	extensions = setOf(`adoc astro avsc bash bat bazel bicep bzl c cc cfg cjs clj cljs cmake conf cpp cs csproj css csv cts cue cxx
		dart dockerfile ejs el elm erb erl ex exs feature fs gif go gql gradle graphql groovy h hbs hcl heex hh hpp hs htm html ico ini ipynb
		j2 java jinja jl jpeg jpg js json json5 jsonc jsonl jsx kt kts less lock lua m md mdc mdx mjs mk ml mm mod mts nim nix
		pdf php pl plist png po prisma properties proto ps1 py pyi r R rb rego rs rst sass scala scss sh sln snap sol sql star sum svelte svg
		swift tex tf tfvars tmpl toml tpl ts tsv tsx twig txt vb vue webp xaml xml xsd yaml yml zig zsh`)
	bareFiles = setOf("Dockerfile Makefile Justfile Gemfile Rakefile Jenkinsfile CODEOWNERS LICENSE .gitignore .gitattributes")
	// foreignRoots are the first segments of git refs, repository names and paths that git never tracks.
	foreignRoots = setOf(".git node_modules refs origin upstream owner org")
	domains      = setOf("com org net io dev in ai co app sh me cloud edu gov rs cn jp de uk local")
	// standIns are the words of made-up paths.
	standIns     = setOf("foo bar baz qux xxx xxxx xx nn nnn nnnn yyyy xyz your my myapp myproject")
	standInParts = list("path/to/, -N., _N., -N/, /N/, /N-")
	// File-based routers put routeMarks in real names, below routeFolders: app/(shop)/[id]/page.tsx.
	routeMarks   = strings.NewReplacer("[...", "", "[", "", "]", "", "(", "", ")", "", "@", "", "$", "")
	routeFolders = setOf("app pages routes")
)

// repositoryPath returns the path in a code span, and its shape.
func repositoryPath(code string) (string, shape) {
	if len(code) > longestPath || !strings.Contains(code, "/") || strings.ContainsFunc(code, unicode.IsSpace) ||
		strings.Contains(code, "://") {
		return "", notPath
	}
	name := code
	if i := strings.IndexAny(name, ":#"); i >= 0 { // a line, a symbol or an anchor
		name = name[:i]
	}
	name = strings.TrimPrefix(name, "./")
	segments := strings.Split(strings.TrimSuffix(name, "/"), "/")
	folders, last := segments[:len(segments)-1], segments[len(segments)-1]
	if len(folders) == 0 || last == "." || last == ".." || slices.ContainsFunc(folders, isFileName) {
		return "", notPath
	}
	if root := folders[0]; isInvalidSegment(root) || foreignRoots[root] || isHost(root) || isVariable(root) {
		return "", notPath
	}
	dynamic := false
	for _, segment := range segments[1:] {
		bare := routeMarks.Replace(segment)
		if isInvalidSegment(bare) || strings.Contains(segment, "(") && segment[0] != '(' {
			return "", notPath
		}
		dynamic = dynamic || bare != segment
	}
	switch {
	case !strings.HasSuffix(name, "/") && !isFileName(last):
		return name, maybePath
	case dynamic && !routeFolders.hasAny(folders), standIns.hasAny(text.Words(name)), containsAny(name, standInParts):
		return name, samplePath
	}
	return name, definitePath
}

// trimParents cleans a path and drops its leading "../" segments.
func trimParents(name string) string {
	name = path.Clean(name)
	for strings.HasPrefix(name, "../") {
		name = name[len("../"):]
	}
	return name
}

func isInvalidSegment(segment string) bool {
	return segment == "" || segment[0] == '-' || strings.Contains(segment, "...") || strings.ContainsFunc(segment, func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !unicode.IsMark(r) && !strings.ContainsRune("_.+-", r)
	})
}

func isFileName(name string) bool {
	ext := path.Ext(name)
	return bareFiles[name] || ext != name && extensions[strings.TrimPrefix(ext, ".")]
}

func isHost(segment string) bool {
	return segment[0] != '.' && domains[strings.TrimPrefix(path.Ext(segment), ".")]
}

// isVariable recognises a root such as DATA_DIR.
func isVariable(segment string) bool {
	return strings.Contains(strings.Trim(segment, "_"), "_") && segment == strings.ToUpper(segment) && segment != strings.ToLower(segment)
}
