// Package agent is the `gatepost agent` commands that follow a session: the live hooks, the audit and resuming.
package agent

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"

	"github.com/gatepost-action/gatepost/internal/gate/agentrun"
)

type payload struct {
	Session string `json:"session_id"`
	Agent   string `json:"agent_id"`
	Event   string `json:"hook_event_name"`
	Prompt  string `json:"prompt"`
	call
	Batch []call `json:"tool_calls"` // the calls of one reply
}

type call struct {
	Tool string `json:"tool_name"`
	ID   string `json:"tool_use_id"`
}

// A Nudge tells an agent that it is stuck.
type Nudge struct {
	event string
	reads int
}

// Message returns the words for the agent.
func (n *Nudge) Message() string {
	return fmt.Sprintf("You have made %d reads in a row without an edit or a command. Stop, and say in one sentence why. "+
		"Then either write the code, or report that you are blocked and what you lack.", n.reads)
}

// Write writes the reply that adds the message to the agent's context. It holds no
// permission decision: "allow" would skip the user's prompt.
func (n *Nudge) Write(w io.Writer) error {
	type specific struct {
		Event   string `json:"hookEventName"`
		Context string `json:"additionalContext"`
	}
	return json.NewEncoder(w).Encode(struct {
		Output specific `json:"hookSpecificOutput"`
	}{specific{n.event, n.Message()}})
}

// Handle counts one payload, which holds a call or a batch of them. It returns a nudge for the fifth read in a row, or a later one.
func (s Store) Handle(in io.Reader) (*Nudge, error) {
	var p payload
	if err := json.NewDecoder(in).Decode(&p); err != nil {
		return nil, fmt.Errorf("stdin is not a hook's JSON payload: %w", err)
	}
	if p.Session == "" {
		return nil, errors.New(`the payload has no "session_id"`)
	}
	switch p.Event {
	case "SessionEnd":
		return nil, os.RemoveAll(s.path(p.Session))
	case "SubagentStop", "Stop", "UserPromptSubmit":
		if p.Prompt != "" && agentrun.IsMachineText(p.Prompt) {
			return nil, nil
		}
		return nil, os.RemoveAll(s.path(p.Session, p.Agent))
	}
	calls := slices.DeleteFunc(append(p.Batch, p.call), func(c call) bool { return agentrun.KindOfTool(c.Tool) == agentrun.OtherTool })
	if len(calls) == 0 {
		return nil, nil
	}
	var nudge *Nudge
	err := s.update(p.Session, p.Agent, func(c *counter) {
		if c.add(calls) && c.Reads >= agentrun.WarnReads {
			nudge = &Nudge{cmp.Or(p.Event, "PostToolUse"), c.Reads}
		}
	})
	return nudge, err
}

// A counter is one agent's state.
type counter struct {
	Reads int      `json:"reads"`
	Seen  []string `json:"seen"`            // the latest calls
	Holds int      `json:"holds,omitempty"` // how often in a row the session was kept from stopping
}

// add counts calls that were made together, and reports whether they were a read. They are none if one of them acts.
func (c *counter) add(calls []call) (isRead bool) {
	var kinds []agentrun.ToolKind
	for _, call := range calls {
		if c.isNew(call.ID) {
			kinds = append(kinds, agentrun.KindOfTool(call.Tool))
		}
	}
	switch {
	case slices.Contains(kinds, agentrun.ActionTool):
		c.Reads = 0
	case slices.Contains(kinds, agentrun.ReadTool):
		c.Reads++
		return true
	}
	return false
}

// isNew records a call and reports whether it was unseen. The hook may be run for several events of one call.
func (c *counter) isNew(id string) bool {
	const remembered = 64
	if id != "" && slices.Contains(c.Seen, id) {
		return false
	}
	c.Seen = append(c.Seen[max(len(c.Seen)-remembered, 0):], id)
	return true
}
