package render

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"text/tabwriter"

	"github.com/gatepost-action/gatepost/internal/report"
	"github.com/gatepost-action/gatepost/internal/rule"
)

// A RuleList is what `gatepost rules` prints. Its JSON form is a public contract.
type RuleList struct {
	Version int         `json:"version"`
	Rules   []ruleEntry `json:"rules"`
}

type ruleEntry struct {
	ID       string          `json:"id"`
	Gate     report.Gate     `json:"gate"`
	Severity report.Severity `json:"severity"`
	Summary  string          `json:"summary"`
}

func NewRuleList(rules []rule.Info) RuleList {
	list := RuleList{Version: report.Version}
	for _, r := range rules {
		list.Rules = append(list.Rules, ruleEntry{r.ID, r.Gate, r.Default, r.Summary})
	}
	return list
}

// Text returns the list for a terminal, under a heading for each gate.
func (l RuleList) Text() string {
	var out strings.Builder
	table := tabwriter.NewWriter(&out, 0, 0, 2, ' ', 0)
	for _, rules := range groupBy(l.Rules, func(r ruleEntry) report.Gate { return r.Gate }) {
		fmt.Fprintln(table, rules[0].Gate)
		for _, r := range rules {
			fmt.Fprintf(table, "  %s\t%s\t%s\n", r.ID, r.Severity, r.Summary)
		}
		fmt.Fprintln(table)
	}
	_ = table.Flush() // a strings.Builder cannot fail
	return out.String() + "These are the default levels. `gatepost rules RULE` explains a rule, with an example.\n"
}

// RulePage explains a rule, in Markdown that also reads well on a terminal.
func RulePage(r rule.Info) string {
	var out strings.Builder
	show := func(title string, files rule.Files) {
		if len(files) > 0 {
			fmt.Fprintf(&out, "\n## %s\n", title)
		}
		for _, name := range slices.Sorted(maps.Keys(files)) {
			fmt.Fprintf(&out, "\n`%s`:\n\n", name)
			for line := range strings.Lines(files[name]) {
				fmt.Fprintln(&out, strings.TrimRight("    "+line, " \n"))
			}
		}
	}
	fmt.Fprintf(&out, "# %s\n\n%s\n\n%s\n\n## Why\n\n%s\n", r.ID, r.Summary, r.Doc, r.Why)
	show("Given this on the base branch", r.Example.Given)
	show("This fails in `gatepost "+r.Example.Run+"`", r.Example.Bad)
	show("This passes", r.Example.Good)
	fmt.Fprintf(&out, "\n## Level\n\nThe rule belongs to the gate `%s`, and its default level is `%s`. ", r.Gate, r.Default)
	if r.Fixed {
		return out.String() + "No policy can change that.\n"
	}
	if r.FollowsHouse {
		fmt.Fprint(&out, "Unless the policy sets a level, a change is held only to what the repository's own files usually keep to. ")
	}
	other := map[report.Severity]report.Severity{report.Error: report.Warning, report.Warning: report.Error}[r.Default]
	fmt.Fprintf(&out, "To set the level, in `.github/gatepost.yml`:\n\n    rules:\n      %s: %s   # or off\n\n", r.ID, other)
	return out.String() + fmt.Sprintf("To change every built-in rule of the gate, write `%s: %s`.\n", r.Gate, other)
}
