package steps

import (
	"strings"

	"github.com/gatepost-action/gatepost/internal/lazy"
	"github.com/gatepost-action/gatepost/internal/report"
)

// count is a number as instructions write it.
const count = `(?:\d+|one|two|three|four|five|six|seven|eight|nine|ten)`

var (
	failureStatus = lazy.Regexp(`(?:\b|_)(?:BLOCKED|ESCALATED?|NEEDS_CONTEXT|FAIL(?:ED|URE)?|ERROR|ABORT(?:ED)?|INCONCLUSIVE|UNKNOWN|UNSCORED)(?:\b|_)`)
	failureWords  = lazy.Regexp(`(?i)\bescalate\b|\bstatus\W{1,6}(?:\w+\W{1,5}){0,3}(?:fail|error|blocked)` +
		`|\b(?:report|return|exit|stop|abort|fail)\W+(?:(?:it|as|an?|the|with|closed|that|you|are|clear)\W+){0,4}(?:error|failure|failed|blocked|blocker)\b`)
	guardWords = lazy.Regexp(`(?im)paralysis[ _-]guard|<analysis_paralysis>|^(?:#+|\*\*).*analysis.paralysis` +
		`|\b` + count + `\+? (?:or more )?(?:consecutive read|(?:reads|read\S* calls) (?:in a row|with no|without))`)
	completedTasks    = lazy.Regexp(`(?i)<completed_tasks>`)
	continuationWords = lazy.Regexp(`(?im)<continuation(?:_handling)?>|continuation.handling|^#+ .*\b(?:continuation|resuming)\b` +
		`|\b(?:not|never|don't)\W+(?:redo|repeat|re-?run)\b.{0,30}\b(?:completed|finished|done|tasks?|them)\b|\bresume (?:point|at|from)\b`)
)

var failureReported = rule{
	Rule: report.Rule{ID: "failure_reported", Severity: report.Warning, Doc: "The agent names a way to report failure."},
	check: func(a *agent) []fault {
		// Code counts here: the formats of replies stand in fences.
		if failureStatus().MatchString(a.said) || failureWords().MatchString(a.said) {
			return nil
		}
		return []fault{{at: a.flows[len(a.flows)-1].last().start, text: "the agent names no way to report failure"}}
	},
	summary: clauses,
	hint:    "say what it returns when it cannot finish, such as `BLOCKED`, `NEEDS_CONTEXT` or `ESCALATE` with the reason",
}

var paralysisGuardPresent = rule{
	Rule: report.Rule{ID: "paralysis_guard_present", Severity: report.Warning, Doc: "An agent that reads and writes has an analysis paralysis guard."},
	check: func(a *agent) []fault {
		if !a.readsAndWrites() || guardWords().MatchString(a.prose) {
			return nil
		}
		// The line of tools, or else the first.
		at := strings.Index(a.doc.Text, "\ntools:") + 1
		return []fault{{at: at, text: "the agent can read and write, but has no analysis paralysis guard"}}
	},
	summary: clauses,
	hint:    "add an `<analysis_paralysis_guard>`: after 5 reads in a row with no Edit, Write or Bash, it must write or report what is missing",
}

var continuationHandled = rule{
	Rule: report.Rule{ID: "continuation_handled", Severity: report.Warning, Doc: "An agent that is given completed tasks says how to resume."},
	check: func(a *agent) []fault {
		mention := completedTasks().FindStringIndex(a.said)
		if mention == nil || continuationWords().MatchString(a.prose) {
			return nil
		}
		return []fault{{at: mention[0], text: "`<completed_tasks>` is mentioned, but nothing says how to continue from them"}}
	},
	summary: clauses,
	hint:    "add a `<continuation_handling>`: verify the earlier commits, do not redo completed tasks, and start from the resume point",
}
