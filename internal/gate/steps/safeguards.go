package steps

import (
	"slices"
	"strings"
	"unicode"

	"go.yaml.in/yaml/v3"

	"github.com/gatepost-action/gatepost/internal/lazy"
	"github.com/gatepost-action/gatepost/internal/report"
	"github.com/gatepost-action/gatepost/internal/rule"
)

// count matches a number, in digits or as a word.
const count = `(?:\d+|one|two|three|four|five|six|seven|eight|nine|ten)`

var (
	failureStatus = lazy.Regexp(`(?:\b|_)` +
		`(?:BLOCKED|ESCALATED?|NEEDS_CONTEXT|FAIL(?:ED|URE)?|ERROR|ABORT(?:ED)?|INCONCLUSIVE|UNKNOWN|UNSCORED)(?:\b|_)`)
	failureWords = lazy.Regexp(`(?i)\bescalate\b|\bstatus\W{1,6}(?:\w+\W{1,5}){0,3}(?:fail|error|blocked)` +
		`|\b(?:report|return|exit|stop|abort|fail)\W+(?:(?:it|as|an?|the|with|closed|that|you|are|clear)\W+){0,4}` +
		`(?:error|failure|failed|blocked|blocker)\b`)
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
	Check: convention(findNoFailureReport, joinClauses,
		"say what it returns when it cannot finish, such as `BLOCKED`, `NEEDS_CONTEXT` or `ESCALATE` with the reason"),
}

func findNoFailureReport(a *agent) []violation {
	// Code is searched too, because reply formats are usually in fences.
	if failureStatus().MatchString(a.visible) || failureWords().MatchString(a.visible) {
		return nil
	}
	return []violation{{at: a.flows[len(a.flows)-1].last().start, text: "the agent names no way to report failure"}}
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
	Check: convention(findNoGuard, joinClauses,
		"add an `<analysis_paralysis_guard>`: after 5 reads in a row with no Edit, Write or Bash, it must write or report what is missing"),
}

func findNoGuard(a *agent) []violation {
	if !a.readsAndWrites() || guardWords().MatchString(a.prose) {
		return nil
	}
	// Point at the tools key, or at line 1 if there is none.
	at := strings.Index(a.doc.Text, "\ntools:") + 1
	return []violation{{at: at, text: "the agent can read and write, but has no analysis paralysis guard"}}
}

var continuationHandled = agentRule{
	Info: rule.Info{
		ID: "continuation_handled", Gate: Name, Default: report.Warning,
		Summary: "An agent that is given completed tasks says how to resume.",
		Doc:     "An agent that mentions `<completed_tasks>` needs a `<continuation_handling>` block, or words on where to resume.",
		Why:     "A continued agent otherwise does the finished tasks again.",
		Example: example(loadStep+"You may be given `<completed_tasks>`.", loadStep+"Given `<completed_tasks>`, do not redo them."),
	},
	Check: convention(findNoContinuation, joinClauses,
		"add a `<continuation_handling>`: verify the earlier commits, do not redo completed tasks, and start from the resume point"),
}

func findNoContinuation(a *agent) []violation {
	mention := completedTasks().FindStringIndex(a.visible)
	if mention == nil || continuationWords().MatchString(a.prose) {
		return nil
	}
	return []violation{{at: mention[0], text: "`<completed_tasks>` is mentioned, but nothing says how to continue from them"}}
}

// readsAndWrites reports whether the front matter allows both a tool that reads and one that writes.
func (a *agent) readsAndWrites() bool {
	allowed, limited := toolList(a.doc.FrontMatter, "tools")
	denied, _ := toolList(a.doc.FrontMatter, "disallowedTools")
	has := func(tool string) bool {
		return (!limited || slices.Contains(allowed, tool) || slices.Contains(allowed, "*")) && !slices.Contains(denied, tool)
	}
	writers := []string{"write", "edit"}
	if limited {
		writers = append(writers, "multiedit", "notebookedit")
	}
	return slices.ContainsFunc([]string{"read", "grep", "glob"}, has) && slices.ContainsFunc(writers, has)
}

// toolList returns the tools under a key, in lower case. It decodes only that entry, because a description with a colon
// often makes the whole front matter invalid YAML.
func toolList(frontMatter, key string) (tools []string, given bool) {
	var entry strings.Builder
	for line := range strings.Lines(frontMatter) {
		if entry.Len() > 0 && !strings.ContainsAny(line[:1], spaces+"-#]") {
			break
		}
		if entry.Len() > 0 || strings.HasPrefix(line, key+":") {
			entry.WriteString(line)
		}
	}
	var fields map[string]yaml.Node
	if yaml.Unmarshal([]byte(entry.String()), &fields) != nil {
		return nil, false
	}
	node := fields[key]
	if node.Kind != yaml.SequenceNode && node.Value == "" {
		return nil, false
	}
	for _, item := range append(node.Content, &node) {
		for _, tool := range strings.FieldsFunc(item.Value, func(r rune) bool { return r == ',' || unicode.IsSpace(r) }) {
			name, _, _ := strings.Cut(tool, "(")
			tools = append(tools, strings.ToLower(name))
		}
	}
	return tools, true
}
