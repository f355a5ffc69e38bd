package manifest

import (
	"strings"

	"github.com/gatepost-action/gatepost/internal/format/code"
	"github.com/gatepost-action/gatepost/internal/lazy"
)

// lineOf returns the line of a statement that holds a string.
func lineOf(s *code.Statement, text, literal string) int {
	source := text[min(s.Span.Start, len(text)):min(s.Span.End, len(text))]
	at := max(strings.Index(source, `"`+literal+`"`), strings.Index(source, "'"+literal+"'"), 0)
	return s.Line + strings.Count(source[:at], "\n")
}

var version = lazy.Regexp(`\bv?\d+(?:\.\w+)+(?:[-+][\w.]+)?`)

// Logic returns the lines of a manifest that may decide what it computes: all but those of the dependencies that could be
// read, comments and version numbers. If two manifests have the same, they compute the same dependencies.
func (m Manifest) Logic(text string) []string {
	isRead := map[int]bool{}
	for _, d := range m.Dependencies {
		isRead[d.Line] = true
	}
	for _, line := range m.Computed {
		isRead[line] = false
	}
	var logic []string
	for i, line := range strings.Split(text, "\n") {
		line = strings.TrimSpace(line)
		if line != "" && !isRead[i+1] && !strings.HasPrefix(line, "#") && !strings.HasPrefix(line, "//") {
			logic = append(logic, version().ReplaceAllString(line, ""))
		}
	}
	return logic
}

// argument returns the string that a statement gives for a key, as in key: "value", key = "value" or :key => "value".
func argument(s *code.Statement, key string) string {
	for _, separator := range []string{":", "=", "=>"} {
		if at := strings.Index(s.Text, key+separator+`""`); at >= 0 {
			return strings.Join(s.Strings(at, at+len(key+separator+`""`)), "")
		}
	}
	return ""
}
