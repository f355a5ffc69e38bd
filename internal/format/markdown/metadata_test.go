package markdown_test

import (
	"testing"

	"github.com/gatepost-action/gatepost/internal/format/markdown"
)

func TestField(t *testing.T) {
	for text, want := range map[string]string{
		"---\ntitle: A\nstatus: 'done'\n---\n# A\n":   "done",
		"# A\n\nStatus: in review <!-- or done -->\n": "in review",
		"# A\n\n- **Status:** `Done`\n":               "Done",
		"# A\n\n**STATUS**: ✅ complete\n":             "✅ complete",
		"# A\n\n| a | b |\n|-|-|\n| Status | done |":  "done",
		"# A\n\n## Why\nx\n## Status\n\n**Done**\n":   "Done",
		"# A\n\n## Why\nx\n## Status: done\n":         "done",
		"# A\n\n## Metadata\n- Status: done\n":        "done",
		"# A\n\n## Orders\nStatus: done\n":            "",
		"# A\n\n```\nStatus: done\n```\n":             "",
		"# A\n\nStatus codes: done\n":                 "",
	} {
		if f, _ := markdown.Parse(text).Field("status"); f.Value != want || f.In(text) != want {
			t.Errorf("%q: got %+v, want %q", text, f, want)
		}
	}
}
