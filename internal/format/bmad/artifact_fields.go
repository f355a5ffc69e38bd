package bmad

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/gatepost-action/gatepost/internal/format/data"
	"github.com/gatepost-action/gatepost/internal/format/text"
)

// field returns the value under the first of names, which are folded, that n has.
func field(n *data.Node, names ...string) *data.Node {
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
func scalar(n *data.Node, names ...string) *data.Node {
	for _, name := range names {
		if child := field(n, name); textOf(child) != "" {
			return child
		}
	}
	return nil
}

func textOf(n *data.Node) string {
	if n == nil {
		return ""
	}
	return strings.TrimSpace(n.Text)
}

// label returns a string, or what an object has under one of names.
func label(n *data.Node, names ...string) string {
	if n.Kind == data.String {
		return textOf(n)
	}
	return textOf(scalar(n, names...))
}

// list returns the items of n. A lone value is a list of one.
func list(n *data.Node) []*data.Node {
	switch {
	case n == nil, n.Kind == data.Null:
		return nil
	case n.Kind == data.List:
		return n.Items()
	}
	return []*data.Node{n}
}

// count returns the whole number that n holds, as a number or a string, or nil.
func count(n *data.Node) *int {
	f, err := strconv.ParseFloat(textOf(n), 64)
	if err != nil || f != math.Trunc(f) || math.Abs(f) > math.MaxInt32 {
		return nil
	}
	return new(int(f))
}

// size returns how many things n counts or lists.
func size(n *data.Node) int {
	if c := count(n); c != nil {
		return *c
	}
	switch fold(textOf(n)) {
	case "", "none", "na", "false":
		return len(n.Items())
	}
	return 1
}

// fold returns the one spelling of "MUST_FIX", "must fix" and "mustFix".
func fold(content string) string { return strings.Join(text.Words(content), "") }
