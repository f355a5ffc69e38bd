package markdown

import (
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"github.com/gatepost-action/gatepost/internal/testutil/proptest"
)

func TestSections(t *testing.T) {
	for name, tt := range map[string]struct{ text, want string }{
		"headings":        {"# A\n\nB *c*\n---\ntext\n\n### `D`\n", "1 A+, 3 B c+, 7 D"},
		"front matter":    {"---\ntags:\n- x\n---\n# A\n", "5 A"},
		"two rules":       {"---\n# A\n\nWords.\n\n---\n", "2 A+"},
		"code, comments":  {"# A\n```\n# B\n```\n# C\n<!--\n# D\n-->\n", "1 A+, 5 C"},
		"labels":          {"**A:** x\n**B**: y\n\n**C**\n\n**Bold** words\n", "1 A+, 2 B+, 4 C+"},
		"nested labels":   {"**A:**\n\n**B:** x\n", "1 A+, 3 B+"},
		"labels in items": {"- **A:**\n- [ ] **B:**\n  - x\n\ntext\n", "1 A, 2 B+"},
		"label in a row":  {"| k | v |\n|-|-|\n| **A** | x |\n| **B** | |\n\ntext\n", "3 A+, 4 B"},
		"html":            {"<h2>A</h2>\n\n<details><summary>B</summary>\n\nx\n</details>\n", "1 A+, 3 B+"},
	} {
		t.Run(name, func(t *testing.T) {
			var got []string
			for _, s := range Parse(tt.text).Sections {
				got = append(got, fmt.Sprint(s.Line, " ", s.Title, map[bool]string{true: "+"}[s.Filled]))
			}
			if diff := cmp.Diff(tt.want, strings.Join(got, ", ")); diff != "" {
				t.Error(diff)
			}
		})
	}
}

func TestProse(t *testing.T) {
	for text, want := range map[string]string{
		"a `bc` *d*":                          "a `` d",
		"[a](b \"c\") <!-- d --> e":           "a e",
		"for <FEATURE NAME> <b>only</b>":      "for <FEATURE NAME> only",
		"<div title=\"a\">b <!-- c --></div>": "b",
		"a <code>b</code> c":                  "a ` c",
		"<pre>\nab\n</pre>":                   "``",
		"---\na: b\n---\nc":                   "c",
		"[a]: b\n\nc":                         "c",
	} {
		if got := strings.Join(strings.Fields(Parse(text).Prose), " "); got != want {
			t.Errorf("prose of %q = %q, want %q", text, got, want)
		}
	}
}

func TestCodeSpans(t *testing.T) {
	d := Parse("---\na: b\n---\nNew:\n- x\n  `a/b`\n\n| Old |\n|-|\n| `c\\|d` |\n")
	var got []string
	for _, c := range d.Code {
		got = append(got, fmt.Sprint(c.Line, " ", c.Text, " ", c.Intro.In(d.Text)))
	}
	if diff := cmp.Diff([]string{"6 a/b New:", "10 c|d Old"}, got); diff != "" {
		t.Error(diff)
	}
	if d.FrontMatter != "a: b\n" || d.Line(6) != "  `a/b`" {
		t.Errorf("front matter %q, line 6 %q", d.FrontMatter, d.Line(6))
	}
}

func TestLimitsHideNothing(t *testing.T) {
	const n = 20_000
	for _, prefix := range []string{
		strings.Repeat("> ", n),
		strings.Repeat("- ", n),
		strings.Repeat("|a", n) + "\n" + strings.Repeat("|-", n) + "\n" + strings.Repeat("x\n", n),
	} {
		if !strings.HasSuffix(Parse(prefix+"last").Prose, "last") {
			t.Errorf("the text after %.8q… is not prose", prefix)
		}
	}
}

func TestOffsetsStayInTheText(t *testing.T) {
	piece := rapid.SampledFrom([]string{
		"\n", "\n\n", "# ", "#", "- ", "[ ] ", "> ", "\t", " ", "**", "`", "```", "|", "|-|", "\\", "---", "a", "é", ":",
		"<", ">", "<!--", "-->", "<h2>", "</h2>", "<div>", "[", "](x)", "![", "<http://a>",
	})
	proptest.Check(t, func(t *rapid.T) {
		text := strings.Join(rapid.SliceOfN(piece, 0, 40).Draw(t, "pieces"), "")
		d := Parse(text)
		for i := range len(text) {
			if c := d.Prose[i]; c != text[i] && (text[i] == '\n' || c != ' ' && c != Opaque) {
				t.Fatalf("prose %q differs at %d", d.Prose, i)
			}
		}
		var spans []Span
		for _, s := range d.Sections {
			spans = append(spans, s.Body)
		}
		for _, c := range d.Code {
			spans = append(spans, c.Span, c.Block, c.Intro)
		}
		for _, s := range spans {
			if s.Start < 0 || s.Start > s.End || s.End > len(text) {
				t.Fatalf("span %v", s)
			}
		}
	})
}

func TestHeadingSurvivesOddInput(t *testing.T) {
	for _, text := range []string{
		"##\u00a0Scope\n",
		strings.Repeat("[", maxMarks+1) + "\n\n## Scope\n",
		strings.Repeat("[a]: b\n", maxDefinitions+1) + "## Scope\n",
	} {
		if s := Parse(text).Sections; len(s) != 1 || s[0].Title != "Scope" {
			t.Errorf("%.20q has sections %+v", text, s)
		}
	}
}
