package steps

import (
	"strings"

	"github.com/gatepost-action/gatepost/internal/lazy"
	"github.com/gatepost-action/gatepost/internal/report"
	"github.com/gatepost-action/gatepost/internal/rule"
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

var failureReported = agentRule{
	Info: rule.Info{
		ID: "failure_reported", Gate: Name, Default: report.Warning,
		Summary: "The agent names a way to report failure.",
		Doc: "A status such as `BLOCKED`, `ESCALATE`, `NEEDS_CONTEXT` or `FAIL` counts, and so does an instruction such as \"report the" +
			` error".`,
		Why:     "An agent that can only report success will report it.",
		Example: example(`<step name="report">Return DONE.</step>`, `<step name="report">Return DONE, or BLOCKED with the reason.</step>`),
	},
	Check: convention(findNoFailureReport, clauses,
		"say what it returns when it cannot finish, such as `BLOCKED`, `NEEDS_CONTEXT` or `ESCALATE` with the reason"),
}

func findNoFailureReport(a *agent) []fault {
	// Code counts here: the formats of replies stand in fences.
	if failureStatus().MatchString(a.said) || failureWords().MatchString(a.said) {
		return nil
	}
	return []fault{{at: a.flows[len(a.flows)-1].last().start, text: "the agent names no way to report failure"}}
}

var paralysisGuardPresent = agentRule{
	Info: rule.Info{
		ID: "paralysis_guard_present", Gate: Name, Default: report.Warning,
		Summary: "An agent that reads and writes has an analysis paralysis guard.",
		Doc: "It applies to an agent that has Read, Grep or Glob, and Write or Edit. Without a `tools` key, an agent has every tool " +
			"that `disallowedTools` leaves.",
		Why:     "Without a limit, an agent can read until its context is full and never write.",
		Example: example(loadStep, loadStep+"<analysis_paralysis_guard>After 5 reads in a row, write or stop.</analysis_paralysis_guard>"),
	},
	Check: convention(findNoGuard, clauses,
		"add an `<analysis_paralysis_guard>`: after 5 reads in a row with no Edit, Write or Bash, it must write or report what is missing"),
}

func findNoGuard(a *agent) []fault {
	if !a.readsAndWrites() || guardWords().MatchString(a.prose) {
		return nil
	}
	// The line of tools, or else the first.
	at := strings.Index(a.doc.Text, "\ntools:") + 1
	return []fault{{at: at, text: "the agent can read and write, but has no analysis paralysis guard"}}
}

var continuationHandled = agentRule{
	Info: rule.Info{
		ID: "continuation_handled", Gate: Name, Default: report.Warning,
		Summary: "An agent that is given completed tasks says how to resume.",
		Doc:     "An agent that mentions `<completed_tasks>` needs a `<continuation_handling>` block, or words on where to resume.",
		Why:     "A continued agent otherwise does the finished tasks again.",
		Example: example(loadStep+"You may be given `<completed_tasks>`.", loadStep+"Given `<completed_tasks>`, do not redo them."),
	},
	Check: convention(findNoContinuation, clauses,
		"add a `<continuation_handling>`: verify the earlier commits, do not redo completed tasks, and start from the resume point"),
}

func findNoContinuation(a *agent) []fault {
	mention := completedTasks().FindStringIndex(a.said)
	if mention == nil || continuationWords().MatchString(a.prose) {
		return nil
	}
	return []fault{{at: mention[0], text: "`<completed_tasks>` is mentioned, but nothing says how to continue from them"}}
}
