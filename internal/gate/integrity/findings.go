package integrity

import (
	"cmp"
	"strings"

	"github.com/gatepost-action/gatepost/internal/change"
	"github.com/gatepost-action/gatepost/internal/report"
)

// atHeadLine returns a finding on a line of the head.
func (f *file) atHeadLine(line int, message, hint string) report.Finding {
	finding := report.Finding{Path: f.Path, Line: line, Message: message, Hint: hint}
	if lines := f.headLines(); 0 < line && line <= len(lines) {
		finding.Source = lines[line-1]
	}
	return finding
}

func (f *file) headLines() []string {
	if len(f.lines) == 0 && f.head.text != "" {
		f.lines = strings.Split(strings.TrimSuffix(f.head.text, "\n"), "\n")
	}
	return f.lines
}

// atBaseLine returns a finding at the place where a line of the base stood.
func (f *file) atBaseLine(line int, message, hint string) report.Finding {
	finding := report.Finding{Path: f.Path, Message: message, Hint: hint, Gone: f.Status == change.Deleted}
	if !finding.Gone {
		finding.Line = min(f.knownHunks().LineAtHead(line), max(len(f.headLines()), 1))
	}
	return finding
}

func compareFindings(a, b report.Finding) int {
	return cmp.Or(cmp.Compare(a.Path, b.Path), a.Line-b.Line)
}

// shorten cuts code or a title to a length that a sentence can hold.
func shorten(text string) string {
	const most = 80
	if text = strings.Join(strings.Fields(text), " "); len([]rune(text)) > most {
		return string([]rune(text)[:most-1]) + "…"
	}
	return text
}

func quote(text string) string { return report.Code(shorten(text)) }

// runsOf cuts items into runs of neighbours that belong together.
func runsOf[T any](items []T, together func(a, b T) bool) (runs [][]T) {
	for len(items) > 0 {
		n := 1
		for n < len(items) && together(items[0], items[n]) {
			n++
		}
		runs, items = append(runs, items[:n]), items[n:]
	}
	return runs
}
