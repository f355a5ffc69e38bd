package bmad

import (
	"cmp"
	"slices"
	"strings"

	"github.com/gatepost-action/gatepost/internal/format/data"
	"github.com/gatepost-action/gatepost/internal/lazy"
)

// A SprintEntry is a story's line in sprint-status.yaml.
type SprintEntry struct {
	Name, Key string // as written, and as ReadName gives it
	Status    Status
	Line      int // of the status
}

const statusBlock = "development_status"

// nameFields are where an item of a list gives its story's name. The first that is there counts.
var nameFields = []string{"story_key", "key", "story_id", "id", "story"}

// ParseSprint returns the stories of a sprint-status.yaml in order, any repeated
// ones included. Every error is a *data.Error.
func ParseSprint(content string) ([]SprintEntry, error) {
	root, fault := data.ParseYAML(content)
	if fault != nil {
		// Agents keep long notes in this file, and break its syntax far from any story.
		if root, _ = data.ParseYAML(withoutNotes(content)); root.At(statusBlock) == nil {
			return nil, fault
		}
	}
	if root.At(statusBlock) == nil {
		return storiesIn(root, false)
	}
	var entries []SprintEntry
	for _, block := range root.Items() {
		if block.Key == statusBlock { // there may be several
			more, err := storiesIn(block, true)
			if err != nil {
				return nil, err
			}
			entries = append(entries, more...)
		}
	}
	return entries, nil
}

func storiesIn(block *data.Node, amongStories bool) ([]SprintEntry, error) {
	if block != nil && !slices.Contains([]data.Kind{data.Table, data.List, data.Null}, block.Kind) {
		return nil, block.Errorf(`expected a status for each story, such as "1-2-login: done"`)
	}
	return sprintEntries(block, amongStories), nil
}

var (
	topLevelKey = lazy.Regexp(`^(\w+):`)
	keyAndValue = lazy.Regexp(`^\s*["']?([\w.-]+)["']?:(.*)`)
)

// withoutNotes blanks every top-level block but that of the statuses. It leaves any line that looks like a story's, so
// that a fault in the indentation cannot hide one.
func withoutNotes(content string) string {
	lines, inNote := strings.Split(content, "\n"), false
	for i, line := range lines {
		if m := topLevelKey().FindStringSubmatch(line); m != nil {
			inNote = m[1] != statusBlock
		}
		if inNote && !isStoryLine(line) {
			lines[i] = ""
		}
	}
	return strings.Join(lines, "\n")
}

func isStoryLine(line string) bool {
	m := keyAndValue().FindStringSubmatch(line)
	if m == nil {
		return false
	}
	value, _, _ := strings.Cut(m[2], " #")
	value = words(value)
	return ReadName(m[1]).Form == Numbered || m[1] != "status" && (value == "done" || value == "review")
}

// sprintEntries returns the stories in a table or a list, however they are grouped. A name without an epic's and a
// story's number counts only among stories.
func sprintEntries(group *data.Node, amongStories bool) (entries []SprintEntry) {
	for _, item := range group.Items() {
		written := item.Key
		for _, field := range nameFields {
			written = cmp.Or(written, stringAt(item, field))
		}
		if amongStories { // elsewhere it may be a sprint's
			written = cmp.Or(written, stringAt(item, "name"))
		}
		if column := ParseStatus(group.Key); written == "" && column.Finished() && isBareKey(item.Text) {
			entries = append(entries, SprintEntry{Name: item.Text, Key: ReadName(item.Text).Key, Status: column, Line: item.Line})
			continue
		}
		name, status := ReadName(written), cmp.Or(item.At("status"), item.At("state"), item)
		isStory := name.Form == Numbered || amongStories && name.Form != NoStory
		isEpic := item.At("stories").Items() != nil || group.Key == "epics" && (item.Key == "" || name.Form != Numbered)
		if isStory && status.Items() == nil && !isEpic {
			entries = append(entries, SprintEntry{Name: written, Key: name.Key, Status: ParseStatus(status.Text), Line: status.Line})
		} else {
			hasFields := item.At("status") != nil // its other keys are fields too
			entries = append(entries, sprintEntries(item, amongStories && !hasFields || item.Key == "stories")...)
		}
	}
	return entries
}

// isBareKey reports whether an item of a list such as "done: [1-2-login]" is a story, and no sentence about one.
func isBareKey(text string) bool {
	return !strings.Contains(text, " ") && ReadName(text).Form == Numbered
}
