package spec

import (
	"path"
	"slices"
	"strings"

	"github.com/gatepost-action/gatepost/internal/format/bmad"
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
	// keyed makes a spec of any file that is named after a story's key.
	keyed bool
	// markers, if set, are folders of which one must exist beside folder.
	markers []string
	// markersAbove lets the marker be in any folder above, as at the root of a monorepo.
	markersAbove bool
	// onRequest dialects are never detected.
	onRequest bool

	// fragments and companions are globs relative to a spec's folder. A fragment is judged as part of the spec. A companion
	// can only supply a section that the spec lacks.
	fragments, companions []string
	// partners are the names of two specs that are each other's companion if they share a folder.
	partners []string
	// optional are the sections that the dialect's template omits.
	optional []*topic
	// labels are the titles by which only this dialect names a topic.
	labels map[string]*topic
	// A spec needs no acceptance criteria if it makes the declaration noCriteria, or if all the requirements in its
	// fragments stand under partsWithoutCriteria.
	noCriteria           declaration
	partsWithoutCriteria []string
	// record is the title of the section in which an agent reports its work.
	record string
	// blanks are the placeholders that would be ordinary words in another dialect.
	blanks []string
	// ownWords, if set, says that the template's blanks are comments, and names the sections that the author must write.
	ownWords []string
	// strictPaths makes a path that never existed an error.
	strictPaths bool
}

// plain is the default dialect. [isPlainSpec] detects its specs.
var plain = dialect{name: "plain", partners: []string{"requirements.md", "design.md"}, strictPaths: true}

var (
	scopeAndTests    = []*topic{&outOfScope, &testedVia}
	proposals        = []string{"*.md", "*/readme.md"}
	criteriaAndTests = []*topic{&acceptance, &testedVia}
)

// story is BMAD's dialect, in whichever folder. The labels, declaration and blanks are those of its Build flow.
var story = dialect{
	name: "bmad", specs: []string{"**/[0-9]*.md", "**/story-*.md", "tech-spec*.md", "**/spec-*.md"}, keyed: true, optional: scopeAndTests,
	labels: map[string]*topic{"never": &outOfScope}, noCriteria: declaration{key: "route", value: "one-shot"},
	record: "dev agent record",
	blanks: list("ONE_TO_TWO_SENTENCES, INVARIANT_RULES, NON_GOALS_AND_FORBIDDEN_APPROACHES, ROLE_OR_RELEVANCE, EXPECTED_RESULT, " +
		"DESIGN_RATIONALE_AND_EXAMPLES, WHAT_TO_INSPECT_AND_EXPECTED_STATE"),
}

// dialects are tried in order. If the policy forces a dialect on a spec in another folder, the first row of that name applies.
var dialects = slices.Concat([]dialect{
	{
		name: "kiro", folder: ".kiro/specs", specs: []string{"**/requirements.md", "**/bugfix.md"}, reserved: "**",
		companions: []string{"design.md", "tasks.md"}, optional: scopeAndTests,
	},
	{
		name: "openspec", folder: "openspec/changes", specs: []string{"*/proposal.md"}, reserved: "**",
		fragments: []string{"specs/**/spec.md"}, companions: []string{"design.md", "tasks.md"}, optional: scopeAndTests,
		noCriteria: declaration{".openspec.yaml", "skip_specs", "true"}, ownWords: []string{"why", "what changes"},
		partsWithoutCriteria: []string{"removed requirements", "renamed requirements"},
	},
	{
		name: "openspec", folder: "openspec/specs", specs: []string{"**/spec.md"}, reserved: "**",
		optional: scopeAndTests, ownWords: []string{"purpose"},
	},
	{
		name: "spec-kit", folder: "specs", specs: []string{"*/**/spec.md"}, reserved: "*/**/*",
		markers: []string{".specify"}, optional: []*topic{&outOfScope},
	},
	{ // Away from its marker, a specs folder may hold plain specs too, so this row reserves nothing.
		name: "spec-kit", folder: "specs", specs: []string{"*/**/spec.md"},
		markers: []string{".specify"}, markersAbove: true, optional: []*topic{&outOfScope},
	},
}, bmadDialects(), []dialect{
	{name: "rfc", folder: "docs/proposals", specs: proposals, onRequest: true, optional: criteriaAndTests},
	{name: "rfc", folder: "rfcs", specs: proposals, onRequest: true, optional: criteriaAndTests},
	{name: "rfc", folder: "rfc", specs: proposals, onRequest: true, optional: criteriaAndTests},
	{name: "rfc", folder: "teps", specs: proposals, onRequest: true, optional: criteriaAndTests},
	{name: "rfc", folder: "keps", specs: []string{"**/[0-9]*/readme.md"}, onRequest: true, optional: criteriaAndTests},
})

func bmadDialects() (rows []dialect) {
	add := func(folder string, specs, markers []string) {
		row := story
		row.folder, row.specs, row.markers = folder, specs, markers
		rows = append(rows, row)
	}
	for _, folder := range paths.BMADFolders {
		add(folder, story.specs, nil)
	}
	add("_bmad-output/specs", []string{"*/stories/*.md"}, nil)
	add("docs/stories", []string{"*.md"}, []string{".bmad-core", ".bmad", "_bmad"})
	return rows
}

// selects reports whether a path inside the dialect's folder is named like a spec.
func (d *dialect) selects(inside string) bool {
	return matchesAny(d.specs, inside) || d.keyed && bmad.ReadName(inside).Form >= bmad.Lettered
}

// companionsOf returns the globs of a spec's companions.
func (d *dialect) companionsOf(spec string) []string {
	if slices.Contains(d.partners, strings.ToLower(path.Base(spec))) {
		return d.partners
	}
	return d.companions
}

// partnersOf returns a spec's partner among sorted names, if it has one.
func (d *dialect) partnersOf(spec string, names []string) []string {
	if d.partners == nil {
		return nil
	}
	return related(names, spec, d.companionsOf(spec))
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
