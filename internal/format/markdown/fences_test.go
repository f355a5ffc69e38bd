package markdown

import (
	"strings"
	"testing"
)

func TestFencesAsMeant(t *testing.T) {
	const nested = "```md\n# A\n```sh\nmake\n```\n# B\n```\n"
	for name, tt := range map[string]struct{ text, strict, lenient string }{
		"closed":                {"```\n# A\n```\n# B\n", "B", "B"},
		"closed at the end":     {"# A\n```\n# B\n```", "A", "A"},
		"nested":                {nested + "# C\n", "B", "C"},
		"nested, then a block":  {nested + "# C\n```go\n# D\n```\n# E\n", "B E", "C E"},
		"nested in a long one":  {"````\n```sh\n# A\n```\n````\n# B\n", "B", "B"},
		"only an opener inside": {"```\n```sh\n# A\n```\n# B\n", "B", "B"},
		"never closed":          {"# A\n~~~go\nx\n# B\n~~~sh\n# C\n", "A", "A B C"},
		"closed by the next":    {"```go\nx\n# A\n```go\n# B\n```\n# C\n", "C", "A C"},
		"never closed, quoted":  {"> ```\n> # A\n", "", "A"},
		"indented code":         {"# A\n\n    ```\n    # B\n", "A", "A"},
	} {
		titles := func(d *Document) string {
			var all []string
			for _, s := range d.Sections {
				all = append(all, s.Title)
			}
			return strings.Join(all, " ")
		}
		if strict, lenient := titles(Parse(tt.text)), titles(ParseLenient(tt.text)); strict != tt.strict || lenient != tt.lenient {
			t.Errorf("%s: got %q and %q, want %q and %q", name, strict, lenient, tt.strict, tt.lenient)
		}
	}
}
