// Package data reads JSON, TOML and YAML into a tree of [Node]s, and YAML into structs too. Every node and every error has a line.
package data

import "fmt"

// A Kind is the type of a value.
type Kind int

// The kinds of value. TOML's dates and times count as strings.
const (
	Table Kind = iota
	List
	String
	Number
	Bool
	Null
)

// A Node is a value and its line. A nil Node stands for a missing value.
type Node struct {
	Kind     Kind
	Key      string // empty in a list
	Text     string // of a string, or a number or boolean as it is written
	Line     int
	children []*Node
	byKey    map[string]*Node
}

// An Error is a fault at a line of the document.
type Error struct {
	Line    int
	Message string
}

func (e *Error) Error() string { return fmt.Sprintf("line %d: %s", e.Line, e.Message) }

// Errorf returns an error at the line of n.
func (n *Node) Errorf(format string, args ...any) *Error {
	return &Error{n.Line, fmt.Sprintf(format, args...)}
}

// At returns the value under keys. Of repeated keys the last counts, as for npm.
func (n *Node) At(keys ...string) *Node {
	if n == nil || len(keys) == 0 {
		return n
	}
	return n.byKey[keys[0]].At(keys[1:]...)
}

// Items returns the values of a list or a table, in the order written.
func (n *Node) Items() []*Node {
	if n == nil {
		return nil
	}
	return n.children
}

func (n *Node) add(key string, line int) *Node {
	child := &Node{Key: key, Line: line}
	n.children = append(n.children, child)
	if n.byKey == nil {
		n.byKey = map[string]*Node{}
	}
	n.byKey[key] = child
	return child
}
