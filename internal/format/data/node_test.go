package data

import (
	"fmt"
	"slices"
	"strings"
	"testing"
)

func TestValuesKnowTheirKindAndLine(t *testing.T) {
	type value struct {
		kind Kind
		text string
		line int
	}
	for _, tt := range []struct {
		parse func(string) (*Node, *Error)
		text  string
		want  []value
	}{
		{ParseJSON, "{\"a\": 0, \"a\": [\n\"x\",\n1.50,\n\ntrue\n,null,\n{},\n[]]}",
			[]value{{String, "x", 2}, {Number, "1.50", 3}, {Bool, "true", 5}, {Null, "", 6}, {Table, "", 7}, {List, "", 8}}},
		{ParseTOML, "[a]\ns = 'x'\nn = 1\nb = true\nl = []\nt.u = 1\n",
			[]value{{String, "x", 2}, {Number, "1", 3}, {Bool, "true", 4}, {List, "", 5}, {Table, "", 6}}},
	} {
		root, fault := tt.parse(tt.text)
		var got []value
		for _, n := range root.At("a").Items() {
			got = append(got, value{n.Kind, n.Text, n.Line})
		}
		if fault != nil || !slices.Equal(got, tt.want) {
			t.Errorf("%q: got %v, %v; want %v", tt.text, got, fault, tt.want)
		}
	}
}

func TestTOMLListsOfTables(t *testing.T) {
	root, fault := ParseTOML("[[job]]\nid = 'a'\n[[job]]\nenv = [{k = 'b'}]\n[job.when]\nday = 2020-01-02\n")
	jobs := root.At("job").Items()
	if fault != nil || len(jobs) != 2 {
		t.Fatalf("got %d jobs, %v; want 2", len(jobs), fault)
	}
	for want, n := range map[string]*Node{
		"2 a": jobs[0].At("id"), "4 b": jobs[1].At("env").Items()[0].At("k"), "6 2020-01-02": jobs[1].At("when", "day"),
	} {
		if got := fmt.Sprint(n.Line, " ", n.Text); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestParseErrors(t *testing.T) {
	for _, tt := range []struct {
		parse      func(string) (*Node, *Error)
		text, want string
	}{
		{ParseJSON, "", "line 1: unexpected end"},
		{ParseJSON, "{\n\"a\": 1,\n}", "line 3: invalid character '}'"},
		{ParseJSON, "{}\n{}", "line 2: invalid character '{'"},
		{ParseJSON, "[]", "line 1: the file is not a JSON object"},
		{ParseTOML, "a = 1\nb = \n", "line 2: "},
		{ParseTOML, strings.Repeat("a = 1\n", 20_001), "line 1: the file is over the limit"},
	} {
		if _, fault := tt.parse(tt.text); fault == nil || !strings.HasPrefix(fault.Error(), tt.want) {
			t.Errorf("%.30q: got %v, want %s", tt.text, fault, tt.want)
		}
	}
}
