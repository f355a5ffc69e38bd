package adopt

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/gatepost-action/gatepost/internal/gate/guardrail"
	"github.com/gatepost-action/gatepost/internal/report"
)

const header = `# yaml-language-server: $schema=https://raw.githubusercontent.com/gatepost-action/gatepost/main/schemas/gatepost.schema.json
# Every key is optional. Try a change to this file on past commits with "gatepost replay".
version: 1
`

// A draft is a policy being fitted. It is written as text, for its comments.
type draft struct {
	specNotes []string // lines of comment
	inherited []guardrail.Guardrail
	offers    []offer
}

func (d draft) text() string {
	var out strings.Builder
	out.WriteString(header + "\n")
	for _, line := range d.specNotes {
		fmt.Fprintf(&out, "# %s\n", line)
	}
	if len(d.inherited) > 0 {
		fmt.Fprintf(&out, "\n# %s already has %s. Those apply too, and are not repeated here.\n",
			d.inherited[0].File, report.Plural(len(d.inherited), "guardrail"))
	}
	if len(d.offers) > 0 {
		out.WriteString("\n# An error blocks a pull request; a warning does not.\nexecute:\n  guardrails:")
	}
	for _, r := range d.offers {
		fmt.Fprintf(&out, "\n    # %s\n    - id: %s\n      description: %s\n", r.evidence, r.id, r.description)
		if r.severity != "" {
			fmt.Fprintf(&out, "      severity: %s\n", r.severity)
		}
		for _, line := range r.check {
			fmt.Fprintf(&out, "      %s\n", line)
		}
	}
	return out.String()
}

// yamlList writes a YAML list in which every character stands for itself.
func yamlList(items []string) string {
	quoted := make([]string, len(items))
	for i, item := range items {
		quoted[i] = "'" + strings.ReplaceAll(item, "'", "''") + "'"
		if strings.ContainsFunc(item, func(r rune) bool { return !strconv.IsPrint(r) }) {
			quoted[i] = strconv.Quote(item) // YAML has all of Go's escapes
		}
	}
	return "[" + strings.Join(quoted, ", ") + "]"
}
