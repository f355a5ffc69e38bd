package data

import (
	"errors"
	"strings"

	"github.com/pelletier/go-toml/v2"
	"github.com/pelletier/go-toml/v2/unstable"
)

// isHugeTOML reports whether text must be kept from the TOML library, which takes
// quadratic time in keys, and much stack for a dotted one.
func isHugeTOML(text string) bool {
	const maxKeys, maxDots = 20_000, 100_000
	return strings.Count(text, "=")+strings.Count(text, "[") > maxKeys || strings.Count(text, ".") > maxDots
}

// ParseTOML reads a TOML document.
func ParseTOML(text string) (*Node, *Error) {
	if isHugeTOML(text) {
		return nil, &Error{Line: 1, Message: "the file is over the limit of 20,000 keys"}
	}
	// Only Unmarshal finds every fault, and only the parser gives positions.
	if err := toml.Unmarshal([]byte(text), new(map[string]any)); err != nil {
		fault := &Error{Line: 1, Message: strings.TrimPrefix(err.Error(), "toml: ")}
		if decode, ok := errors.AsType[*toml.DecodeError](err); ok {
			fault.Line, _ = decode.Position()
		}
		return nil, fault
	}
	lines, root := indexLines(text), &Node{}
	var parser unstable.Parser
	parser.Reset([]byte(text))
	for table := root; parser.NextExpression(); {
		switch e := parser.Expression(); e.Kind {
		case unstable.Table:
			table = root.open(e.Key(), lines)
		case unstable.ArrayTable:
			list := root.open(e.Key(), lines)
			list.Kind = List
			table = list.add("", lines.lineAt(int(e.Child().Raw.Offset)))
		default:
			table.setTOML(e, lines)
		}
	}
	return root, nil
}

// open returns the value under a dotted key, which it makes if need be.
func (n *Node) open(keys unstable.Iterator, lines lineStarts) *Node {
	for keys.Next() {
		key := keys.Node()
		if n.Kind == List { // [list.key] is a key of the list's last table
			n = n.children[len(n.children)-1]
		}
		if child := n.At(string(key.Data)); child != nil {
			n = child
		} else {
			n = n.add(string(key.Data), lines.lineAt(int(key.Raw.Offset)))
		}
	}
	return n
}

func (n *Node) setTOML(value *unstable.Node, lines lineStarts) {
	switch value.Kind {
	case unstable.String:
		n.Kind, n.Text, n.Line = String, string(value.Data), lines.lineAt(int(value.Raw.Offset))
	case unstable.KeyValue:
		n.open(value.Key(), lines).setTOML(value.Value(), lines)
	case unstable.InlineTable:
		n.Line = lines.lineAt(int(value.Raw.Offset))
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
