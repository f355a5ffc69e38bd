package bmad

import (
	"slices"
	"strings"

	"github.com/gatepost-action/gatepost/internal/format/markdown"
	"github.com/gatepost-action/gatepost/internal/lazy"
)

// A Task is a check box of the story's Tasks section.
type Task struct {
	Text string // the rest of the box's line
	Line int
	Done bool
	// SetAside means that it is not ticked, but deferred, struck out or otherwise not to be done in this story.
	SetAside bool
	Box      int      // offset in Doc.Text of the character between the brackets
	Parent   int      // index of the task that it is nested in, or -1
	Paths    []string // the files that it mentions
}

// IsOpen reports whether the task is still to be done.
func (t Task) IsOpen() bool { return !t.Done && !t.SetAside }

var (
	tasksTitle = lazy.Regexp(`^(?:(?:implementation|development|dev|technical|story) )?(?:tasks?(?: and)? sub ?tasks|tasks|sub ?tasks|` +
		`task (?:list|breakdown)|` + buildTasks + `)(?: checklist| breakdown| acs?)?$`)
	// checkBox needs no space after the box, but takes no link such as [x](url).
	checkBox = lazy.Regexp(`^[\s>]*(?:[-*+]|\d+[.)]|#{2,6})\s+\[([ xX])\]([^(\[])`)
)

// readTasks returns the tasks and the line of their section. Without such a section, the whole story is searched.
func readTasks(doc *markdown.Document, record []markdown.Section) (tasks []Task, sectionLine int) {
	scope := preferHeadings(sections(doc, tasksTitle().MatchString))
	scope = slices.DeleteFunc(scope, func(s markdown.Section) bool { return within(record, s.Body.Start) })
	if len(scope) == 0 {
		scope = []markdown.Section{{Body: markdown.Span{End: len(doc.Text)}}}
	}
	criteria := sections(doc, criteriaTitle().MatchString)
	var indents []int // of each task
	for _, section := range scope {
		owner := -1 // the innermost task that the line is nested in
		for n, line := range visibleLines(doc, section.Body) {
			if within(record, line.Start) || within(criteria, line.Start) && !within(criteria, section.Body.Start) || isCode(doc, line) {
				continue
			}
			text := line.In(doc.Text)
			indent := indentOf(text)
			for owner >= 0 && indents[owner] >= indent {
				owner = tasks[owner].Parent
			}
			if m := checkBox().FindStringSubmatchIndex(text); m != nil {
				task := Task{Text: strings.TrimSpace(text[m[4]:]), Line: n, Done: text[m[2]] != ' ', Box: line.Start + m[2], Parent: owner}
				owner = len(tasks)
				tasks, indents = append(tasks, task), append(indents, indent)
			}
			if owner >= 0 {
				tasks[owner].Paths = appendMentions(tasks[owner].Paths, text)
			}
		}
	}
	markSetAside(doc, tasks)
	return tasks, scope[0].Line
}

// HasTick reports whether a task is ticked. In a story that lists no tasks, a ticked criterion counts as one.
func (s *Story) HasTick() bool {
	if s.TasksLine > 0 || len(s.Tasks) > 0 {
		return slices.ContainsFunc(s.Tasks, func(t Task) bool { return t.Done })
	}
	for _, section := range sections(s.Doc, criteriaTitle().MatchString) {
		for _, line := range visibleLines(s.Doc, section.Body) {
			if m := checkBox().FindStringSubmatch(line.In(s.Doc.Text)); m != nil && m[1] != " " && !isCode(s.Doc, line) {
				return true
			}
		}
	}
	return false
}

// isCode reports whether a line lies in a code block, where even list markers are masked.
func isCode(doc *markdown.Document, line markdown.Span) bool {
	first := line.End - len(strings.TrimLeft(line.In(doc.Text), " \t>"))
	return first < line.End && doc.Prose[first] == markdown.Opaque
}

func indentOf(line string) int {
	margin := line[:len(line)-len(strings.TrimLeft(line, " \t>"))]
	return len(margin) + 3*strings.Count(margin, "\t")
}

// appendMentions adds the files that text names. Folders are left out, since they do not show that a task was done.
func appendMentions(paths []string, text string) []string {
	for rest := text; rest != ""; {
		var name string
		name, _, rest = cutName(strings.TrimLeft(rest, " \t,;:()*\"'"))
		if p, ok := cleanPath(name); ok && namesFile(p) && !slices.Contains(paths, p) {
			paths = append(paths, p)
		}
	}
	return paths
}
