package engine

import (
	"fmt"
	"slices"

	"github.com/gatepost-action/gatepost/internal/report"
)

// leniencyNotes returns one note on everything that the results let pass, or none.
func leniencyNotes(results []report.Result) []string {
	var kinds, lines []string
	for _, r := range results {
		if r.Leniency == nil || r.Leniency.Policy == nil {
			continue
		}
		if !slices.Contains(kinds, r.Leniency.What) {
			kinds = append(kinds, r.Leniency.What)
		}
		for _, line := range r.Leniency.Policy {
			if line = report.Code(line); !slices.Contains(lines, line) {
				lines = append(lines, line)
			}
		}
	}
	if kinds == nil {
		return nil
	}
	return []string{fmt.Sprintf("Not reported: %s. To have them block, put %s in the policy.",
		report.Join(kinds, "and"), report.Join(lines, "and"))}
}
