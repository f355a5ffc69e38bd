package diff

import (
	"strconv"
	"strings"

	"github.com/gatepost-action/gatepost/internal/change"
)

// AddedInPatch returns the lines that the hunks of one file's unified diff add.
func AddedInPatch(patch string) []change.Line {
	var added []change.Line
	number := 0 // of the next line at the head; 0 until the first hunk
	for line := range strings.Lines(patch) {
		switch {
		case strings.HasPrefix(line, "@@ "): // "@@ -3,2 +4,6 @@"
			_, after, _ := strings.Cut(line, "+")
			start := after[:max(strings.IndexAny(after, ", "), 0)]
			number, _ = strconv.Atoi(start)
		case number <= 0 || line[0] == '-' || line[0] == '\\':
		case line[0] == '+':
			added = append(added, lineAt(number, line[1:]))
			number++
		default:
			number++
		}
	}
	return added
}
