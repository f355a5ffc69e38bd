package bmad

import (
	"slices"
	"strings"

	"github.com/gatepost-action/gatepost/internal/format/markdown"
	"github.com/gatepost-action/gatepost/internal/lazy"
)

// A Template is the shape that one of BMAD's workflows gives a story.
type Template int

// The templates. Only Classic has a Dev Agent Record.
const (
	Classic   Template = iota
	Build              // a spec that is its own story
	BuildAuto          // whose tasks have no boxes
	OneShot            // which has no tasks
)

// HasBoxes reports whether the template has tasks to tick.
func (t Template) HasBoxes() bool { return t == Classic || t == Build }

const buildTasks = `tasks (?:and )?acceptance`

var buildTasksTitle = lazy.Regexp(`^` + buildTasks + `$`)

// readTemplate needs the story's status, tasks and record.
func readTemplate(s *Story) Template {
	titled := func(want string) []markdown.Section {
		return sections(s.Doc, func(title string) bool { return title == want })
	}
	hasBuildTasks := len(sections(s.Doc, buildTasksTitle().MatchString)) > 0
	route, _ := s.Doc.Field("route")
	switch {
	case s.Doc.FrontMatter == "", !hasBuildTasks && (s.TasksLine > 0 || s.Record.Section >= 0 || len(titled("intent")) == 0):
		return Classic
	case !hasBuildTasks && words(route.Value) == "one shot":
		return OneShot
	case slices.ContainsFunc(titled("execution"), s.listsWithoutBoxes):
		return BuildAuto
	}
	return Build
}

func (s *Story) listsWithoutBoxes(section markdown.Section) (lists bool) {
	for _, line := range visibleLines(s.Doc, section.Body) {
		text := strings.TrimSpace(line.In(s.Doc.Text))
		if checkBox().MatchString(text) {
			return false
		}
		lists = lists || bullet().MatchString(text)
	}
	return lists
}
