package bmad

import (
	"fmt"
	"slices"
	"strings"
	"testing"
)

func TestKeyOf(t *testing.T) {
	for name, want := range map[string]string{
		"19-4-payments.md": "19-4", "story-19.4": "19-4", "19.4.story.md": "19-4", "19.04": "19-4",
		"3-5-0-cleanup": "3-5-0", "2-3a-x": "2-3a", "1-2-3d-viewer": "1-2", "4-1-404-page": "4-1",
		"2026-01-27-x": "", "27-01-2026-x": "", "epic-1": "", "epic-1-retrospective": "", "1-2fa": "",
	} {
		if got, ok := KeyOf(name); got != want || ok != (want != "") {
			t.Errorf("KeyOf(%q) = %q, %v; want %q", name, got, ok, want)
		}
	}
}

func TestParseStatus(t *testing.T) {
	for want, texts := range map[Status][]string{
		Unknown:    {"", "not done", "blocked until 2-1 is done", "80% complete", "Done / Review / Draft"},
		Planned:    {"backlog", "Drafted", "ready-for-dev", "Approved"},
		InProgress: {"in-progress", "InProgress (nearly done)"},
		Review:     {"review", "Ready for Review", "dev-complete"},
		Done:       {"done", "✅ COMPLETE", "✅", "Done (review passed)"},
	} {
		for _, text := range texts {
			if got := ParseStatus(text); got != want {
				t.Errorf("ParseStatus(%q) = %v, want %v", text, got, want)
			}
		}
	}
}

func TestTasks(t *testing.T) {
	const criteria = "## Acceptance Criteria\n- [ ] works\n"
	for text, want := range map[string][]string{
		criteria + "## Tasks / Subtasks (AC: 1)\n- [x] a `x/a.go`.\n  - [ ] b ... go.mod:\n\n" +
			"```\n- [ ] code\n```\n<!--\n- [ ] hidden\n-->\n## Notes\n- [ ] c\n": {
			"true -1 [x/a.go]", "false 0 [go.mod]",
		},
		criteria + "## Work\n1. [X] call cfg.Load\n   - in b.py\n## Dev Agent Record\n- [ ] d\n": {"true -1 [b.py]"},
	} {
		var got []string
		for _, task := range ParseStory(text).Tasks {
			got = append(got, fmt.Sprint(task.Done, task.Parent, task.Paths))
		}
		if !slices.Equal(got, want) {
			t.Errorf("tasks of %q = %q, want %q", text, got, want)
		}
	}
}

func TestRecordFilled(t *testing.T) {
	for body, want := range map[string]bool{
		"#### Agent Model Used\n{{model}}\n#### File List\n<!-- files -->\n": false,
		"_(To be filled by the agent)_\n\n**Model:** TBD\n- Notes: N/A\n":    false,
		"#### Context Reference\n- docs/1-2.context.xml\n":                   false,
		"### QA Results\nAll good.\n":                                        false,
		"### Completion Notes\nAdded retries.\n":                             true,
		"## File List\n- `a.go`\n":                                           true,
		"**Model:** small-1\n":                                               true,
	} {
		if got := ParseStory("### Dev Agent Record\n" + body).Record; got != (Record{Line: 1, Filled: want}) {
			t.Errorf("record of %q = %+v, want filled %v", body, got, want)
		}
	}
}

func TestIsStory(t *testing.T) {
	for text, want := range map[string]bool{
		"# Story 1.2: Code review page\n## Tasks\n- [ ] a\n":        true,
		"# Story 1.2: Login\nStatus: draft\n":                       true,
		"# Code Review: Story 1.2\nStatus: done\n## Tasks\n":        false,
		"# Validation Report\nStatus: ok\n## Acceptance Criteria\n": false,
		"# Notes\n": false,
	} {
		if got := ParseStory(text).IsStory(); got != want {
			t.Errorf("IsStory(%q) = %v", text, got)
		}
	}
}

func FuzzParseStory(f *testing.F) {
	f.Add("Status: done\n## Tasks\n- [ ] `a.go`. :\n## Dev Agent Record\n**File List:** a/\n  - b.go -> c.go\n")
	f.Add("development_status:\n  1-2-é: 'done'\n")
	for list := range fileLists {
		f.Add("## File List\n" + list)
	}
	f.Fuzz(func(t *testing.T, text string) {
		s := ParseStory(text)
		for i, task := range s.Tasks {
			if text[task.Box-1] != '[' || text[task.Box+1] != ']' || task.Parent >= i {
				t.Errorf("bad task %+v", task)
			}
		}
		for _, c := range s.Files {
			if c.Path == "" || c.Path[0] == '/' || c.Action == disclaimed || slices.Contains(strings.Split(c.Path, "/"), "..") {
				t.Errorf("bad claim %+v", c)
			}
		}
		entries, _ := ParseSprint(text)
		for _, e := range entries {
			if value := e.Value.In(text); value != "" && ParseStatus(value) != e.Status {
				t.Errorf("bad entry %+v", e)
			}
		}
	})
}
