package guardrail

import (
	"fmt"

	"github.com/gatepost-action/gatepost/internal/change"
	"github.com/gatepost-action/gatepost/internal/report"
)

// noun describes the files that s covers: "file matching `src/`".
func noun(s change.Selector) string {
	head := "file"
	if s.Paths != nil {
		head += " matching " + alternatives(s.Paths)
	}
	if len(s.Except) > 0 {
		head += " (other than " + alternatives(s.Except) + ")"
	}
	return head
}

func alternatives[T change.Pattern | string](patterns []T) string {
	quoted := make([]string, len(patterns))
	for i, p := range patterns {
		quoted[i] = report.Code(fmt.Sprint(p))
	}
	return report.Join(quoted, "or")
}

// verb describes the changes that s picks: "added or modified".
func verb(s change.Selector) string {
	if s.Status == nil {
		return "changed" + adding(s)
	}
	words := make([]string, len(s.Status))
	for i, status := range s.Status {
		words[i] = string(status)
	}
	return report.Join(words, "or") + adding(s)
}

func adding(s change.Selector) string {
	if s.Adds == nil {
		return ""
	}
	return " with a new line matching " + report.Code(s.Adds.String())
}

// imperative asks for the changes that s picks: "add or edit".
func imperative(s change.Selector) string {
	verbs := map[change.Status]string{change.Added: "add", change.Modified: "edit", change.Deleted: "delete", change.Renamed: "rename"}
	words := make([]string, len(s.Status))
	for i, status := range s.Status {
		words[i] = verbs[status]
	}
	return report.Join(words, "or")
}

// happens describes s picking something: "a file matching `src/` is added".
func happens(s change.Selector) string {
	return fmt.Sprintf("a %s is %s", noun(s), verb(s))
}

// what says what the change did to f.
func what(f change.File) string {
	if f.Status == change.Renamed {
		return report.Code(f.OldPath) + " was renamed to " + report.Code(f.Path)
	}
	return report.Code(f.Path) + " was " + string(f.Status)
}

func pathsOf(files []change.File) []string {
	names := make([]string, len(files))
	for i, f := range files {
		names[i] = f.Path
	}
	return names
}
