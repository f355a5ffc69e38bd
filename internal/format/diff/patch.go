package diff

import (
	"bytes"
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/gatepost-action/gatepost/internal/change"
)

// ParsePatch reads one file's unified diff.
func ParsePatch(patch string) change.Hunks {
	hunks := make(change.Hunks, 0, strings.Count(patch, "@@ -"))
	// The hunks share two arrays, which spares thousands of small ones.
	removed, added := make([]change.Line, 0, strings.Count(patch, "\n-")), make([]change.Line, 0, strings.Count(patch, "\n+"))
	started, open := false, false
	var before, after int // the number of the next line on each side
	for line := range strings.Lines(patch) {
		switch {
		case strings.HasPrefix(line, "@@ -"): // "@@ -3,2 +4,6 @@"
			from, to, _ := strings.Cut(line[len("@@ -"):], " +")
			to, _, _ = strings.Cut(to, " ")
			before, after, started, open = firstLine(from), firstLine(to), true, false
		case !started || line[0] == '\\':
		case line[0] == '-' || line[0] == '+':
			if !open {
				hunks, open = append(hunks, change.Hunk{At: after}), true
			}
			if h := &hunks[len(hunks)-1]; line[0] == '-' {
				removed, before = append(removed, lineAt(before, line[1:])), before+1
				h.Removed = slices.Clip(removed[len(removed)-len(h.Removed)-1:])
			} else {
				added, after = append(added, lineAt(after, line[1:])), after+1
				h.Added = slices.Clip(added[len(added)-len(h.Added)-1:])
			}
		default:
			before, after, open = before+1, after+1, false
		}
	}
	return hunks
}

// firstLine reads a range such as "3,2". An empty range gives the line before it.
func firstLine(span string) int {
	start, length, _ := strings.Cut(span, ",")
	number, _ := strconv.Atoi(start)
	if length == "0" {
		number++
	}
	return number
}

// Undo returns the text that a file had before the hunks, given its text after them. The hunks' lines end in "\n".
func Undo(after string, hunks change.Hunks) string {
	var before strings.Builder
	next := 1
	cutLine := func() string {
		line, rest, _ := strings.Cut(after, "\n")
		after, next = rest, next+1
		return line + "\n"
	}
	for _, h := range hunks {
		for next < h.At && after != "" {
			before.WriteString(cutLine())
		}
		for range h.Added {
			cutLine()
		}
		for _, line := range h.Removed {
			before.WriteString(line.Text + "\n")
		}
	}
	return before.String() + after
}

// Apply returns the bytes that a patch makes of a file. The result is garbage if the patch is for another.
func Apply(before []byte, patch string) []byte { return rewrite(before, patch, '-', '+') }

// Revert is the reverse of [Apply].
func Revert(after []byte, patch string) []byte { return rewrite(after, patch, '+', '-') }

func rewrite(file []byte, patch string, drop, put byte) (out []byte) {
	next := 1 // the number of the first line that is left in file
	cutLine := func() (line []byte) {
		end := bytes.IndexByte(file, '\n') + 1
		if end == 0 {
			end = len(file)
		}
		line, file, next = file[:end], file[end:], next+1
		return line
	}
	var last byte
	for line := range strings.SplitSeq(strings.TrimSuffix(patch, "\n"), "\n") {
		sign := cmp.Or(line, " ")[0]
		switch sign {
		case '@':
			_, span, _ := strings.Cut(line, " "+string(drop))
			span, _, _ = strings.Cut(span, " ")
			for start := firstLine(span); next < start && len(file) > 0; {
				out = append(out, cutLine()...)
			}
		case drop:
			cutLine()
		case put:
			out = append(append(out, line[1:]...), '\n')
		case '\\': // the line above has no ending
			if last == put {
				out = out[:len(out)-1]
			}
		default:
			out = append(out, cutLine()...)
		}
		last = sign
	}
	return append(out, file...)
}
