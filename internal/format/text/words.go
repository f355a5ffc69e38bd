package text

import (
	"strings"
	"unicode"
)

// Words returns the runs of letters and digits in text, in lower case.
func Words(text string) []string {
	return strings.FieldsFunc(strings.ToLower(text), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
}
