package data

import (
	"encoding/json"
	"errors"
	"strconv"
	"strings"
)

// ParseJSON reads a text that holds one JSON object.
func ParseJSON(text string) (*Node, *Error) {
	lines, root := indexLines(text), &Node{Line: 1}
	// Unmarshal finds every fault, with its offset, and bounds the nesting.
	err := json.Unmarshal([]byte(text), new(json.RawMessage))
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		return nil, &Error{Line: lines.lineAt(int(syntax.Offset) - 1), Message: syntax.Error()}
	}
	if !strings.HasPrefix(strings.TrimSpace(text), "{") {
		return nil, &Error{Line: 1, Message: "the file is not a JSON object"}
	}
	decoder := json.NewDecoder(strings.NewReader(text))
	decoder.UseNumber()
	if err := root.setJSON(decoder, lines); err != nil {
		return nil, &Error{Line: lines.lineAt(int(decoder.InputOffset())), Message: err.Error()}
	}
	return root, nil
}

func (n *Node) setJSON(d *json.Decoder, lines lineStarts) error {
	token, err := d.Token()
	if n.Key == "" { // until its token is read, the decoder stands at the comma before an item
		n.Line = lines.lineAt(int(d.InputOffset()) - 1)
	}
	switch value := token.(type) {
	case json.Delim:
		if value == '[' {
			n.Kind = List
		}
		return n.addJSON(d, lines)
	case string:
		n.Kind, n.Text = String, value
	case json.Number:
		n.Kind, n.Text = Number, value.String()
	case bool:
		n.Kind, n.Text = Bool, strconv.FormatBool(value)
	default:
		n.Kind = Null
	}
	return err
}

// addJSON reads the values of a list or a table, and its closing bracket.
func (n *Node) addJSON(d *json.Decoder, lines lineStarts) error {
	for d.More() {
		var key string
		if n.Kind == Table {
			token, err := d.Token()
			if err != nil {
				return err
			}
			key, _ = token.(string)
		}
		if err := n.add(key, lines.lineAt(int(d.InputOffset())-1)).setJSON(d, lines); err != nil {
			return err
		}
	}
	_, err := d.Token()
	return err
}
