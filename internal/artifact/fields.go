package artifact

import (
	"slices"
	"strings"

	"github.com/gatepost-action/gatepost/internal/datatree"
)

// field returns the value under the first of names, which are folded, that n has.
func field(n *datatree.Node, names ...string) *datatree.Node {
	for _, name := range names {
		for _, child := range slices.Backward(n.Items()) {
			if fold(child.Key) == name {
				return child
			}
		}
	}
	return nil
}

// scalar is like field, but passes over values that have no text.
func scalar(n *datatree.Node, names ...string) *datatree.Node {
	for _, name := range names {
		if child := field(n, name); text(child) != "" {
			return child
		}
	}
	return nil
}

func text(n *datatree.Node) string {
	if n == nil {
		return ""
	}
	return strings.TrimSpace(n.Text)
}

// label returns a string, or what an object has under one of names.
func label(n *datatree.Node, names ...string) string {
	if n.Kind == datatree.String {
		return text(n)
	}
	return text(scalar(n, names...))
}

// list returns the items of n. A lone value is a list of one.
func list(n *datatree.Node) []*datatree.Node {
	switch {
	case n == nil, n.Kind == datatree.Null:
		return nil
	case n.Kind == datatree.List:
		return n.Items()
	}
	return []*datatree.Node{n}
}
