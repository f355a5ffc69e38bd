package spec

import (
	"slices"

	"github.com/gatepost-action/gatepost/internal/paths"
)

// A dialect is one way of keeping specs. Its globs are in lower case, and match
// paths in any case.
type dialect struct {
	name DialectName
	// home is a folder, at any depth, and specs are globs from there. Nothing else
	// that territory matches there is a spec, in any dialect.
	home      string
	specs     []string
	territory string
	// markers, if any, are folders of which one must stand beside home.
	markers []string
	// onRequest dialects are never detected.
	onRequest bool

	// fragments are the globs, from a spec's folder, of files that are judged as
	// parts of it. A companion can only supply a section that the spec lacks.
	fragments, companions []string
	// lacks are the sections that its template has no place for. They only warn.
	lacks []*topic
	// strictPaths makes a path that never existed an error.
	strictPaths bool
}

// plain is the dialect of whatever no other claims; [isPlainSpec] finds its specs.
var plain = dialect{name: "plain", strictPaths: true}

var (
	scopeAndTests = []*topic{&outOfScope, &testedVia}
	stories       = []string{"**/[0-9]*.md", "**/story-*.md", "tech-spec*.md"}
	proposals     = []string{"*.md", "*/readme.md"}
	rfcLacks      = []*topic{&acceptance, &testedVia}
)

// dialects are tried in order. Of the rows that share a name, the first is the
// one for a spec that stands somewhere else.
var dialects = slices.Concat([]dialect{
	{
		name: "kiro", home: ".kiro/specs", specs: []string{"**/requirements.md", "**/bugfix.md"}, territory: "**",
		companions: []string{"design.md", "tasks.md"}, lacks: scopeAndTests,
	},
	{
		name: "openspec", home: "openspec/changes", specs: []string{"*/proposal.md"}, territory: "**",
		fragments: []string{"specs/**/spec.md"}, companions: []string{"design.md", "tasks.md"}, lacks: scopeAndTests,
	},
	{name: "openspec", home: "openspec/specs", specs: []string{"**/spec.md"}, territory: "**", lacks: scopeAndTests},
	{name: "spec-kit", home: "specs", specs: []string{"*/spec.md"}, territory: "*/**/*", markers: []string{".specify"}, lacks: []*topic{&outOfScope}},
}, bmadDialects(), []dialect{
	{name: "bmad", home: "docs/stories", specs: []string{"*.md"}, markers: []string{".bmad-core", ".bmad", "_bmad"}, lacks: scopeAndTests},
	{name: "rfc", home: "docs/proposals", specs: proposals, onRequest: true, lacks: rfcLacks},
	{name: "rfc", home: "rfcs", specs: proposals, onRequest: true, lacks: rfcLacks},
	{name: "rfc", home: "rfc", specs: proposals, onRequest: true, lacks: rfcLacks},
	{name: "rfc", home: "teps", specs: proposals, onRequest: true, lacks: rfcLacks},
	{name: "rfc", home: "keps", specs: []string{"**/[0-9]*/readme.md"}, onRequest: true, lacks: rfcLacks},
})

func bmadDialects() (rows []dialect) {
	for _, folder := range paths.BMADFolders {
		rows = append(rows, dialect{name: "bmad", home: folder, specs: stories, lacks: scopeAndTests})
	}
	return rows
}

// A DialectName names a dialect in a policy or a flag.
type DialectName string

// Choices returns the names of all dialects.
func (DialectName) Choices() []string {
	names := []string{string(plain.name)}
	for _, d := range dialects {
		names = append(names, string(d.name))
	}
	return slices.Compact(names)
}

func dialectNamed(name DialectName) *dialect {
	if i := slices.IndexFunc(dialects, func(d dialect) bool { return d.name == name }); i >= 0 {
		return &dialects[i]
	}
	return &plain
}
