package guardrail

import (
	"cmp"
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
	if s.Contains != nil {
		head += " containing " + quote(s.Contains)
	}
	if s.Lacks != nil {
		head += " lacking " + quote(s.Lacks)
	}
	return head
}

// alternatives quotes patterns and joins them with "or".
func alternatives[T change.Pattern | string](patterns []T) string {
	return report.Join(mapSlice(patterns, func(p T) string { return report.Code(fmt.Sprint(p)) }), "or")
}

// verb describes the changes that s picks: "added or modified".
func verb(s change.Selector) string {
	statuses := mapSlice(s.Status, func(status change.Status) string { return string(status) })
	return cmp.Or(report.Join(statuses, "or"), "changed") + linesClause(s)
}

func linesClause(s change.Selector) string {
	var lines []string
	if s.Adds != nil {
		lines = append(lines, "a new line matching "+quote(s.Adds))
	}
	if s.Removes != nil {
		lines = append(lines, "the loss of a line matching "+quote(s.Removes))
	}
	switch {
	case lines == nil:
		return ""
	case s.In == change.InCode:
		return " with " + report.Join(lines, "and") + " in its code"
	}
	return " with " + report.Join(lines, "and")
}

func quote(re *change.Regexp) string { return report.Code(re.String()) }

// imperative asks for the changes that s picks: "add or edit".
func imperative(s change.Selector) string {
	verbs := map[change.Status]string{change.Added: "add", change.Modified: "edit", change.Deleted: "delete", change.Renamed: "rename"}
	return report.Join(mapSlice(s.Status, func(status change.Status) string { return verbs[status] }), "or")
}

// describeEvent describes s picking something: "a file matching `src/` is added".
func describeEvent(s change.Selector) string { return "a " + noun(s) + " is " + verb(s) }

// describeChange says what the change did to f.
func describeChange(f change.File) string {
	if f.Status == change.Renamed {
		return report.Code(f.OldPath) + " was renamed to " + report.Code(f.Path)
	}
	return report.Code(f.Path) + " was " + string(f.Status)
}

func pathsOf(files []change.File) []string {
	return mapSlice(files, func(f change.File) string { return f.Path })
}

func mapSlice[T, U any](items []T, f func(T) U) []U {
	mapped := make([]U, len(items))
	for i, item := range items {
		mapped[i] = f(item)
	}
	return mapped
}
