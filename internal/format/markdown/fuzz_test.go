package markdown

import (
	"strings"
	"testing"
)

func FuzzParse(f *testing.F) {
	f.Add("---\nstatus: a\n---\n# A\n**Status:** `b`\n\n|a|\n|-|\n|[b](c)|\n\n> - <h2>x</h2>\n")
	f.Fuzz(func(t *testing.T, text string) {
		d := Parse(strings.ReplaceAll(text, "\r", "\n"))
		if len(d.Prose) != len(d.Text) {
			t.Errorf("prose %q is out of step", d.Prose)
		}
		if field, _ := d.Field("status"); field.In(d.Text) != field.Value {
			t.Errorf("misplaced %+v", field)
		}
	})
}
