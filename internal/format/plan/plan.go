// Package plan reads implementation plans, orders their tasks into waves, and
// turns the files that tasks declare into a change that guardrails can judge.
package plan

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/gatepost-action/gatepost/internal/change"
	"github.com/gatepost-action/gatepost/internal/format/markdown"
	"github.com/gatepost-action/gatepost/internal/format/text"
	"github.com/gatepost-action/gatepost/internal/lazy"
)

// MaxSize is the size of the largest plan, in bytes.
const MaxSize = 2 * change.MiB

const (
	maxTasks  = 1000
	smallPlan = 3 // tasks
)

// A Plan is a valid plan: its dependencies exist and form no cycle.
type Plan struct {
	Path  string // from the repository's root, or absolute if it lies outside
	Text  string
	Tasks []*Task // by number
	Waves [][]*Task
}

// A Task is a "Task N" heading and what stands under it.
type Task struct {
	Number    int    `json:"number"`
	Title     string `json:"title"`
	Line      int    `json:"line"`
	Text      string `json:"-"` // heading included
	DependsOn []int  `json:"depends_on"`
	Files     []File `json:"files"`

	dependsLine int
}

// Name returns what the plan calls the task: "Task 3".
func (t *Task) Name() string { return "Task " + strconv.Itoa(t.Number) }

// Small reports whether the plan runs as one wave, with no evaluation before it.
func (p *Plan) Small() bool { return len(p.Tasks) <= smallPlan }

var taskHeading = lazy.Regexp(`(?i)^[^\pL\pN]*task\s+#?(\d+)(\.?[\pL\pN]+)?\s*(?:(?:[:：.)–—-]+|\s)\s*(.*)|(\(.*)|$)`)

// Parse reads the plan at path. Its errors give the line and a remedy.
func Parse(path string, data []byte) (*Plan, error) {
	p := &Plan{Path: path, Text: text.Decode(data)}
	doc := markdown.Parse(p.Text)
	var headings []markdown.Section
	seen := map[string]bool{}
	for _, s := range doc.Sections {
		m := taskHeading().FindStringSubmatch(s.Title)
		// Without a colon, "Task 2 notes" is about an earlier task, and starts no new one.
		if !s.IsLabel() && m != nil && (!seen[m[1]] || m[3] == "" || strings.ContainsAny(s.Title, ":：–—")) {
			headings, seen[m[1]] = append(headings, s), true
		}
	}
	if len(headings) == 0 {
		return nil, p.errorAt(1, `the plan has no tasks; begin each with a heading such as "### Task 1: Add the parser", outside code fences`)
	}
	if len(headings) > maxTasks {
		return nil, p.errorAt(headings[maxTasks].Line, "the plan is over the limit of %d tasks; split it", maxTasks)
	}
	for i, s := range headings {
		if i+1 < len(headings) { // the next task may have a deeper heading
			s.Body.End = min(s.Body.End, doc.LineSpan(headings[i+1].Line).Start)
		}
		if err := p.addTask(doc, s); err != nil {
			return nil, err
		}
	}
	slices.SortFunc(p.Tasks, func(a, b *Task) int { return cmp.Compare(a.Number, b.Number) })
	if err := p.schedule(); err != nil {
		return nil, err
	}
	return p, nil
}

func (p *Plan) addTask(doc *markdown.Document, heading markdown.Section) error {
	m := taskHeading().FindStringSubmatch(heading.Title)
	number, err := strconv.Atoi(m[1])
	if err != nil || m[2] != "" {
		return p.errorAt(heading.Line, "cannot read the task number %q; number the tasks 1, 2, 3 and so on", m[1]+m[2])
	}
	if first := p.task(number); first != nil {
		return p.errorAt(heading.Line, "%s is already defined on line %d; give each task its own number", first.Name(), first.Line)
	}
	extent := markdown.Span{Start: doc.LineSpan(heading.Line).Start, End: heading.Body.End}
	t := &Task{Number: number, Title: m[3] + m[4], Line: heading.Line, Text: extent.In(doc.Text), DependsOn: []int{}, Files: []File{}}
	for _, f := range fields(doc, heading.Body) {
		read := p.readDependencies
		if f.name == "files" {
			read = p.readFiles
		}
		if err := read(t, f); err != nil {
			return err
		}
	}
	p.Tasks = append(p.Tasks, t)
	return nil
}

// task returns the task with a number, or nil.
func (p *Plan) task(number int) *Task {
	if i := slices.IndexFunc(p.Tasks, func(t *Task) bool { return t.Number == number }); i >= 0 {
		return p.Tasks[i]
	}
	return nil
}

// RepositoryPath returns the plan's path, or "" if it lies outside the repository.
func (p *Plan) RepositoryPath() string {
	if filepath.IsAbs(p.Path) {
		return ""
	}
	return p.Path
}

func (p *Plan) errorAt(line int, format string, args ...any) error {
	return fmt.Errorf("%s:%d: %s", p.Path, line, fmt.Sprintf(format, args...))
}
