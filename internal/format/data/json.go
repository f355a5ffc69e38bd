package data

import (
	"encoding/json"
	"errors"
	"strconv"
	"strings"

	"github.com/gatepost-action/gatepost/internal/format/text"
)

// ParseJSON reads a document whose root is an object.
func ParseJSON(content string) (*Node, *Error) {
	lines := text.IndexLines(content)
	// Unmarshal finds every fault, with its offset, and bounds the nesting.
	err := json.Unmarshal([]byte(content), new(json.RawMessage))
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		return nil, &Error{Line: lines.LineAt(int(syntax.Offset) - 1), Message: syntax.Error()}
	}
	if !strings.HasPrefix(strings.TrimSpace(content), "{") {
		return nil, &Error{Line: 1, Message: "the file is not a JSON object"}
	}
	decoder, root := json.NewDecoder(strings.NewReader(content)), &Node{}
	decoder.UseNumber()
	root.setJSON(decoder, lines)
	return root, nil
}

// setJSON reads the next value into n. The text is known to be valid, so the decoder cannot fail.
func (n *Node) setJSON(d *json.Decoder, lines text.LineStarts) {
	token, _ := d.Token()
	if n.Key == "" { // until its token is read, the decoder stands at the comma before an item
		n.Line = lines.LineAt(int(d.InputOffset()) - 1)
	}
	switch value := token.(type) {
	case json.Delim:
		if value == '[' {
			n.Kind = List
		}
		for d.More() {
			var key string
			if n.Kind == Table {
				token, _ = d.Token()
				key, _ = token.(string)
			}
			n.add(key, lines.LineAt(int(d.InputOffset())-1)).setJSON(d, lines)
		}
		_, _ = d.Token() // the closing bracket
	case string:
		n.Kind, n.Text = String, value
	case json.Number:
		n.Kind, n.Text = Number, value.String()
	case bool:
		n.Kind, n.Text = Bool, strconv.FormatBool(value)
	default:
		n.Kind = Null
	}
}
