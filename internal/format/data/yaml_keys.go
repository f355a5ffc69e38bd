package data

import (
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/gatepost-action/gatepost/internal/report"
	"github.com/gatepost-action/gatepost/internal/spelling"
)

// Fields returns the keys of a struct type in order, and the field of each.
// Embedded structs add their keys.
func Fields(t reflect.Type) (keys []string, fields map[string]reflect.StructField) {
	fields = map[string]reflect.StructField{}
	for _, field := range reflect.VisibleFields(t) {
		if key, _, _ := strings.Cut(field.Tag.Get("yaml"), ","); key != "" && key != "-" {
			keys, fields[key] = append(keys, key), field
		}
	}
	return keys, fields
}

// Suggest returns the remedy for a word that is none of the valid ones.
func Suggest(word string, valid []string) string {
	if nearest, ok := spelling.Nearest(word, valid); ok {
		return fmt.Sprintf("did you mean %q?", nearest)
	}
	return "use " + report.Join(valid, "or")
}

// An Enum is a string type that has a few values. They are read in any letter case.
type Enum interface{ Choices() []string }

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
