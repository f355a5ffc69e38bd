package completion

import (
	"cmp"
	"fmt"

	"github.com/gatepost-action/gatepost/internal/report"
)

// summary sets what was claimed beside what changed.
func (s *storyCase) summary() report.Story {
	summary := report.Story{Key: s.Key}
	rows := map[string]int{}
	for _, c := range s.claims {
		fate, err := s.fate(c)
		if !c.judged || err != nil { // the rules report the error
			continue
		}
		by := "File List"
		if c.artifact != nil {
			by = cmp.Or(string(c.artifact.Role), c.artifact.Agent)
		}
		if _, ok := rows[c.Path]; !ok {
			rows[c.Path] = len(summary.Files)
			summary.Files = append(summary.Files, report.StoryFile{Path: c.Path, Actual: fate})
		}
		row := &summary.Files[rows[c.Path]]
		row.Claimed = append(row.Claimed, fmt.Sprintf("%s (%s)", c.Action, by))
	}
	for _, name := range s.unclaimed {
		summary.Files = append(summary.Files, report.StoryFile{Path: name, Actual: string(s.changed[name].Status)})
	}
	return summary
}
