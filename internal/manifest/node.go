package manifest

import (
	"encoding/json"
	"errors"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2"
	"github.com/pelletier/go-toml/v2/unstable"
)

// A node is a JSON or TOML value that knows its line. A nil node is an absent one.
type node struct {
	key      string // empty in a list
	text     string // of a string
	line     int
	children []*node
	byKey    map[string]*node
}

// at returns the value under keys. Of repeated keys the last counts, as for npm.
func (n *node) at(keys ...string) *node {
	if n == nil || len(keys) == 0 {
		return n
	}
	return n.byKey[keys[0]].at(keys[1:]...)
}

func (n *node) items() []*node {
	if n == nil {
		return nil
	}
	return n.children
}

func (n *node) add(key string, line int) *node {
	child := &node{key: key, line: line}
	n.children = append(n.children, child)
	if n.byKey == nil {
		n.byKey = map[string]*node{}
	}
	n.byKey[key] = child
	return child
}

// lineStarts holds the offset of each line of a text.
type lineStarts []int

func indexLines(text string) lineStarts {
	starts := lineStarts{0}
	for line := range strings.Lines(text) {
		starts = append(starts, starts[len(starts)-1]+len(line))
	}
	return starts
}

func (s lineStarts) lineAt(offset int) int {
	line, _ := slices.BinarySearch(s, offset+1)
	return max(line, 1)
}

func parseJSON(text string) (*node, *SyntaxError) {
	lines, root := indexLines(text), &node{}
	// Unmarshal finds every fault, with its offset, and bounds the nesting.
	err := json.Unmarshal([]byte(text), new(json.RawMessage))
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		return nil, &SyntaxError{Line: lines.lineAt(int(syntax.Offset) - 1), Cause: syntax.Error()}
	}
	if !strings.HasPrefix(strings.TrimSpace(text), "{") {
		return nil, &SyntaxError{Line: 1, Cause: "the file is not a JSON object"}
	}
	decoder := json.NewDecoder(strings.NewReader(text))
	decoder.UseNumber()
	if err := root.setJSON(decoder, lines); err != nil {
		return nil, &SyntaxError{Line: lines.lineAt(int(decoder.InputOffset())), Cause: err.Error()}
	}
	return root, nil
}

func (n *node) setJSON(d *json.Decoder, lines lineStarts) error {
	token, err := d.Token()
	open, nested := token.(json.Delim)
	if !nested {
		n.text, _ = token.(string)
		return err
	}
	for d.More() {
		var key string
		if open == '{' {
			if token, err = d.Token(); err != nil {
				return err
			}
			key, _ = token.(string)
		}
		if err := n.add(key, lines.lineAt(int(d.InputOffset()))).setJSON(d, lines); err != nil {
			return err
		}
	}
	_, err = d.Token()
	return err
}

// IsHugeTOML reports whether text must be kept from the TOML library, which takes
// quadratic time in keys, and much stack for a dotted one.
func IsHugeTOML(text string) bool {
	const maxKeys, maxDots = 20_000, 100_000
	return strings.Count(text, "=")+strings.Count(text, "[") > maxKeys || strings.Count(text, ".") > maxDots
}

func parseTOML(text string) (*node, *SyntaxError) {
	if IsHugeTOML(text) {
		return nil, &SyntaxError{Line: 1, Cause: "the file has too many keys to read"}
	}
	// Only Unmarshal finds every fault, and only the parser gives positions.
	if err := toml.Unmarshal([]byte(text), new(map[string]any)); err != nil {
		fault := &SyntaxError{Line: 1, Cause: strings.TrimPrefix(err.Error(), "toml: ")}
		if decode, ok := errors.AsType[*toml.DecodeError](err); ok {
			fault.Line, _ = decode.Position()
		}
		return nil, fault
	}
	lines, root := indexLines(text), &node{}
	var parser unstable.Parser
	parser.Reset([]byte(text))
	for table := root; parser.NextExpression(); {
		switch e := parser.Expression(); e.Kind {
		case unstable.Table:
			table = root.open(e.Key(), lines)
		case unstable.ArrayTable:
			list := root.open(e.Key(), lines)
			table = list.add("", list.line)
		default:
			table.setTOML(e, lines)
		}
	}
	return root, nil
}

// open returns the value under a dotted key, which it makes if need be.
func (n *node) open(keys unstable.Iterator, lines lineStarts) *node {
	for keys.Next() {
		key := keys.Node()
		if child := n.at(string(key.Data)); child != nil {
			n = child
		} else {
			n = n.add(string(key.Data), lines.lineAt(int(key.Raw.Offset)))
		}
	}
	return n
}

func (n *node) setTOML(value *unstable.Node, lines lineStarts) {
	switch value.Kind {
	case unstable.String:
		n.text, n.line = string(value.Data), lines.lineAt(int(value.Raw.Offset))
	case unstable.KeyValue:
		n.open(value.Key(), lines).setTOML(value.Value(), lines)
	case unstable.InlineTable:
		for pairs := value.Children(); pairs.Next(); {
			n.setTOML(pairs.Node(), lines)
		}
	case unstable.Array:
		for items := value.Children(); items.Next(); {
			n.add("", n.line).setTOML(items.Node(), lines)
		}
	default: // no other kind of value names a package
	}
}
