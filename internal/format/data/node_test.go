package data

import (
	"slices"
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
