package agentrun

import (
	"bytes"
	"cmp"
	"fmt"
	"slices"

	"github.com/gatepost-action/gatepost/internal/gate/steps"
	"github.com/gatepost-action/gatepost/internal/report"
	"github.com/gatepost-action/gatepost/internal/rule"
)

// maxFailures allows a try and three retries.
const maxFailures = 4

var debugLoopExceeded = rule.Rule[*audit]{
	Info: rule.Info{
		ID: "debug_loop_exceeded", Gate: steps.Name, Default: report.Error,
		Summary: "No agent runs a command again after it has failed four times running.",
		Doc: "`agent audit` allows a try and three retries of the same command, in any shell tool. " +
			"A call that a person declined, or that was cancelled with a parallel call, is no failure. The finding lists each attempt.",
		Why: "After that many failures an agent should ask for help, not try again.",
		Example: auditExample(`{"type":"assistant","message":{"content":[{"type":"tool_use","id":"#","name":"Bash","input":{"command":"make"}}]}}
{"type":"user","message":{"content":[{"type":"tool_result","tool_use_id":"#","is_error":true}]}}`, maxFailures+1),
	},
	Check: capped("debug_loop_exceeded", (*audit).loops),
}

// An attempt is one run of a command. Results arrive in any order, so attempts are judged at the end, in call order.
type attempt struct {
	id, command digest
	agent, line int32
	text        quoteID
}

func (a *audit) addAttempt(who int32, id digest, command string, line int) {
	if command != "" {
		d := a.digest(command)
		a.attempts[d[0]] = append(a.attempts[d[0]], attempt{id, d, who, int32(line), a.commands.add(command)})
	}
}

func compareCommands(x, y attempt) int {
	return cmp.Or(cmp.Compare(x.agent, y.agent), bytes.Compare(x.command[:], y.command[:]))
}

// A loop is the attempts at a command up to its success, if it had one.
type loop struct {
	attempts []attempt
	line     int // of the first attempt too many, or 0
}

func (a *audit) loops() (findings []report.Finding, total int) {
	var exceeded []loop
	for _, rest := range &a.attempts {
		slices.SortStableFunc(rest, compareCommands)
		for len(rest) > 0 {
			l := a.firstLoop(rest)
			if rest = rest[len(l.attempts):]; l.line != 0 {
				exceeded = append(exceeded, l)
			}
		}
	}
	slices.SortFunc(exceeded, func(x, y loop) int {
		return cmp.Or(cmp.Compare(x.line, y.line), cmp.Compare(x.attempts[0].text, y.attempts[0].text))
	})
	for _, l := range exceeded[:min(len(exceeded), maxFindings)] {
		findings = append(findings, a.loopFinding(l))
	}
	return findings, len(exceeded)
}

// firstLoop returns the loop at the start of sorted attempts. Only a success ends it.
func (a *audit) firstLoop(attempts []attempt) (l loop) {
	failures := 0
	for i, run := range attempts {
		if compareCommands(run, attempts[0]) != 0 {
			break
		}
		l.attempts = attempts[:i+1]
		if failures == maxFailures && l.line == 0 {
			l.line = int(run.line)
		}
		if o := a.calls[run.id].outcome; o == succeeded {
			break
		} else if o == failed {
			failures++
		}
	}
	return l
}

func (a *audit) loopFinding(l loop) report.Finding {
	var outcomes []string
	for _, run := range l.attempts[:min(len(l.attempts), maxListed)] {
		outcomes = append(outcomes, fmt.Sprintf("line %d %s", run.line, a.describe(a.calls[run.id])))
	}
	first := l.attempts[0]
	return report.Finding{
		Line: l.line,
		Message: fmt.Sprintf("%s ran %s again after it had failed %d times running: %s",
			a.agents[first.agent].name, a.commands.code(first.text, "a command"), maxFailures, joinCapped(outcomes, len(l.attempts), "; ")),
		Hint: "cap the agent's debug loop at three retries, after which it must escalate",
	}
}

func (a *audit) describe(c call) string {
	switch c.outcome {
	case succeeded:
		return "succeeded"
	case failed:
		return "failed with " + a.errors.code(c.errorText, "an error")
	case notRun:
		return "did not run"
	default:
		return "has no result"
	}
}
