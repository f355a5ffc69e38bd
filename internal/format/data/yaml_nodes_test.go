package data

import "testing"

func TestParseYAML(t *testing.T) {
	root, fault := ParseYAML("name: &n shop\nsizes: &all\n  - 3.10\n  - true\nsame: *n\nevery: *all\n")
	if fault != nil {
		t.Fatal(fault)
	}
	for _, tt := range []struct {
		node *Node
		kind Kind
		text string
		line int
	}{
		{root.At("name"), String, "shop", 1},
		{root.At("sizes").Items()[0], Number, "3.10", 3},
		{root.At("sizes").Items()[1], Bool, "true", 4},
		{root.At("same"), String, "shop", 5},
		{root.At("every"), Null, "", 6},
	} {
		if n := tt.node; n.Kind != tt.kind || n.Text != tt.text || n.Line != tt.line {
			t.Errorf("got %+v, want kind %d, %q at line %d", n, tt.kind, tt.text, tt.line)
		}
	}
	if root, fault := ParseYAML("# nothing\n"); root != nil || fault != nil {
		t.Errorf("an empty document gave %v, %v", root, fault)
	}
	if _, fault := ParseYAML("a: 1\nb: 2\n\tc: 3\n"); fault == nil || fault.Line != 3 {
		t.Errorf("a tab on line 3 gave %v", fault)
	}
}
