package completion

import (
	"fmt"
	"slices"

	"github.com/gatepost-action/gatepost/internal/format/bmad"
	"github.com/gatepost-action/gatepost/internal/report"
)

var storyReconciled = rule{
	Rule:    report.Rule{ID: "story_reconciled", Doc: "A finished story has ticked tasks and a Dev Agent Record.", Severity: report.Error},
	applies: func(s *storyCase) bool { return s.finishes != nil },
	check: func(s *storyCase) ([]report.Finding, error) {
		if s.Story == nil {
			f := *s.finishes
			f.Message, f.Hint = "story "+s.Key+" has no file", "add it, or run "+report.Code("gatepost story prepare "+s.Key)
			if !s.whole { // some teams keep their stories elsewhere
				f.Severity = report.Warning
			}
			return []report.Finding{f}, nil
		}
		hint := func(byHand string) string {
			if s.Artifacts == nil {
				return byHand
			}
			return "run " + report.Code("gatepost story reconcile "+s.Key+" --write") + ", or " + byHand
		}

		var findings []report.Finding
		tasks := s.Story.Tasks
		open := slices.DeleteFunc(slices.Clone(tasks), func(t bmad.Task) bool { return t.Done })
		switch {
		case len(open) == len(tasks):
			findings = append(findings, s.inStory(s.Story.TasksLine, "story "+s.Key+" is finished, but no task is ticked", hint("tick the tasks that are done")))
		case len(open) > 0:
			f := s.inStory(open[0].Line, fmt.Sprintf("story %s is finished, with %d of %d tasks not ticked", s.Key, len(open), len(tasks)), "finish them, or move them to another story")
			f.Severity = report.Warning
			findings = append(findings, f)
		}
		if !s.Story.Record.Filled {
			findings = append(findings, s.inStory(s.Story.Record.Line, "story "+s.Key+" is finished, but its Dev Agent Record is missing or empty", hint("say there what was done, and list the files")))
		}
		return findings, nil
	},
}
