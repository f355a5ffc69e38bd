package spec

import (
	"path"
	"slices"
	"strings"
	"unicode"
)

// A claim is a spec's word that a path exists in this repository.
type claim struct {
	path string // without a line number or anchor; a folder keeps its slash
	line int
}

// claims returns the spec's claims, one for each path and line. A path that any
// mention says will be created or deleted is no claim anywhere.
func (s *Spec) claims() []claim {
	var claims []claim
	seen, planned := map[claim]bool{}, set{}
	for _, code := range s.Doc.Code {
		name, ok := repositoryPath(code.Text)
		if !ok {
			continue
		}
		switch c := (claim{name, code.Line}); s.intentOf(code) {
		case plans:
			planned[name] = true
		case asserts:
			if !seen[c] {
				seen[c] = true
				claims = append(claims, c)
			}
		}
	}
	return slices.DeleteFunc(claims, func(c claim) bool { return planned[c.path] || inPlannedFolder(c.path, planned) })
}

func inPlannedFolder(name string, planned set) bool {
	return slices.ContainsFunc(indexes(name, "/"), func(at int) bool { return planned[name[:at+1]] })
}

const longestPath = 1024

var (
	// extensions tell a file from a symbol (net/http.Client), a version (HTTP/1.1)
	// or a media type.
	extensions = setOf(`adoc astro avsc bash bat bazel bicep bzl c cc cfg cjs clj cljs cmake conf cpp cs csproj css csv cts cue cxx
		dart dockerfile ejs el elm erb erl ex exs feature fs gif go gql gradle graphql groovy h hbs hcl heex hh hpp hs htm html ico ini ipynb
		j2 java jinja jl jpeg jpg js json json5 jsonc jsonl jsx kt kts less lock lua m md mdc mdx mjs mk ml mm mod mts nim nix
		pdf php pl plist png po prisma properties proto ps1 py pyi r R rb rego rs rst sass scala scss sh sln snap sol sql star sum svelte svg swift
		tex tf tfvars tmpl toml tpl ts tsv tsx twig txt vb vue webp xaml xml xsd yaml yml zig zsh`)
	bareFiles = setOf("Dockerfile Makefile Justfile Gemfile Rakefile Jenkinsfile CODEOWNERS LICENSE .gitignore .gitattributes")
	// foreignRoots begin git refs, names of repositories and paths that git never tracks.
	foreignRoots = setOf(".git node_modules refs origin upstream owner org")
	domains      = setOf("com org net io dev in ai co app sh me cloud edu gov rs cn jp de uk local")
	// standIns are the words of made-up paths.
	standIns = setOf("foo bar baz qux xxx xxxx xx nn nnn nnnn yyyy xyz your my myapp myproject")
)

// repositoryPath returns the path in a code span that has the shape of a file or
// folder of a repository: no route, URL, command, glob, package or git ref.
func repositoryPath(code string) (string, bool) {
	if len(code) > longestPath || !strings.Contains(code, "/") || strings.ContainsFunc(code, unicode.IsSpace) || strings.Contains(code, "://") {
		return "", false
	}
	name := code
	if i := strings.IndexAny(name, ":#"); i >= 0 { // a line, a symbol or an anchor
		name = name[:i]
	}
	name = strings.TrimPrefix(name, "./")
	segments := strings.Split(strings.TrimSuffix(name, "/"), "/")
	folders, last := segments[:len(segments)-1], segments[len(segments)-1]
	if len(folders) == 0 || slices.ContainsFunc(segments, isNoSegment) || slices.ContainsFunc(folders, isFileName) {
		return "", false
	}
	if root := folders[0]; foreignRoots[root] || isHost(root) || isVariable(root) {
		return "", false
	}
	if standIns.hasAny(words(name)) || strings.Contains(name, "path/to/") {
		return "", false
	}
	return name, strings.HasSuffix(name, "/") || isFileName(last)
}

func isNoSegment(segment string) bool {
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
