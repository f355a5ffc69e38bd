package bmad

import (
	"slices"
	"strings"

	"github.com/gatepost-action/gatepost/internal/format/markdown"
	"github.com/gatepost-action/gatepost/internal/lazy"
)

// A Task is a check box of the story's Tasks section.
type Task struct {
	Text   string // the rest of the box's line
	Line   int
	Done   bool
	Box    int      // offset in Doc.Text of the character between the brackets
	Parent int      // index of the task that it is nested in, or -1
	Paths  []string // the files that it mentions
}

var (
	tasksTitle = lazy.Regexp(`^(?:(?:implementation|development|dev|technical|story) )?(?:tasks?(?: and)? sub ?tasks|tasks|sub ?tasks|task (?:list|breakdown))(?: checklist| breakdown| acs?)?$`)
	checkBox   = lazy.Regexp(`^[\s>]*(?:[-*+]|\d+[.)])\s+\[([ xX])\]\s`)
)

// readTasks returns the tasks and the line of their section.
func readTasks(doc *markdown.Document, record []markdown.Section) (tasks []Task, line int) {
	found := preferHeadings(sections(doc, tasksTitle().MatchString))
	found = slices.DeleteFunc(found, func(s markdown.Section) bool { return within(record, s.Body.Start) })
	scope := []markdown.Section{{Body: markdown.Span{End: len(doc.Text)}}}
	if len(found) > 0 {
		scope = found
	}
	criteria := sections(doc, criteriaTitle().MatchString)
	for _, section := range scope {
		tasks = appendTasks(tasks, doc, section.Body, func(at int) bool {
			return within(record, at) || within(criteria, at) && !within(criteria, section.Body.Start)
		})
	}
	return tasks, scope[0].Line
}

func appendTasks(tasks []Task, doc *markdown.Document, body markdown.Span, skip func(offset int) bool) []Task {
	type openTask struct{ index, indent int }
	var open []openTask
	for n, line := range shownLines(doc, body) {
		text := line.In(doc.Text)
		if skip(line.Start) || isCode(doc, line) {
			continue
		}
		indent := indentOf(text)
		for len(open) > 0 && open[len(open)-1].indent >= indent {
			open = open[:len(open)-1]
		}
		owner := -1
		if len(open) > 0 {
			owner = open[len(open)-1].index
		}
		if m := checkBox().FindStringSubmatchIndex(text); m != nil {
			task := Task{Text: strings.TrimSpace(text[m[1]:]), Line: n, Done: text[m[2]] != ' ', Box: line.Start + m[2], Parent: owner}
			tasks, owner = append(tasks, task), len(tasks)
			open = append(open, openTask{owner, indent})
		}
		if owner >= 0 {
			tasks[owner].Paths = appendMentions(tasks[owner].Paths, text)
		}
	}
	return tasks
}

// isCode reports whether a line lies in a code block, where even the marks of a
// list are masked.
func isCode(doc *markdown.Document, line markdown.Span) bool {
	first := line.End - len(strings.TrimLeft(line.In(doc.Text), " \t>"))
	return first < line.End && doc.Prose[first] == markdown.Opaque
}

func indentOf(line string) int {
	margin := line[:len(line)-len(strings.TrimLeft(line, " \t>"))]
	return len(margin) + 3*strings.Count(margin, "\t")
}

// appendMentions adds the files that text names. A folder is no evidence of a
// task, so folders are left out.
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
