package bmad

import (
	"errors"
	"fmt"
	"testing"

	"github.com/gatepost-action/gatepost/internal/format/data"
)

func TestParseSprint(t *testing.T) {
	for text, want := range map[string]string{
		"": "",
		"development_status:\n  epic-1: done\n  1-2-é: 'done' # ok\n  1-2-é: review\n": "1-2 3 true;1-2 4 true;",
		"1.10:\n  status: backlog\n":            "1-10 2 false;",
		"epic-1: {é: x, 1-2: \"done\"}":         "1-2 1 true;",
		"a: &s done\n1-2: *s\n1-3: >\n  done\n": "1-2 2 true;1-3 3 true;",
		"sprints:\n  spring:\n    1-2: done\n":  "1-2 3 true;",

		"development_status:\n  gift-wrap: done\n  ui4-2-menu: review\n  epic-1: done\n": "gift-wrap 2 true;ui4-2 3 true;",
		"development_status:\n  gifts:\n    status: done\n    stories: {1-2: done}\n":    "1-2 4 true;",
		"development_status: {1-2: done}\ndevelopment_status: {1-3: done}\n":             "1-2 1 true;1-3 2 true;",

		"development_status:\n- story: 1-2-tax\n  status: done\n- story: epic-1\n  status: done\n": "1-2 3 true;",
		"epics:\n- id: 1.5\n  status: done\n- id: 2\n  stories:\n  - {id: 2.10, status: done}\n":   "2-10 6 true;",
		"stories:\n- {key: T-1, status: todo}\n":                                                   "t-1 2 false;",
		"audit: done\nactions:\n- {id: ai-1, status: done}\n":                                      "",

		"updated: May: late\ndevelopment_status:\n  1-2: done\nnotes:\n  - \"a \"b\"]\n":    "1-2 3 true;",
		"development_status:\n  1-2: done\n  1-3: a: b\nnotes: x\n":                         "error at 3",
		"development_status:\n  1-2: done\nwrap: done\n  1-3: done\n":                       "error at 4",
		"development_status:\n  epics: {1-2: done}\n  1-3: {status: done, stories: 3}\n":    "1-2 2 true;1-3 3 true;",
		"development_status:\n  a: todo\nupdated: today\n  gift-wrap: done # at last\n":     "a 2 false;gift-wrap 4 true;",
		"done:\n- 1-2-tax\n- 1.5 days saved\n- 2026-01-02\nbacklog: [1-3]\n":                "1-2 2 true;",
		"stories:\n- {name: 1-2-tax, state: done}\nsprints:\n- {name: 2.1, status: done}\n": "1-2 2 true;",

		"a: b\nc: d: e\n":         "error at 2",
		"development_status: 3\n": "error at 1",
	} {
		entries, err := ParseSprint(text)
		var got string
		for _, e := range entries {
			got += fmt.Sprintf("%s %d %t;", e.Key, e.Line, e.Status.Finished())
		}
		if fault, ok := errors.AsType[*data.Error](err); ok {
			got = fmt.Sprint("error at ", fault.Line)
		}
		if got != want {
			t.Errorf("ParseSprint(%q) = %q, want %q", text, got, want)
		}
	}
}
