package agentrun

import (
	"slices"
	"strings"
)

// machineOpenings begin the texts that Claude Code sends in the user's name, not always with a flag that says so.
var machineOpenings = []string{
	"<task-notification", "<agent-notification", `{"task_id":`, "<teammate-message", "<cross-session-message", // news of other work
	"<local-command-", "<bash-stdout", "<bash-stderr", // the output of a command that a person ran
	"<system-reminder", "<ide_", "Stop hook feedback:", "Tool loaded.", "[Request interrupted by user",
	"This session is being continued from a previous conversation",
}

const reminderEnd = "</system-reminder>"

// IsMachineText reports whether Claude Code, and not a person, wrote a text that was sent in the user's name.
func IsMachineText(text string) bool {
	if end := strings.LastIndex(text, reminderEnd); end >= 0 && strings.HasPrefix(strings.TrimSpace(text), "<system-reminder") {
		text = text[end+len(reminderEnd):] // a person's words may follow
	}
	text = strings.TrimSpace(text)
	return text == "" || hasOpening(text, machineOpenings)
}

// isPrompt reports whether a record gives its agent new instructions: from a person or, for a child agent, from its parent.
func (r *record) isPrompt() bool {
	switch {
	case r.Type != "user", r.Meta, r.CompactSummary, r.CommandMode == "task-notification":
		return false
	case r.Origin.Kind != "": // only newer versions say where a record came from
		return r.Origin.Kind == "human"
	default:
		// A person's words may share a record with an editor's selection, or with the result of a call that they approved.
		return slices.ContainsFunc(r.Message.Content, func(b block) bool {
			return b.Type == "image" || b.Type == "text" && !IsMachineText(b.Text)
		})
	}
}

func hasOpening(text string, openings []string) bool {
	return slices.ContainsFunc(openings, func(opening string) bool { return strings.HasPrefix(text, opening) })
}
