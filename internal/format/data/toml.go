package data

import (
	"errors"
	"strings"

	"github.com/pelletier/go-toml/v2"
	"github.com/pelletier/go-toml/v2/unstable"

	"github.com/gatepost-action/gatepost/internal/format/text"
)

func ParseTOML(content string) (*Node, *Error) {
	// The library takes quadratic time in the number of keys, and much stack for a long dotted key.
	const maxKeys, maxDots = 20_000, 100_000
	if strings.Count(content, "=")+strings.Count(content, "[") > maxKeys || strings.Count(content, ".") > maxDots {
		return nil, &Error{Line: 1, Message: "the file is over the limit of 20,000 keys"}
	}
	// Only Unmarshal finds every fault, and only the parser gives positions.
	if err := toml.Unmarshal([]byte(content), new(map[string]any)); err != nil {
		fault := &Error{Line: 1, Message: strings.TrimPrefix(err.Error(), "toml: ")}
		if decode, ok := errors.AsType[*toml.DecodeError](err); ok {
			fault.Line, _ = decode.Position()
		}
		return nil, fault
	}
	lines, root := text.IndexLines(content), &Node{}
	var parser unstable.Parser
	parser.Reset([]byte(content))
	for table := root; parser.NextExpression(); {
		switch e := parser.Expression(); e.Kind {
		case unstable.Table:
			table = root.open(e.Key(), lines)
		case unstable.ArrayTable:
			list := root.open(e.Key(), lines)
			list.Kind = List
			table = list.add("", lines.LineAt(int(e.Child().Raw.Offset)))
		default:
			table.setTOML(e, lines)
		}
	}
	return root, nil
}

// open returns the value under a dotted key, creating any tables that are missing.
func (n *Node) open(keys unstable.Iterator, lines text.LineStarts) *Node {
	for keys.Next() {
		key := keys.Node()
		if n.Kind == List { // [list.key] is a key of the list's last table
			n = n.children[len(n.children)-1]
		}
		if child := n.At(string(key.Data)); child != nil {
			n = child
		} else {
			n = n.add(string(key.Data), lines.LineAt(int(key.Raw.Offset)))
		}
	}
	return n
}

func (n *Node) setTOML(value *unstable.Node, lines text.LineStarts) {
	switch value.Kind {
	case unstable.String:
		n.Kind, n.Text, n.Line = String, string(value.Data), lines.LineAt(int(value.Raw.Offset))
	case unstable.KeyValue:
		n.open(value.Key(), lines).setTOML(value.Value(), lines)
	case unstable.InlineTable:
		n.Line = lines.LineAt(int(value.Raw.Offset))
		for pairs := value.Children(); pairs.Next(); {
			n.setTOML(pairs.Node(), lines)
		}
	case unstable.Array:
		n.Kind = List
		for items := value.Children(); items.Next(); {
			n.add("", n.Line).setTOML(items.Node(), lines)
		}
	case unstable.Integer, unstable.Float:
		n.Kind, n.Text = Number, string(value.Data)
	case unstable.Bool:
		n.Kind, n.Text = Bool, string(value.Data)
	default:
		n.Kind, n.Text = String, string(value.Data)
	}
}
