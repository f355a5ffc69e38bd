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

func TestReadName(t *testing.T) {
	for name, want := range map[string]Name{
		"docs/3-5-cart.md":     {"3-5", Numbered, "3-5-cart", false},
		"spec-3-5-cart.md":     {"3-5", Numbered, "3-5-cart", true},
		"UI4.2-menu.md":        {"ui4-2", Lettered, "ui4.2-menu", false},
		"STORY-007":            {"story-007", Lettered, "story-007", false},
		"gift-wrap":            {"gift-wrap", Worded, "gift-wrap", false},
		"spec-epic-banner.md":  {"epic-banner", Worded, "epic-banner", true},
		"epicure-menu":         {"epicure-menu", Worded, "epicure-menu", false},
		"epic-4-context.md":    {Slug: "epic-4-context"},
		"q3-retrospective.md":  {Slug: "q3-retrospective"},
		"deferred-work.md":     {Slug: "deferred-work"},
		"what we talked about": {Slug: "what we talked about"},
		"..":                   {Slug: ".."},
	} {
		if got := ReadName(name); got != want {
			t.Errorf("ReadName(%q) = %+v, want %+v", name, got, want)
		}
	}
}

func TestTemplate(t *testing.T) {
	const front, intent = "---\nstatus: 'in-review' # or done\n---\n", "## Intent\nWrap gifts.\n"
	const tasks = "## Tasks & Acceptance\n\n**Execution:**\n"
	const oneShot, criteria = "---\nroute: one-shot\nstatus: done\n---\n", "\n**Acceptance Criteria:**\n- It is wrapped.\n"
	for text, want := range map[string]Template{
		front + intent + tasks + "- [ ] Fold\n" + criteria:     Build,
		front + intent + tasks + "- Fold\n- [ ] Tape\n":        Build,
		front + intent + tasks + criteria:                      Build,
		front + intent:                                         Build,
		oneShot + intent + tasks + "- [ ] Fold\n":              Build,
		front + intent + tasks + "- Fold\n" + criteria:         BuildAuto,
		oneShot + intent:                                       OneShot,
		oneShot + intent + "## Tasks / Subtasks\n- [ ] Fold\n": Classic,
		"Status: done\n" + intent:                              Classic,
	} {
		if s := ParseStory(text); s.Template != want || !s.Status.Finished() {
			t.Errorf("%q: got template %d and status %d, want template %d", text, s.Template, s.Status, want)
		}
	}
}

func TestTaskStates(t *testing.T) {
	// Each task is x if it is ticked, - if it is set aside, and o if it is open.
	for tasks, want := range map[string]string{
		"- [x]Fold\n- [ ]Tape\n- [x](https://example.com)\n- [x][ref]":                              "xo",
		"- [ ] Fold (deferred, no paper)\n- [ ] **DEFERRED** Fold\n- [ ] Fold → moved to story 2.1": "---",
		"- [ ] 2.1 Postponed: fold\n- [ ] Fold — N/A\n- [ ] [Review][Defer] Fold":                   "---",
		"- [ ] Task 2: ~~Fold~~\n- [ ] ~~Fold~~ - we buy boxes":                                     "--",
		"- [ ] Deferred payments page\n- [ ] Fold (not deferred)\n- [ ] Defer the import":           "ooo",
		"- [ ] Show paid, cancelled, skipped\n- [ ] Add state: cancelled\n- [ ] Call `f(skipped)`":  "ooo",
		"- [ ] 1.2: (Stretch goal) Fold\n- [ ] **Optional:** fold\n- [ ] Add a note (optional)":     "--o",
		"- [ ] Show **N/A** in the cell\n- [ ] Log it (dropped by the proxy)":                       "oo",
		"- [ ] Sign (not needed for GET)\n- [ ] Sign (not needed for the MVP)":                      "o-",
		"- [ ] ~~Fold~~ Roll the paper\n- [ ] Use ~~glue~~ tape":                                    "oo",
		"- [ ] Wrap (deferred)\n  - [ ] Fold\n- [ ] Tape":                                           "--o",
		"- [ ] Wrap\n  - [x] Fold\n  - [ ] Tape (skipped)":                                          "-x-",
		"- [ ] Wrap\n  - [ ] Fold\n  - [ ] Tape (skipped)":                                          "oo-",
		"### Deferred to epic 9\n- [ ] Fold\n### Deferred payments\n- [ ] Pay":                      "-o",
	} {
		var got []byte
		for _, task := range ParseStory("## Tasks\n" + tasks + "\n").Tasks {
			switch {
			case task.Done:
				got = append(got, 'x')
			case task.IsOpen():
				got = append(got, 'o')
			default:
				got = append(got, '-')
			}
		}
		if string(got) != want {
			t.Errorf("%q: got %s, want %s", tasks, got, want)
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
		for _, c := range s.Claims(func(string) bool { return true }) {
			if c.Path == "" || c.Path[0] == '/' || c.Action == disclaimed || slices.Contains(strings.Split(c.Path, "/"), "..") {
				t.Errorf("bad claim %+v", c)
			}
		}
		entries, _ := ParseSprint(text)
		for _, e := range entries {
			if e.Key == "" || e.Line < 1 {
				t.Errorf("bad entry %+v", e)
			}
		}
	})
}
