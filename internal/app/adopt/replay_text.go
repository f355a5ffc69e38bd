package adopt

import (
	"fmt"
	"slices"
	"strings"
	"text/tabwriter"

	"github.com/gatepost-action/gatepost/internal/render"
	"github.com/gatepost-action/gatepost/internal/report"
)

const (
	barWidth     = 20
	commitsShown = 3
	subjectBytes = 72
	// fewChanges are too few to say that a guardrail nearly always fires.
	fewChanges = 4
)

// Text returns the summary for a terminal: tables, then details of each guardrail and of each rule that fired.
func (s *Summary) Text() string {
	var out strings.Builder
	if s.Changes == 0 {
		out.WriteString("There are no commits to replay.\n")
	} else {
		s.writeGuardrails(&out)
		s.writeRules(&out)
	}
	if s.Bots > 0 {
		fmt.Fprintf(&out, "\nBots and coding agents made %d of these commits.\n", s.Bots)
	}
	for _, note := range s.Notes {
		fmt.Fprintf(&out, "\n%s\n", note)
	}
	return out.String()
}

func (s *Summary) writeGuardrails(out *strings.Builder) {
	if len(s.Guardrails) == 0 {
		out.WriteString("There are no guardrails to replay. `gatepost init` proposes some.\n")
		return
	}
	fmt.Fprintf(out, "Replayed %s on the last %s.\n", report.Plural(len(s.Guardrails), "guardrail"), report.Plural(s.Changes, "commit"))
	s.writeTallies(out, "guardrail", s.Guardrails, Tally.advice)
}

func (s *Summary) writeRules(out *strings.Builder) {
	if len(s.Rules) == 0 {
		return
	}
	notable := slices.DeleteFunc(slices.Clone(s.Rules), func(t Tally) bool { return t.Fired+t.NotEvaluated+t.Errors == 0 })
	fmt.Fprintf(out, "\nReplayed the built-in rules on the last %s. ", report.Plural(s.Changes, "commit"))
	if len(notable) == 0 {
		out.WriteString("None fired.\n")
		return
	}
	out.WriteString("Those not listed never fired.\n")
	s.writeTallies(out, "rule", notable, func(Tally, int) string { return "" })
}

func (s *Summary) writeTallies(out *strings.Builder, heading string, tallies []Tally, advice func(t Tally, changes int) string) {
	table := tabwriter.NewWriter(out, 0, 0, 2, ' ', 0)
	fmt.Fprintf(table, "\n%s\tseverity\tfired\n", heading)
	for _, t := range tallies {
		fmt.Fprintf(table, "%s\t%s\t%s\n", render.Visible(t.Rule), t.Severity, t.bar(s.Changes))
	}
	_ = table.Flush() // a strings.Builder cannot fail
	for _, t := range tallies {
		t.details(out, advice(t, s.Changes))
	}
}

func (t Tally) bar(changes int) string {
	judged := t.judged(changes)
	if judged == 0 {
		return "not evaluated"
	}
	// Rounded up, so that a single commit shows.
	filled := (t.Fired*barWidth + judged - 1) / judged
	row := fmt.Sprintf("%s%s  %d of %d", strings.Repeat("█", filled), strings.Repeat("·", barWidth-filled), t.Fired, judged)
	if t.Fired == 0 {
		return row + ", never fired"
	}
	if t.FiredOnBots > 0 {
		return fmt.Sprintf("%s, %d by bots", row, t.FiredOnBots)
	}
	return row
}

func (t Tally) judged(changes int) int { return changes - t.NotEvaluated - t.Errors }

// advice is for a guardrail that fires never, or nearly always.
func (t Tally) advice(changes int) string {
	switch judged := t.judged(changes); {
	case judged > 0 && t.Fired == 0:
		return "Never fired: either it is kept, or it matches nothing. `gatepost guardrails explain` shows what it checks."
	case judged > fewChanges && t.Fired*5 >= judged*4:
		return "Nearly always fires, so it says little about any one change. Narrow it before you rely on it."
	}
	return ""
}

// commitLines names the newest commits on which the rule fired.
func (t Tally) commitLines() (lines []string) {
	for _, c := range t.Commits[:min(commitsShown, t.Fired)] {
		lines = append(lines, fmt.Sprintf("%.7s %s", c.ID, render.Cut(c.Subject, subjectBytes)))
	}
	if more := t.Fired - commitsShown; more > 0 {
		lines = append(lines, fmt.Sprintf("and %d more; --format json lists them all", more))
	}
	return lines
}

func (t Tally) details(out *strings.Builder, advice string) {
	lines := t.commitLines()
	if t.Severity == report.Error && t.Blocked < t.Fired {
		lines = append(lines, fmt.Sprintf("On %s it only warned.", report.Plural(t.Fired-t.Blocked, "commit")))
	}
	if advice != "" {
		lines = append(lines, advice)
	}
	if t.Exempt > 0 {
		lines = append(lines, "Exempt on "+report.Plural(t.Exempt, "commit")+".")
	}
	if n := t.NotEvaluated + t.Errors; n > 0 {
		lines = append(lines, fmt.Sprintf("Could not be evaluated on %s: %s", report.Plural(n, "commit"), t.Reason))
	}
	fmt.Fprintf(out, "\n%s\n", render.Visible(t.Rule))
	for _, line := range lines {
		fmt.Fprintf(out, "  %s\n", render.Visible(line))
	}
}
