package data

import (
	"errors"
	"fmt"
	"io"
	"reflect"
	"slices"
	"sort"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/gatepost-action/gatepost/internal/report"
)

// A Validator checks its fields after [DecodeYAML] has filled them.
type Validator interface{ Validate() error }

// A Locator is told the line on which its mapping starts.
type Locator interface{ SetLine(line int) }

// An Enum is a string type with a fixed set of values, which users may write in any letter case.
type Enum interface{ Choices() []string }

// DecodeYAML fills a struct from text. Unknown keys and values of the wrong type are errors, and every error is an [*Error].
//
// The YAML library's own strict mode gives no line for a bad value and suggests nothing, and would make every settings
// type import it. Here a type needs only yaml field tags, and may implement [encoding.TextUnmarshaler], [Enum],
// [Validator] or [Locator]. A single value is accepted for a list of one.
func DecodeYAML[T any](text string, into *T) error {
	root, err := parse(text)
	if root != nil {
		err = new(decoder).decode(root, reflect.ValueOf(into).Elem(), "the file")
	}
	if err == nil {
		return nil
	}
	fault, hasLine := errors.AsType[*Error](err)
	if !hasLine {
		fault = syntaxError(err, text)
	}
	// Text that is pasted from a web page can have these, and no editor shows them.
	if lines := strings.Split(text, "\n"); fault.Line <= len(lines) && strings.Contains(lines[max(fault.Line, 1)-1], "\u00a0") {
		fault.Message += " (the line has a non-breaking space; type a plain one)"
	}
	return fault
}

// parse returns the root of text's one document, or nil if it is empty.
func parse(text string) (*yaml.Node, error) {
	var root *yaml.Node
	for stream := yaml.NewDecoder(strings.NewReader(text)); ; {
		var document yaml.Node
		switch err := stream.Decode(&document); {
		case errors.Is(err, io.EOF):
			return root, nil
		case err != nil:
			return nil, err
		case isNull(document.Content[0]):
		case root != nil:
			return nil, &Error{document.Line, `a second document starts here; remove the "---" and merge the two`}
		default:
			root = document.Content[0]
		}
	}
}

// maxSearched is the size of the largest text that syntaxError parses repeatedly.
const maxSearched = 1 << 18

// syntaxError reports err at the first line where a prefix of text fails with the same error.
// The library names the line of the enclosing block instead, or none.
func syntaxError(err error, text string) *Error {
	line := 1
	if len(text) > maxSearched {
		_, _ = fmt.Sscanf(err.Error(), "yaml: line %d:", &line) // it may name none
	} else {
		lines := strings.SplitAfter(text, "\n")
		line += sort.Search(len(lines)-1, func(i int) bool {
			_, prefixErr := parse(strings.Join(lines[:i+1], ""))
			return prefixErr != nil && prefixErr.Error() == err.Error()
		})
	}
	message := strings.TrimPrefix(err.Error(), "yaml: ")
	if strings.HasPrefix(message, "line ") {
		_, message, _ = strings.Cut(message, ": ")
	}
	const remedy = "indent with spaces, close every bracket, and quote values that start with * or hold { or :"
	return &Error{line, "not valid YAML: " + message + "; " + remedy}
}

func isNull(n *yaml.Node) bool { return n.Kind == yaml.ScalarNode && n.ShortTag() == "!!null" }

// Choose returns the value of an enum that a user spelled. The error continues a sentence that names the setting.
func Choose[T interface {
	~string
	Enum
}](spelled string) (T, error) {
	choice, err := choose(spelled, T("").Choices())
	return T(choice), err
}

func choose(spelled string, choices []string) (string, error) {
	if choice := strings.ToLower(spelled); slices.Contains(choices, choice) {
		return choice, nil
	}
	return "", fmt.Errorf("cannot be %q; use %s", spelled, report.Join(choices, "or"))
}
