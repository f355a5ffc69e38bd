// Package strictyaml fills a struct from YAML and refuses, with a line and a
// remedy, whatever it cannot place.
//
// The YAML library's own strict mode gives no line for a bad value and suggests
// nothing, and would make every settings type import it. Here a type needs only
// yaml field tags and, if it likes, [encoding.TextUnmarshaler], [Validator] or
// [Locator]. A lone value stands for a list of one.
package strictyaml

import (
	"errors"
	"fmt"
	"io"
	"reflect"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"
)

// An Error is a fault at a line of the document.
type Error struct {
	Line    int
	Message string
}

func (e *Error) Error() string { return fmt.Sprintf("line %d: %s", e.Line, e.Message) }

// A Validator checks itself once it is filled.
type Validator interface{ Validate() error }

// A Locator wants to know the line that it starts on.
type Locator interface{ SetLine(line int) }

// Decode fills into from text. Every error is an [*Error].
func Decode[T any](text string, into *T) error {
	root, err := Parse(text)
	if err != nil || root == nil {
		return err
	}
	return new(decoder).decode(root, reflect.ValueOf(into).Elem(), "the file")
}

// Parse returns the root of text's one document, or nil if it is empty. Every
// error is an [*Error].
func Parse(text string) (*yaml.Node, error) {
	var root *yaml.Node
	for stream := yaml.NewDecoder(strings.NewReader(text)); ; {
		var document yaml.Node
		switch err := stream.Decode(&document); {
		case errors.Is(err, io.EOF):
			return root, nil
		case err != nil:
			return nil, syntaxError(err, text)
		case isNull(document.Content[0]):
		case root != nil:
			return nil, &Error{document.Line, `a second document starts here; remove the "---" and merge the two`}
		default:
			root = document.Content[0]
		}
	}
}

func syntaxError(err error, text string) *Error {
	line, message := 1, strings.TrimPrefix(err.Error(), "yaml: ")
	if place, rest, ok := strings.Cut(message, ": "); ok {
		if n, err := strconv.Atoi(strings.TrimPrefix(place, "line ")); err == nil {
			line, message = n, rest
		}
	}
	// The library gives no line for an alias without an anchor.
	if name, ok := strings.CutPrefix(message, "unknown anchor '"); ok {
		name, _, _ = strings.Cut(name, "'")
		before, _, _ := strings.Cut(text, "*"+name)
		line = strings.Count(before, "\n") + 1
	}
	return &Error{line, "not valid YAML: " + message + "; indent with spaces, close every bracket, and quote values that start with * or hold { or :"}
}

func isNull(n *yaml.Node) bool { return n.Kind == yaml.ScalarNode && n.ShortTag() == "!!null" }
