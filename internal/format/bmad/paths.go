package bmad

import (
	"path"
	"slices"
	"strings"

	"github.com/gatepost-action/gatepost/internal/lazy"
)

var (
	// nameToken matches a link, a code span, bold text, or a word. A word may
	// hold the brackets of a route such as app/(shop)/[id]/page.tsx.
	nameToken = lazy.Regexp("^(?:\\[`?([^\\]`]+)`?\\]\\(([^)\\s]*)\\)|\\**`([^`]+)`\\**|\\*\\*([^*/\\s][^*]*)\\*\\*|" +
		"((?:\\([\\w.-]+\\)/|\\{[^{}\\s]*\\}|[^\\s,;()`\"'|→—–])+))")
	location     = lazy.Regexp(`(?::L?\d+(?:[-–:,]L?\d+)*|#[\w-]+|::\w+)$`)
	parentPrefix = lazy.Regexp(`^(?:\.{0,2}/)+`)
	notAPath     = lazy.Regexp(`^[~/@$-]|^\.\.|\.\.\.(?:/|$)|[:<>|="…;]|\{\{|\{[^,]*\}|\(\)|^[\w.-]+\.(?:com|org|io|net|dev|in)/|^path/to/`)
	extension    = lazy.Regexp(`[^/]\.[a-z][a-z0-9]{0,11}$|(?:^|/)\.[a-z][\w.-]*$`)

	// A name without a folder is a file only by its extension or by being well
	// known, since config.load and v1.2 have a dot too.
	fileName = lazy.Regexp(`\.(?:go|mod|sum|work|[cm]?[jt]sx?|json[c5l]?|ya?ml|toml|mdx?|txt|rst|py|rb|rs|java|kts?|swift|[ch](?:pp)?|` +
		`cc|cs|csproj|sln|php|exs?|dart|scala|lua|sh|bash|ps1|bat|sql|s?css|less|html?|vue|svelte|astro|xml|svg|png|jpe?g|ico|csv|` +
		`lock|lockb|ini|cfg|conf|properties|gradle|tf|tfvars|proto|graphql|prisma|plist|nix|ipynb|tmpl|example)$|^\.[a-z][\w.-]{2,}$|` +
		`^(?:(?:Make|Docker|Container|Gem|Rake|Proc|Just|just|Jenkins|Caddy|Pip|Pod|Brew|Vagrant)file(?:\.\w+)?|` +
		`LICEN[CS]E|README|CHANGELOG|NOTICE|CODEOWNERS|VERSION|gradlew)$`)
	productName = lazy.Regexp(`^(?i:node|next|nuxt|vue|react|express|three|chart|d3|nest)\.js$|^\.(?:tsx|jsx|json|ya?ml|css|html)$`)
)

// cutName splits off the name that opens text, and reports whether it was marked
// as code or a link. It always consumes something.
func cutName(text string) (name string, marked bool, rest string) {
	m := nameToken().FindStringSubmatch(text)
	if m == nil {
		return "", false, text[min(1, len(text)):]
	}
	rest = text[len(m[0]):]
	if label, target := m[1], m[2]; label != "" {
		// A link's target is relative to the story, so its leading "../" is dropped.
		target = parentPrefix().ReplaceAllString(location().ReplaceAllString(target, ""), "")
		if !strings.Contains(target, ":") && strings.HasSuffix(target, "/"+label) {
			label = target
		}
		return label, true, rest
	}
	if m[3] != "" {
		return m[3], true, rest
	}
	word := m[4] + m[5]
	if name = strings.TrimRight(word, ".:"); name == "" {
		return "", false, rest
	}
	return name, false, word[len(name):] + rest
}

var (
	markdownEscapes  = strings.NewReplacer(`\_`, "_", `\[`, "[", `\]`, "]", `\*`, "*", `\`, "/")
	windowsSeparator = lazy.Regexp(`\\[A-Za-z\d]`)
)

// withSlashes reads each backslash as Markdown's escape or as Windows' separator.
func withSlashes(name string) string {
	if windowsSeparator().MatchString(name) {
		return strings.ReplaceAll(name, `\`, "/")
	}
	return markdownEscapes.Replace(name)
}

// cleanPath returns name as a path from the root, if it looks like one.
func cleanPath(name string) (string, bool) {
	name = strings.TrimPrefix(withSlashes(strings.TrimSpace(name)), projectRoot+"/")
	name = strings.TrimPrefix(location().ReplaceAllString(name, ""), "./")
	if name == "" || notAPath().MatchString(name) {
		return "", false
	}
	if first, _, spaced := strings.Cut(name, " "); spaced && (!strings.Contains(first, "/") || namesFile(first) || !namesFile(name)) {
		return "", false // a command or a sentence
	}
	clean := path.Clean(name)
	if clean == "." || slices.Contains(strings.Split(clean, "/"), "..") {
		return "", false
	}
	if strings.HasSuffix(name, "/") {
		clean += "/"
	}
	return clean, true
}

// namesFile reports whether a clean path certainly names a file.
func namesFile(p string) bool {
	dir, base := path.Split(p)
	if dir == "" {
		return fileName().MatchString(base) && !productName().MatchString(base)
	}
	return fileName().MatchString(base) || extension().MatchString(base)
}

// cutPath splits off the path that opens text, which is absolute only if it names a file. The other results mean nothing unless ok.
func cutPath(text string) (p, rest string, ok bool) {
	name, marked, rest := cutName(text)
	name = withSlashes(name)
	disk := diskRoot().FindString(name)
	if p, ok = cleanPath(name[len(disk):]); !ok {
		return "", text, false
	}
	if disk != "" {
		return disk + p, rest, namesFile(p)
	}
	nested := strings.Contains(p, "/")
	certain := namesFile(p) || strings.HasSuffix(p, "/") || nested && strings.ContainsAny(path.Base(p), "*{")
	switch after := strings.TrimLeft(rest, " \t*"); {
	case marked:
		ok = certain || nested && p == strings.ToLower(p)
	case certain: // "main.go is untouched" is a sentence
		ok = nested || after == "" || !isLetter(after[0])
	default: // "N/A", "CI/CD" and "and/or" are words
		ok = strings.Count(p, "/") > 1 && p == strings.ToLower(p) && isLetter(p[0]) && (after == "" || !isLetter(after[0]))
	}
	return p, rest, ok
}

func isLetter(c byte) bool { return 'a' <= c|0x20 && c|0x20 <= 'z' }

// cleanArtifactPath returns the path in what an agent wrote, or "" for a way of saying "none".
func cleanArtifactPath(written string) string {
	name := strings.TrimSpace(written)
	if i := strings.LastIndex(name, " ("); i > 0 && strings.HasSuffix(name, ")") && !strings.Contains(name[i:], "/") {
		name = name[:i] // a note, as in "a.go (new)"
	}
	name = strings.Trim(name, "` ")
	if i := strings.LastIndexByte(name, ':'); i > 0 && strings.Trim(name[i+1:], "0123456789-") == "" {
		name = name[:i] // lines, as in "a.go:12-30"
	}
	name = strings.TrimPrefix(strings.ReplaceAll(name, `\`, "/"), projectRoot+"/")
	clean := path.Clean(name)
	switch strings.ToLower(clean) {
	case ".", "-", "none", "(none)", "n/a":
		return ""
	}
	if strings.HasSuffix(name, "/") { // a folder, as in a story's claims
		return strings.TrimSuffix(clean, "/") + "/"
	}
	return clean
}
