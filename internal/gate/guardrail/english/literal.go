package english

import (
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/gatepost-action/gatepost/internal/change"
	"github.com/gatepost-action/gatepost/internal/lazy"
)

// These tables tell config.json, a file, from console.log, a call.
const (
	extensions = `7z a adoc avif bak bash bat bazel bin bmp bz2 bzl c cc cer cfg cjs class clj cmake coffee conf cpp crt cs csproj css
		csv cxx dart db der dll dmg dockerfile docx dylib ejs erb ex example exe exs gemspec gif go golden gql gradle graphql gz h hcl hpp
		hs htm html ico in ini ipynb iso jar java jks jpeg jpg js json json5 jsonc jsonl jsx key keystore kt kts less lock lockb lockfile
		log lua m map md mdx mjs mk mod mov mp3 mp4 nix o orig p12 parquet patch pbxproj pdf pem pfx php pkl pl plist png po pot prisma
		properties props proto ps1 psd py pyc pyi rb rej resolved rs rst sass sbt scala scss sh sln snap so sql sqlite sum svelte svg swift
		swp tar tex tf tfstate tfvars tgz tmp tmpl toml ts tsv tsx ttf txt vue war wasm wav webp whl woff woff2 work xlsx xml yaml yml zig
		zip`
	fileNames = `AUTHORS BUILD Brewfile CODEOWNERS CONTRIBUTORS COPYING Containerfile Dockerfile Gemfile Jenkinsfile Justfile LICENCE
		LICENSE MAINTAINERS Makefile NOTICE OWNERS Pipfile Podfile Procfile Rakefile VERSION Vagrantfile WORKSPACE gradlew Appfile Berksfile
		CNAME Caddyfile Capfile Cartfile Dangerfile Earthfile Fastfile GNUmakefile Guardfile NEWS PATENTS Snakefile Tiltfile _headers
		_redirects justfile mvnw`
	folderNames = `api app apps assets bin build cmd config configs core db deploy dist doc docs examples fixtures gen generated include
		infra internal legacy lib libs migrations node_modules packages pkg proto public scripts server services spec src static test
		testdata tests third_party tools vendor web`
	dotNames = `.clang-format .clang-tidy .clangd .flake8 .rspec .yamllint .nojekyll .ds_store .idea .vscode .husky .circleci .changeset
		.changes .claude .devcontainer .terraform .venv .tool-versions .htaccess .mailmap`
	innerSuffixes  = "d min test spec pb gen generated tar stories"
	codeObjects    = "console fmt log logger math os process system time window document binding"
	productNames   = "Node.js Next.js Vue.js Nuxt.js React.js Three.js"
	commentMarkers = "TODO FIXME XXX HACK"
)

var (
	angleCapture = lazy.Regexp(`<(\w+)>`)
	capture      = lazy.Regexp(`\{\w+\}`)
	numeral      = lazy.Regexp(`^(\d{1,6}|\d{1,3}(,\d{3}){1,2})k?$`)
)

// captureAsWildcard replaces each {name} in a pattern by *.
func captureAsWildcard(pattern string) string { return capture().ReplaceAllString(pattern, "*") }

// literal marks t as a path or as code, if it is either.
func literal(t token) token {
	quoted := t.word == ""
	if p := asPath(t.text, quoted); p != "" {
		if _, err := change.ParsePattern(p); err == nil {
			t.path = p
		}
		return t
	}
	object, _, dotted := strings.Cut(t.word, ".")
	// A plain word, even in quotes, turns up in comments and strings too.
	if quoted && strings.ContainsAny(t.text, ".(@#:_!=-") || dotted && among(object, codeObjects) ||
		strings.HasSuffix(t.text, "()") || among(t.text, commentMarkers+" debugger") {
		t.code = t.text
	}
	return t
}

func asPath(text string, quoted bool) string {
	p := angleCapture().ReplaceAllString(text, "{$1}")
	lower := strings.ToLower(p)
	first, _, nested := strings.Cut(p, "/")
	stem, _, _ := strings.Cut(p, ".")
	extension := strings.TrimPrefix(path.Ext(lower), ".")
	switch {
	case strings.ContainsAny(p, " \t\n:()<>=\"'`$~!#|\\") || strings.HasPrefix(p, "@") || strings.HasPrefix(p, "//") ||
		strings.Trim(p, "./*") == "" || among(p, productNames) || among(first, "origin upstream refs"):
		return ""
	case strings.HasPrefix(p, "**") && strings.HasSuffix(p, "**") && !nested:
		return "" // Markdown's bold
	case strings.Contains(p, "*") || strings.HasSuffix(p, "/") || among(stem, fileNames):
		return p
	case nested:
		if quoted || strings.ContainsAny(p, "._{") || among(first, folderNames) || strings.Count(p, "/") > 1 {
			return p
		}
	case stem == "":
		inner, _, compound := strings.Cut(lower[1:], ".")
		if among(extension, extensions) && (!compound || among(inner, innerSuffixes)) {
			return "*" + p
		}
		if compound && among(extension, extensions) || isDotfile(lower) {
			return p
		}
	case among(extension, extensions) && (extension != "log" || !among(strings.ToLower(stem), codeObjects)):
		return p
	case quoted && among(p, folderNames):
		return p + "/"
	}
	return ""
}

func isDotfile(name string) bool {
	return among(name, dotNames) || strings.HasPrefix(name, ".env") || strings.HasPrefix(name, ".git") ||
		slices.ContainsFunc([]string{"rc", "ignore", "config", "-version"}, func(s string) bool { return strings.HasSuffix(name, s) })
}

// number reads 12, 1,000, 2k, five and twenty-five.
func number(word string) (int, bool) {
	if numeral().MatchString(word) {
		n, err := strconv.Atoi(strings.NewReplacer(",", "", "k", "000").Replace(word))
		return n, err == nil
	}
	small := strings.Fields(`zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen
		fifteen sixteen seventeen eighteen nineteen`)
	if n := slices.Index(small, word); n >= 0 {
		return n, true
	}
	head, tail, compound := strings.Cut(word, "-")
	tens := slices.Index(strings.Fields("twenty thirty forty fifty sixty seventy eighty ninety"), head)
	units := slices.Index(small[1:10], tail) + 1
	return 20 + 10*tens + units, tens >= 0 && compound == (units > 0)
}

const (
	fileWords   = "file files folder folders directory directories dir"
	changeWords = "change changes edit edits modification modifications updates"
	importVerbs = `add adds adding added introduce introduces introducing introduced new no use uses using remove removes removing
		removed bump bumps bumping bumped put insert include includes contain contains ban forbid forbidden banned prohibited allowed`
	beforePath = `in under inside within below outside into edit edits editing modify modifies modifying touch touches touching
		change changes changing update updates updating delete deletes rename renames commit`
)

// unmarkNonPaths unmarks the libraries, import paths, calls and routes that are
// only spelt like paths, unless the words around them say that they are files.
func unmarkNonPaths(tokens []token) {
	imports := hasWord(tokens, importVerbs)
	inList := func(t token) bool { return t.path != "" || among(t.word, ", and or nor the a an any") }
	written := slices.Clone(tokens)
	for i, t := range written {
		if t.path == "" || isGlob(t.path) || strings.HasSuffix(t.path, "/") {
			continue
		}
		first, last := i, i
		for first > 0 && inList(written[first]) {
			first--
		}
		for last < len(written)-1 && inList(written[last]) {
			last++
		}
		before := written[first].word
		edited := first > 0 && among(before, "to of") && among(written[first-1].word, changeWords)
		if edited && !likeAddress(t.path) || among(before, fileWords) || among(written[last].word, fileWords) {
			continue
		}
		if likeAddress(t.path) || imports && likeLibrary(t.path) && !among(before, beforePath) {
			tokens[i].path = ""
		}
	}
}

// likeAddress reports whether p may be an import path with a host, or a route.
func likeAddress(p string) bool {
	first, rest, nested := strings.Cut(p, "/")
	if first == "" {
		return isFolder(p) && !strings.HasPrefix(rest, ".")
	}
	return nested && among(path.Ext(first), ".com .org .net .io .in .dev .co .land")
}

// likeLibrary reports whether p may be a package, a part of one, or a call.
func likeLibrary(p string) bool {
	if first, _, nested := strings.Cut(p, "/"); nested {
		return isFolder(p) && !among(first, folderNames) && !strings.HasPrefix(p, ".")
	}
	stem, extension, _ := strings.Cut(strings.ToLower(p), ".")
	return stem != "" && (among(extension, "js map patch") || among(stem, "res req resp response request ctx this self "+codeObjects))
}
