package agentrun

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/gatepost-action/gatepost/internal/gate/steps"
	"github.com/gatepost-action/gatepost/internal/report"
	"github.com/gatepost-action/gatepost/internal/rule"
)

const (
	// WarnReads is the number of reads in a row from which the audit warns and the hook nudges.
	WarnReads = 5
	// DefaultMaxReads is the number from which the audit fails, unless it is given another.
	DefaultMaxReads = 20
)

var analysisParalysis = rule.Rule[*audit]{
	Info: rule.Info{
		ID: "analysis_paralysis", Gate: steps.Name, Default: report.Error,
		Summary: "No agent keeps reading without an edit, a write or a command.",
		Doc: fmt.Sprintf("`agent audit` counts the replies in which the model calls Read, Grep or Glob and does not act. "+
			"It warns from %d in a row, and fails from `--max-reads`, which is %d by default. Parallel calls in one reply count once. "+
			"An edit, a write, a shell command or a person's prompt starts the count again. Each child agent has its own count.",
			WarnReads, DefaultMaxReads),
		Why:     "An agent that only reads is filling its context, not making progress.",
		Example: auditExample(`{"type":"assistant","message":{"content":[{"type":"tool_use","id":"#","name":"Read"}]}}`, 5, "--max-reads 5"),
	},
	Check: capped("analysis_paralysis", (*audit).paralysis),
}

// A reply is one answer of the model. It spans several records, so it is known to be a read only once it is over.
type reply struct {
	id    digest
	acted bool
	// line and target are those of its first read. The line is 0 if it has none.
	line   int
	target string
}

// A streak is one agent's replies that only read, with no action or prompt between them.
type streak struct {
	reads       int
	first, last int // lines
	limitLine   int // of the read that reached the highest limit so far, or 0
	targets     []string
}

// turnTo makes the reply with this id the agent's current one.
func (a *audit) turnTo(who *agent, id digest) {
	if who.reply.id != id {
		a.countReply(who)
		who.reply = reply{id: id}
	}
}

func (r *reply) addRead(target string, line int) {
	if r.line == 0 {
		r.line, r.target = line, shorten(target)
	}
}

// countReply adds the agent's current reply to its streak, if it only read.
func (a *audit) countReply(who *agent) {
	r, s := who.reply, &who.streak
	who.reply.line = 0 // it must not be counted twice
	if r.line == 0 || r.acted {
		return
	}
	s.reads, s.first, s.last = s.reads+1, cmp.Or(s.first, r.line), r.line
	if s.reads <= maxListed {
		s.targets = append(s.targets, report.Code(r.target))
	}
	if s.reads == min(WarnReads, a.maxReads) || s.reads == a.maxReads {
		s.limitLine = r.line
	}
}

// endStreak starts the agent's count again, and records a finding if it had reached a limit.
func (a *audit) endStreak(who *agent) {
	a.countReply(who)
	s := who.streak
	who.streak = streak{}
	if s.limitLine == 0 {
		return
	}
	a.streakCount++
	severity, kept := report.Warning, &a.warnedStreaks
	if s.reads >= a.maxReads {
		severity, kept = report.Error, &a.failedStreaks
	}
	if len(*kept) < maxFindings {
		*kept = append(*kept, report.Finding{
			Severity: severity, Line: s.limitLine,
			Message: fmt.Sprintf("%s made %s in a row, on lines %d to %d, with no edit, write or command: %s",
				who.name, report.Plural(s.reads, "read"), s.first, s.last, joinCapped(s.targets, s.reads, ", ")),
			Hint: "give the agent an analysis paralysis guard: after five reads it must act, or report what it is missing",
		})
	}
}

func (a *audit) paralysis() (findings []report.Finding, total int) {
	for _, who := range a.agents {
		a.endStreak(who)
	}
	findings = slices.Concat(a.failedStreaks, a.warnedStreaks) // in this order, so that no warning crowds out a failure
	return findings[:min(len(findings), maxFindings)], a.streakCount
}
