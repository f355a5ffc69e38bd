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

func TestHeadingSurvivesOddInput(t *testing.T) {
	for _, text := range []string{"##\u00a0Scope\n", strings.Repeat("[", maxMarks+1) + "\n\n## Scope\n", strings.Repeat("[a]: b\n", maxDefinitions+1) + "## Scope\n"} {
		if s := Parse(text).Sections; len(s) != 1 || s[0].Title != "Scope" {
			t.Errorf("%.20q has sections %+v", text, s)
		}
	}
}
