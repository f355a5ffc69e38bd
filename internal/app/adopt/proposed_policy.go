package adopt

import (
	"fmt"
	"slices"
	"strings"

	"github.com/gatepost-action/gatepost/internal/change"
	"github.com/gatepost-action/gatepost/internal/gate/guardrail"
	"github.com/gatepost-action/gatepost/internal/gate/spec"
	"github.com/gatepost-action/gatepost/internal/policy"
	"github.com/gatepost-action/gatepost/internal/render"
	"github.com/gatepost-action/gatepost/internal/report"
)

const header = `# yaml-language-server: $schema=https://raw.githubusercontent.com/gatepost-action/gatepost/main/schemas/gatepost.schema.json
# Every key is optional. Try a change to this file on past commits with "gatepost replay".
version: 1
`

// A proposedPolicy is written as text, since encoding it would lose the comments.
type proposedPolicy struct {
	specNotes  []string // lines of comment
	worksAlone bool
	inherited  []guardrail.Guardrail
	guardrails []proposedGuardrail
}

// A proposedGuardrail comes with a sentence on how it fared on history.
type proposedGuardrail struct {
	guardrail.Guardrail
	evidence string
}

func (d proposedPolicy) text() (string, error) {
	var out strings.Builder
	out.WriteString(header + "\n")
	for _, line := range d.specNotes {
		fmt.Fprintf(&out, "# %s\n", line)
	}
	out.WriteString("# Once there are three specs, a new one needs only the sections that most of them have.\n" +
		"# To demand all six rules of every spec, uncomment:\n")
	fmt.Fprintf(&out, "# %s\n", spec.DemandAll)
	if d.worksAlone {
		out.WriteString("\n# A waiver or an exempting label must come from a second person, and history shows only one.\n" +
			"# To waive your own pull requests, uncomment this. An agent that uses your account can then do so too.\n" +
			"# self_approval: true\n")
	}
	if len(d.inherited) > 0 {
		fmt.Fprintf(&out, "\n# %s already has %s. Those apply too, and are not repeated here.\n",
			d.inherited[0].File, report.Plural(len(d.inherited), "guardrail"))
	}
	if len(d.guardrails) > 0 {
		out.WriteString("\n# An error blocks a pull request; a warning does not.\nexecute:\n  guardrails:")
	}
	for _, g := range d.guardrails {
		item, err := policy.Items([]guardrail.Guardrail{g.Guardrail}, "    ")
		if err != nil {
			return "", err
		}
		fmt.Fprintf(&out, "\n    # %s\n%s", render.Visible(g.evidence), item)
	}
	return out.String(), nil
}

// specNotes says which kinds of spec the spec gate finds. Setting a dialect would force it on all of them, so the notes
// are only comments.
func specNotes(tree change.Tree, names []string) (notes []string) {
	found := spec.DialectsIn(tree, names)
	for _, dialect := range found {
		if dialect != "rfc" {
			notes = append(notes, "Found "+string(dialect)+" specs. They are detected, and need no setting.")
		}
	}
	switch {
	case notes != nil:
		return notes
	case slices.Contains(found, "rfc"):
		return []string{"Found proposals. To judge them as specs, uncomment:", "spec: {dialect: rfc}"}
	}
	return []string{"Found no specs. If you keep some outside specs/ and docs/specs/, name them:", "spec: {paths: ['docs/features/**/*.md']}"}
}
