package agentrun

import (
	"cmp"
	"fmt"

	"github.com/gatepost-action/gatepost/internal/gate/steps"
	"github.com/gatepost-action/gatepost/internal/report"
	"github.com/gatepost-action/gatepost/internal/rule"
)

var analysisParalysis = rule.Rule[*audit]{
	Info: rule.Info{
		ID: "analysis_paralysis", Gate: steps.Name, Default: report.Error,
		Summary: "No agent makes five reads in a row without an edit, a write or a command.",
		Doc:     "`agent audit` counts Read, Grep and Glob calls, for each child agent apart. Reading through Bash counts as a command.",
		Why:     "An agent that only reads is filling its context, not making progress.",
		Example: auditExample(`{"type":"assistant","message":{"content":[{"type":"tool_use","id":"#","name":"Read"}]}}`, MaxReads),
	},
	Check: capped("analysis_paralysis", (*audit).paralysis),
}

// A streak is one agent's reads with no action between them.
type streak struct {
	agent                string
	reads                int
	first, stuckAt, last int // lines
	targets              []string
}

func (a *audit) addRead(who *agent, b *block, line int) {
	if who.streak == nil {
		who.streak = &streak{agent: who.name, first: line}
	}
	s := who.streak
	s.reads, s.last = s.reads+1, line
	if s.reads <= maxListed {
		s.targets = append(s.targets, report.Code(shorten(cmp.Or(b.target(), b.Name))))
	}
	if s.reads == MaxReads {
		s.stuckAt = line
		if a.streakCount++; a.streakCount <= maxFindings {
			a.streaks = append(a.streaks, s)
		}
	}
}

func (a *audit) paralysis() (findings []report.Finding, total int) {
	for _, s := range a.streaks {
		findings = append(findings, report.Finding{
			Line: s.stuckAt,
			Message: fmt.Sprintf("%s made %d reads in a row, on lines %d to %d, with no edit, write or command: %s",
				s.agent, s.reads, s.first, s.last, joinCapped(s.targets, s.reads, ", ")),
			Hint: "give the agent an analysis paralysis guard: after five reads it must act, or report what it is missing",
		})
	}
	return findings, a.streakCount
}

// MaxReads is the number of reads in a row at which an agent counts as stuck.
const MaxReads = 5

// A ToolKind is what a tool call does to the count of reads.
type ToolKind int

// Reading adds to the count, Acting resets it, and OtherTool does neither.
const (
	OtherTool ToolKind = iota
	ReadTool
	ActionTool
)

// KindOfTool returns the kind of one of Claude Code's tools.
func KindOfTool(tool string) ToolKind {
	switch tool {
	case "Read", "Grep", "Glob":
		return ReadTool
	case "Edit", "MultiEdit", "NotebookEdit", "Write", "Bash":
		return ActionTool
	default:
		return OtherTool
	}
}
