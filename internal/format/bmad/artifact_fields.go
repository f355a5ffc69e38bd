package bmad

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/gatepost-action/gatepost/internal/format/data"
	"github.com/gatepost-action/gatepost/internal/format/text"
)

// field returns the value under the first of names that n has. The names must be in the form that normalize returns.
func field(n *data.Node, names ...string) *data.Node {
	for _, name := range names {
		for _, child := range slices.Backward(n.Items()) {
			if normalize(child.Key) == name {
				return child
			}
		}
	}
	return nil
}

// scalar is like field, but skips values that have no text.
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

// textOrField returns n's text if n is a string, or else the text under one of names.
func textOrField(n *data.Node, names ...string) string {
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

// wholeNumber returns the whole number that n holds, as a number or a string, or nil.
func wholeNumber(n *data.Node) *int {
	f, err := strconv.ParseFloat(textOf(n), 64)
	if err != nil || f != math.Trunc(f) || math.Abs(f) > math.MaxInt32 {
		return nil
	}
	return new(int(f))
}

// itemCount returns how many things n counts or lists.
func itemCount(n *data.Node) int {
	if c := wholeNumber(n); c != nil {
		return *c
	}
	switch normalize(textOf(n)) {
	case "", "none", "na", "false":
		return len(n.Items())
	}
	return 1
}

// normalize gives "MUST_FIX", "must fix" and "mustFix" the same spelling.
func normalize(content string) string { return strings.Join(text.Words(content), "") }
