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
		"development_status:\n  epic-1: done\n  1-2-é: 'done' # ok\n  1-2-é: review\n": "1-2 3 done;1-2 4 review;",
		"1.10:\n  status: backlog\n":            "1-10 2 backlog;",
		"epic-1: {é: x, 1-2: \"done\"}":         "1-2 1 done;",
		"a: &s done\n1-2: *s\n1-3: >\n  done\n": "1-2 2 ;1-3 3 ;",
		"a: b\nc: d: e\n":                       "error at 2",
		"development_status: 3\n":               "error at 1",
	} {
		entries, err := ParseSprint(text)
		var got string
		for _, e := range entries {
			got += fmt.Sprintf("%s %d %s;", e.Key, e.Line, e.Value.In(text))
		}
		if fault, ok := errors.AsType[*data.Error](err); ok {
			got = fmt.Sprint("error at ", fault.Line)
		}
		if got != want {
			t.Errorf("ParseSprint(%q) = %q, want %q", text, got, want)
		}
	}
}
