package completion

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/gatepost-action/gatepost/internal/format/bmad"
	"github.com/gatepost-action/gatepost/internal/report"
	"github.com/gatepost-action/gatepost/internal/rule"
)

var storyReconciledInfo = rule.Info{
	ID: "story_reconciled", Gate: Name, Default: report.Error, FollowsHouse: true,
	Summary: "A finished story has ticked tasks and a Dev Agent Record.",
	Doc: "It applies when a story becomes done or review, and demands only what the story's template has. Some open tasks, or a " +
		"missing story file, only warn. A story may lack a record if most of the repository's stories do.",
	Why: "The story is the record that people and later agents read. `gatepost story reconcile` fills it in from the artifacts.",
	Example: rule.Example{
		Run: "check", Bad: rule.Files{storyFileName: "# Story 1.1: Tax\n\nStatus: done\n\n## Tasks\n\n- [ ] Add tax to the total"},
		Good: rule.Files{storyFileName: doneStory},
	},
}

var errRecordNotDemanded error = rule.NotDemandedError{
	What: "Dev Agent Records, which most stories here lack", Policy: []string{"rules: {story_reconciled: error}"},
}

var StoryReconciled = storyRule{
	Info: storyReconciledInfo,
	Check: func(s *storyCase) ([]report.Finding, error) {
		if s.finishedAt == nil {
			return nil, rule.ErrNotApplicable
		}
		if s.Story == nil {
			f := *s.finishedAt
			f.Message, f.Hint = "story "+s.Key+" has no file", "add it, or run "+report.Code("gatepost story prepare "+s.Key)
			if !s.judgeAll { // some teams keep their stories elsewhere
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
		open := slices.DeleteFunc(slices.Clone(tasks), func(t bmad.Task) bool { return !t.IsOpen() })
		switch {
		case s.Story.Template.HasBoxes() && !s.Story.HasTick():
			findings = append(findings, s.inStory(s.Story.TasksLine, "story "+s.Key+" is finished, but no task is ticked",
				hint("tick the tasks that are done")))
		case len(open) > 0:
			f := s.inStory(open[0].Line, fmt.Sprintf("story %s is finished, with %d of %d tasks not ticked", s.Key, len(open), len(tasks)),
				"finish them, or move them to another story")
			f.Severity = report.Warning
			findings = append(findings, f)
		}
		if s.Story.Record.Filled || s.Story.Template != bmad.Classic {
			return findings, nil
		}
		if s.Story.Record.Section < 0 && !s.hadRecord && !s.judgeAll && !s.levels.Sets(storyReconciledInfo) {
			if demanded, err := s.houseDemandsRecord(); err != nil || !demanded {
				return findings, cmp.Or(err, errRecordNotDemanded)
			}
		}
		return append(findings, s.inStory(s.Story.Record.Line, "story "+s.Key+" is finished, but its Dev Agent Record is missing or empty",
			hint("say there what was done, and list the files"))), nil
	},
}
