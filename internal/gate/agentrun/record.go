package agentrun

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strings"
)

// A record is one JSON object of a transcript.
type record struct {
	Type      string          `json:"type"`
	UUID      string          `json:"uuid"`
	Time      json.RawMessage `json:"timestamp"` // only ever compared
	Session   string          `json:"sessionId"`
	Agent     string          `json:"agentId"`
	Sidechain bool            `json:"isSidechain"`
	authorship
	Message struct {
		ID      string  `json:"id"` // shared by the records of one reply
		Content content `json:"content"`
	} `json:"message"`

	// These may hold a queued prompt, or else whatever another type of record keeps under the same names.
	Operation  string          `json:"operation"`
	Content    json.RawMessage `json:"content"`
	Attachment json.RawMessage `json:"attachment"`
}

// authorship is what a record says of who wrote it.
type authorship struct {
	Meta           bool   `json:"isMeta"`
	CompactSummary bool   `json:"isCompactSummary"`
	CommandMode    string `json:"commandMode"`
	Origin         struct {
		Kind string `json:"kind"`
	} `json:"origin"`
}

// unwrapQueued turns the record of a queued prompt into a user's message. What is sent while the agent works may never get
// a message of its own: it appears as an operation on the queue and, in newer versions, as an attachment.
func (r *record) unwrapQueued() {
	var queued struct {
		Type   string  `json:"type"`
		Prompt content `json:"prompt"`
		authorship
	}
	enqueued := r.Type == "queue-operation" && r.Operation == "enqueue" && json.Unmarshal(r.Content, &queued.Prompt) == nil
	attached := r.Type == "attachment" && json.Unmarshal(r.Attachment, &queued) == nil && queued.Type == "queued_command"
	if enqueued || attached {
		r.Type, r.authorship, r.Message.Content = "user", queued.authorship, queued.Prompt
	}
}

func (r *record) isMessage() bool { return r.Type == "user" || r.Type == "assistant" }

// content is a list of blocks. A plain string stands for one block of text.
type content []block

func (c *content) UnmarshalJSON(data []byte) error {
	if data[0] != '"' {
		return json.Unmarshal(data, (*[]block)(c))
	}
	*c = content{{Type: "text"}}
	return json.Unmarshal(data, &(*c)[0].Text)
}

// A block is some text, a tool call or a tool's result.
type block struct {
	Type string `json:"type"`
	Text string `json:"text"`

	ID    string          `json:"id"`
	Name  string          `json:"name"`
	Input json.RawMessage `json:"input"` // its shape is the tool's own

	CallID string          `json:"tool_use_id"`
	Failed bool            `json:"is_error"`
	Output json.RawMessage `json:"content"`
}

// target returns the command that a call runs, or what it reads.
func (b *block) target() string {
	var in struct {
		Command string `json:"command"`
		File    string `json:"file_path"`
		Pattern string `json:"pattern"`
	}
	_ = json.Unmarshal(b.Input, &in) // a model can send any input; then there is no target
	return strings.TrimSpace(cmp.Or(in.Command, in.File, in.Pattern))
}

// An outcome is what became of a call.
type outcome uint8

const (
	noResult outcome = iota
	succeeded
	failed
	notRun
)

// notRunOpenings begin the error of a call that a person declined, or that was dropped because a parallel call failed.
var notRunOpenings = []string{
	"The user doesn't want to ", "<tool_use_error>Sibling tool call errored", "<tool_use_error>Cancelled: parallel tool call",
}

// outcome returns what a result says of its call, and the words for a failure.
func (b *block) outcome() (o outcome, errorText string) {
	if !b.Failed {
		return succeeded, ""
	}
	if errorText = b.firstLine(); hasOpening(errorText, notRunOpenings) {
		return notRun, ""
	}
	return failed, errorText
}

// firstLine returns the first line of a result. Claude Code opens a failure
// with its exit code, which says little, so the line after that is added.
func (b *block) firstLine() string {
	var output content
	_ = json.Unmarshal(b.Output, &output) // output of another shape has no text to quote
	exit := ""
	for _, part := range output {
		for line := range strings.Lines(part.Text) {
			switch line = strings.TrimSpace(line); {
			case exit == "" && strings.HasPrefix(line, "Exit code "):
				exit = line + ": "
			case line != "":
				return exit + line
			}
		}
	}
	return strings.TrimSuffix(exit, ": ")
}

// readMessages visits each message with its line, and stops at a malformed
// record. The line of a last record that merely ends too soon is returned as cutOff instead.
func readMessages(name string, in io.Reader, visit func(*record, int)) (cutOff int, err error) {
	malformed := func(line int, cause error) error {
		return fmt.Errorf("%s:%d: not a transcript record (%w); repair or delete the line", name, line, cause)
	}
	records, found := newRecordReader(in), false
	for more := true; more; {
		data, err := records.next()
		n := records.line
		if more = !errors.Is(err, io.EOF); more && err != nil {
			return 0, fmt.Errorf("%s:%d: %w", name, n, err)
		}
		if data = bytes.TrimSpace(data); len(data) == 0 {
			continue
		}
		if cutOff != 0 {
			return 0, malformed(cutOff, io.ErrUnexpectedEOF)
		}
		var r record
		if err = json.Unmarshal(data, &r); err == nil {
			r.unwrapQueued()
		}
		switch {
		case r.Type != "" && !r.isMessage():
			// Other types of record have shapes of their own.
		case err != nil && endsTooSoon(data):
			cutOff = n
		case err != nil:
			return 0, malformed(n, err)
		case r.isMessage() && r.Message.Content != nil:
			found = true
			visit(&r, n)
		}
	}
	if !found {
		return 0, fmt.Errorf("%s holds no transcript records; name a .jsonl file from ~/.claude/projects", name)
	}
	return cutOff, nil
}

func endsTooSoon(data []byte) bool {
	err := json.NewDecoder(bytes.NewReader(data)).Decode(new(json.RawMessage))
	return data[0] == '{' && errors.Is(err, io.ErrUnexpectedEOF)
}
