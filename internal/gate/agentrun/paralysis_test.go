package agentrun

import (
	"fmt"
	"strings"
	"testing"

	"github.com/gatepost-action/gatepost/internal/report"
)

// together returns one reply that calls the tools, with a record and a result for each call.
func together(id string, tools ...string) (records string) {
	for i, tool := range tools {
		call := fmt.Sprint(id, ".", i)
		records += strings.Replace(use(call, tool, ""), `"message":{`, fmt.Sprintf(`"message":{"id":%q,`, id), 1) + result(call, "", false)
	}
	return records
}

// says returns a user's record. Fields is empty, or ends with a comma.
func says(fields, content string) string {
	return fmt.Sprintf(`{"type":"user",%s"message":{"content":%s}}`+"\n", fields, content)
}

// streaks audits a transcript, and returns the severity and line of each finding.
func streaks(t *testing.T, transcript string, maxReads int) string {
	t.Helper()
	result := Audit("t", strings.NewReader(transcript), maxReads, nil).Results[0]
	if result.Status == report.Errored {
		t.Fatal(result.Reason)
	}
	var found []string
	for _, f := range result.Findings {
		found = append(found, fmt.Sprintf("%s:%d", f.Severity, f.Line))
	}
	return strings.Join(found, " ")
}

func TestCountingReads(t *testing.T) {
	parallel := func(id string) string { return together(id, "Read", "Grep", "Glob") }
	inChild := func(id string) string { return `{"agentId":"kid",` + read("k" + id)[1:] }
	prompt, queued := says(`"uuid":"p",`, `"Why?"`), `{"type":"queue-operation","operation":"enqueue","timestamp":"noon","content":"Why?"}`
	for _, tt := range []struct {
		name, text string
		maxReads   int
		want       string
	}{
		{"four", each(1, 4, read), 20, ""},
		{"five", each(1, 5, read), 20, "warning:5"},
		{"just under the limit", each(1, 19, read), 20, "warning:5"},
		{"at the limit", each(1, 20, read), 20, "error:20"},
		{"past the limit", each(1, 30, read), 20, "error:20"},
		{"a limit under five", each(1, 6, read), 2, "error:2"},
		{"each streak", each(1, 5, read) + build("b") + each(6, 12, read), 7, "warning:5 error:13"},
		{"parallel calls", each(1, 4, parallel), 5, ""},
		{"five replies of parallel calls", each(1, 5, parallel), 5, "error:25"},
		{"a reply that reads, then acts", each(1, 4, read) + together("m", "Read", "Edit"), 5, ""},
		{"a reply that acts, then reads", together("m", "Edit", "Read") + each(1, 4, read), 5, ""},
		{"a reply that reads and plans", each(1, 4, read) + together("m", "Read", "TodoWrite"), 5, "error:5"},
		{"an action after the fifth reply", each(1, 4, read) + together("m", "Read") + together("n", "Edit"), 5, "error:5"},
		{"a prompt after the fifth reply", each(1, 5, read) + prompt, 5, "error:5"},
		{"a repeated prompt", strings.Repeat(prompt+each(1, 4, read), 2) + read("5"), 5, "error:11"},
		{"a repeated queued prompt", strings.Repeat(queued+each(1, 4, read), 2) + read("5"), 5, "error:9"},
		{"a prompt for the child", each(1, 4, inChild) + says(`"agentId":"kid",`, `"Next."`) + inChild("5"), 5, ""},
		{"a prompt for its parent", each(1, 4, inChild) + prompt + inChild("5"), 5, "error:6"},
		{"a server's reads", each(1, 5, func(id string) string { return use(id, "mcp__editor__Read", "") }), 5, "error:5"},
	} {
		t.Run(tt.name, func(t *testing.T) {
			if got := streaks(t, tt.text, tt.maxReads); got != tt.want {
				t.Errorf("got %q, want %q", got, tt.want)
			}
		})
	}
}

func TestWhatStartsTheCountAgain(t *testing.T) {
	const (
		toolResult = `{"type":"tool_result","tool_use_id":"4","content":"Why?"}`
		selection  = `{"type":"text","text":"<ide_selection>a.go</ide_selection>"}`
		question   = `{"type":"text","text":"Why?"}`
	)
	queue := func(operation, content string) string {
		return fmt.Sprintf(`{"type":"queue-operation","operation":%q,"content":%q}`, operation, content)
	}
	attach := func(fields string) string { return `{"attachment":{` + fields + `},"type":"attachment"}` }
	for _, tt := range []struct {
		name, record string
		resets       bool
	}{
		{"a write", use("x", "Write", ""), true},
		{"a command", use("x", "PowerShell", "dir"), true},
		{"a server's edit", use("x", "mcp__editor__Edit", ""), true},
		{"a server's other tool", use("x", "mcp__shell__list", ""), false},
		{"a command's output", use("x", "BashOutput", ""), false},

		{"a prompt", says("", `"Why?"`), true},
		{"a picture", says("", `[{"type":"image"}]`), true},
		{"a slash command", says("", `"<command-name>/review</command-name>"`), true},
		{"a prompt that names a tag", says("", `"What is <task-notification>?"`), true},
		{"a prompt with a selection", says("", "["+selection+","+question+"]"), true},
		{"a prompt with a result", says("", "["+toolResult+","+question+"]"), true},
		{"a person's origin", says(`"origin":{"kind":"human"},`, `"<system-reminder> is odd"`), true},

		{"a selection", says("", "["+selection+"]"), false},
		{"a result", says("", "["+toolResult+"]"), false},
		{"a loaded tool", says("", "["+toolResult+`,{"type":"text","text":"Tool loaded."}]`), false},
		{"another origin", says(`"origin":{"kind":"peer"},`, `"Why?"`), false},
		{"a meta record", says(`"isMeta":true,`, `"Why?"`), false},
		{"a summary", says(`"isCompactSummary":true,`, `"Why?"`), false},
		{"a notification", says("", `"\n<task-notification>done</task-notification>"`), false},
		{"a local command's output", says("", `"<local-command-stdout>ok</local-command-stdout>"`), false},
		{"nothing", says("", `" "`), false},
		{"an unflagged summary", says("", `"This session is being continued from a previous conversation."`), false},
		{"only a reminder", says("", `"<system-reminder>Be brief.</system-reminder>"`), false},
		{"words after a reminder", says("", `"<system-reminder>Be brief.</system-reminder> Why?"`), true},
		{"an attached notification", attach(`"type":"queued_command","prompt":"Done.","commandMode":"task-notification"`), false},
		{"an interruption", says("", `"[Request interrupted by user]"`), false},
		{"the model's own words", `{"type":"assistant","message":{"content":[` + question + `]}}`, false},

		{"a queued prompt", queue("enqueue", "Why?"), true},
		{"a queued task", queue("enqueue", `{"task_id":"7"}`), false},
		{"a prompt taken back", queue("popAll", "Why?"), false},
		{"an attached prompt", attach(`"type":"queued_command","prompt":[` + question + `]`), true},
		{"an attached notification", attach(`"type":"queued_command","prompt":"<task-notification>"`), false},
		{"an attached message from a peer", attach(`"type":"queued_command","prompt":"Why?","origin":{"kind":"peer"}`), false},
		{"another attachment", attach(`"type":"reminder","prompt":"Why?"`), false},
		{"an attachment of another shape", attach(`"type":"queued_command","prompt":7`), false},
	} {
		t.Run(tt.name, func(t *testing.T) {
			if got := streaks(t, each(1, 4, read)+tt.record+read("5"), 5); (got == "") != tt.resets {
				t.Errorf("got findings %q, want a reset: %t", got, tt.resets)
			}
		})
	}
}

func TestWarningsNeverCrowdOutAFailure(t *testing.T) {
	warned := each(1, maxFindings, func(id string) string {
		return each(1, WarnReads, func(n string) string { return read(id + "." + n) }) + use("e"+id, "Edit", "")
	})
	got := streaks(t, warned+each(1, DefaultMaxReads, read), DefaultMaxReads)
	if strings.Count(got, "error") != 1 || strings.Count(got, "warning") != maxFindings-1 {
		t.Errorf("got %s", got)
	}
}
