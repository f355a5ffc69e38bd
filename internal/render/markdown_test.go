package render

import (
	"fmt"
	"html"
	"regexp"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/yuin/goldmark/v2/extension"
	"github.com/yuin/goldmark/v2/parser"
	goldhtml "github.com/yuin/goldmark/v2/renderer/html"
	"pgregory.net/rapid"

	"github.com/gatepost-action/gatepost/internal/report"
	"github.com/gatepost-action/gatepost/internal/testutil/proptest"
)

var (
	tag      = regexp.MustCompile(`</?\w+`)
	anyTag   = regexp.MustCompile(`<[^>]*>`)
	link     = regexp.MustCompile(`<a href="` + regexp.QuoteMeta(fileURL) + `[\w%./~-]*(\?plain=1)?#L1">|</a>`)
	codeSpan = regexp.MustCompile(`<code>[^<]*</code>`)
	// What GitHub acts on in the text of the HTML, outside code.
	active = regexp.MustCompile(`(?i)@|\$|#\d|gh-\d|:[\w+-]+:|://|www\.`)
)

func toHTML(t rapid.TB, markdown string) string {
	source := []byte(markdown)
	doc := parser.New(parser.WithExtensions(extension.NewGFMParser())).Parse(source)
	var b strings.Builder
	renderer := goldhtml.New(goldhtml.WithUnsafe(), goldhtml.WithExtensions(extension.NewGFMHTMLRenderer()))
	if err := renderer.Render(&b, source, doc); err != nil {
		t.Fatal(err)
	}
	return b.String()
}

// markup generates text that is dense with Markdown, between whatever ends.
func markup(without string) *rapid.Generator[string] {
	pieces := slices.DeleteFunc([]string{
		"`", "``", "```", "\\", "*", "**", "_", "~~", "[", "]", "]:", "(", ")", "!", "<", ">", "|", "&", "#", "-", "+", "=", ":", ".", `"`, "'",
		" ", "    ", "\n", "\r", "\t", "\u202e", "\u00a0", "\xff", "a", "1", "1. ", "日", "---", "[ ] ", "[^1]", "[!NOTE]", "&lt;", "&#64;",
		"<img src=x>", "</details>", "<!--", "[a](b)", "@team", "#12", "GH-3", ":tada:", "$x$", "https://a.example", "www.", "a@b.example",
	}, func(piece string) bool { return strings.ContainsAny(piece, without) })
	return rapid.Map(rapid.SliceOfN(rapid.SampledFrom(pieces), 1, 10), func(s []string) string { return strings.Join(s, "") }).
		Filter(func(s string) bool { return strings.TrimSpace(s) != "" })
}

func TestReportTextAddsNoMarkup(t *testing.T) {
	render := func(t rapid.TB, text string) (page string, tags []string) {
		page = toHTML(t, Markdown(everywhere(text), MarkdownOptions{FileURL: fileURL}))
		page = link.ReplaceAllString(codeSpan.ReplaceAllString(page, " "), "")
		return page, tag.FindAllString(page, -1)
	}
	_, want := render(t, "plain")
	proptest.Check(t, func(t *rapid.T) {
		page, got := render(t, markup("").Draw(t, "text"))
		if !slices.Equal(got, want) {
			t.Fatalf("the structure changed:\n%s", page)
		}
		if word := active.FindString(html.UnescapeString(anyTag.ReplaceAllString(page, " "))); word != "" {
			t.Fatalf("%q stands outside code:\n%s", word, page)
		}
	})
}

func TestMessagesReadAsWritten(t *testing.T) {
	proptest.Check(t, func(t *rapid.T) {
		words, name := strings.TrimSpace(Visible(markup("`").Draw(t, "words"))), markup("").Draw(t, "name")
		page := toHTML(t, inline(words+" "+report.Code(name)))
		got := html.UnescapeString(anyTag.ReplaceAllString(page, ""))
		if want := words + " " + Visible(name) + "\n"; got != want {
			t.Fatalf("got %q, want %q", got, want)
		}
	})
}

func TestLinks(t *testing.T) {
	for want, f := range map[string]report.Finding{
		"[`a.go:3`](" + fileURL + "a.go#L3)":                           {Path: "a.go", Line: 3},
		"[`A.MD:3`](" + fileURL + "A.MD?plain=1#L3)":                   {Path: "A.MD", Line: 3},
		"[`a.md`](" + fileURL + "a.md)":                                {Path: "a.md"},
		"[`é (1)/#&+?`](" + fileURL + "%C3%A9%20%281%29/%23%26%2B%3F)": {Path: "é (1)/#&+?"},
		"`a.go`": {Path: "a.go", Gone: true},
		"`S-1`":  {},
	} {
		got := Markdown(report.New([]report.Result{found(spec("r", "S-1"), f)}), MarkdownOptions{FileURL: fileURL})
		if !strings.Contains(got, "\n  - "+want+"\n") {
			t.Errorf("no %s in:\n%s", want, got)
		}
	}
}

func TestEveryLimitKeepsTheHeadlineAndWholeItems(t *testing.T) {
	r := sample()
	whole := Markdown(r, MarkdownOptions{})
	for limit := 1; limit <= len(whole); limit++ {
		got := Markdown(r, MarkdownOptions{MaxBytes: limit})
		kept, _, shortened := strings.Cut(got, "\n> ")
		if len(got) > max(limit, 300) || !strings.Contains(got, Headline(r)) || shortened == (got == whole) {
			t.Fatalf("limit %d:\n%s", limit, got)
		}
		if strings.Contains(got, "<details>") != strings.Contains(got, "</details>") {
			t.Fatalf("limit %d leaves the fold open:\n%s", limit, got)
		}
		for line := range strings.Lines(kept) {
			// A shared fix moves up to the last finding that is kept.
			item, _, _ := strings.Cut(strings.TrimSuffix(line, "\n"), "<br>")
			if !strings.Contains(whole, item+"\n") && !strings.Contains(whole, item+"<br>") {
				t.Fatalf("limit %d cuts %q", limit, line)
			}
		}
	}
}

func TestThousandsOfFindingsFitAComment(t *testing.T) {
	const total, limit = 3000, 65000
	findings := make([]report.Finding, total)
	for i := range findings {
		findings[i] = report.Finding{Path: fmt.Sprintf("仕様/%d.md", i), Line: 1, Message: strings.Repeat("未決定", 10), Hint: "決める"}
	}
	findings[0].Message = strings.Repeat("長", limit)
	got := Markdown(report.New([]report.Result{found(spec("r", ""), findings...)}), MarkdownOptions{FileURL: fileURL, MaxBytes: limit})
	if len(got) > limit || len(got) < limit-500 || !utf8.ValidString(got) {
		t.Errorf("%d bytes; valid: %t", len(got), utf8.ValidString(got))
	}
	for _, want := range []string{"Failed: 3000 errors", "決める", leftOut(total - strings.Count(got, "\n  - "))} {
		if strings.Count(got, want) != 1 {
			t.Errorf("want %q once", want)
		}
	}
}
