package spec

import (
	"slices"

	"github.com/gatepost-action/gatepost/internal/paths"
)

// A dialect is a convention for laying out specs. Its globs are in lower case, and match paths in any case.
type dialect struct {
	name DialectName
	// folder may be at any depth. specs and reserved are globs relative to it. A file that matches reserved but not specs is
	// not a spec in any dialect.
	folder   string
	specs    []string
	reserved string
	// markers, if set, are folders of which one must exist beside folder.
	markers []string
	// onRequest dialects are never detected.
	onRequest bool

	// fragments and companions are globs relative to a spec's folder. A fragment is judged as part of the spec. A companion
	// can only supply a section that the spec lacks.
	fragments, companions []string
	// optional are the sections that the dialect's template omits. Their absence only warns.
	optional []*topic
	// strictPaths makes a path that never existed an error.
	strictPaths bool
}

// plain is the default dialect. [isPlainSpec] detects its specs.
var plain = dialect{name: "plain", strictPaths: true}

var (
	scopeAndTests    = []*topic{&outOfScope, &testedVia}
	stories          = []string{"**/[0-9]*.md", "**/story-*.md", "tech-spec*.md"}
	proposals        = []string{"*.md", "*/readme.md"}
	bmadMarkers      = []string{".bmad-core", ".bmad", "_bmad"}
	criteriaAndTests = []*topic{&acceptance, &testedVia}
)

// dialects are tried in order. If the policy forces a dialect on a spec in another folder, the first row of that name applies.
var dialects = slices.Concat([]dialect{
	{
		name: "kiro", folder: ".kiro/specs", specs: []string{"**/requirements.md", "**/bugfix.md"}, reserved: "**",
		companions: []string{"design.md", "tasks.md"}, optional: scopeAndTests,
	},
	{
		name: "openspec", folder: "openspec/changes", specs: []string{"*/proposal.md"}, reserved: "**",
		fragments: []string{"specs/**/spec.md"}, companions: []string{"design.md", "tasks.md"}, optional: scopeAndTests,
	},
	{name: "openspec", folder: "openspec/specs", specs: []string{"**/spec.md"}, reserved: "**", optional: scopeAndTests},
	{
		name: "spec-kit", folder: "specs", specs: []string{"*/spec.md"}, reserved: "*/**/*",
		markers: []string{".specify"}, optional: []*topic{&outOfScope},
	},
}, bmadDialects(), []dialect{
	{name: "bmad", folder: "docs/stories", specs: []string{"*.md"}, markers: bmadMarkers, optional: scopeAndTests},
	{name: "rfc", folder: "docs/proposals", specs: proposals, onRequest: true, optional: criteriaAndTests},
	{name: "rfc", folder: "rfcs", specs: proposals, onRequest: true, optional: criteriaAndTests},
	{name: "rfc", folder: "rfc", specs: proposals, onRequest: true, optional: criteriaAndTests},
	{name: "rfc", folder: "teps", specs: proposals, onRequest: true, optional: criteriaAndTests},
	{name: "rfc", folder: "keps", specs: []string{"**/[0-9]*/readme.md"}, onRequest: true, optional: criteriaAndTests},
})

func bmadDialects() (rows []dialect) {
	for _, folder := range paths.BMADFolders {
		rows = append(rows, dialect{name: "bmad", folder: folder, specs: stories, optional: scopeAndTests})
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
