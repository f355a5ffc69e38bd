package markdown

import (
	"slices"
	"strings"

	"github.com/yuin/goldmark/v2/ast"
)

var (
	// codeElements hold no prose.
	codeElements = []string{"code", "pre", "kbd", "samp", "tt", "script", "style"}
	// capitalElements count as HTML even in capitals. Others, such as <TITLE>, are more likely placeholders.
	capitalElements = strings.Fields("a b i u p br hr em ul ol li tr td th div img sub sup span " +
		"table thead tbody strong center h1 h2 h3 h4 h5 h6")
)

// A tag is anything between angle brackets.
type tag struct {
	name    string // in lower case
	closing bool
	prose   bool // words in brackets, such as <FEATURE NAME>, rather than markup
}

func readTag(text string) tag {
	inner, closing := strings.CutPrefix(text[1:], "/")
	name := strings.ToLower(inner[:max(strings.IndexAny(inner, " \t\n/>"), 0)])
	capital := len(text) > 1 && 'A' <= text[1] && text[1] <= 'Z'
	known := slices.Contains(capitalElements, name) || slices.Contains(codeElements, name)
	return tag{name: name, closing: closing, prose: (capital || name == "placeholder") && !known && !strings.Contains(text, "=")}
}

// inlineTag visits a tag or a comment.
func (b *builder) inlineTag(s Span) tag {
	t := readTag(s.In(b.doc.Text))
	switch {
	case t.prose:
		b.text(s)
	case t.name == "img":
		b.mask(s)
	case slices.Contains(codeElements, t.name):
		b.inCode = !t.closing
	}
	return t
}

// htmlBlock keeps the text between a block's tags as prose. Headings and summaries open sections, as they do when rendered.
func (b *builder) htmlBlock(n *ast.HTMLBlock, depth int) {
	lines := n.Value.Segments()
	if len(lines) == 0 {
		return
	}
	b.inCode = false
	at, end := lines[0].Start, lines[len(lines)-1].Stop
	titleStart := -1
	for at < end {
		length, markup := nextToken(b.doc.Text[at:end])
		token := Span{at, at + length}
		at = token.End
		if !markup {
			b.text(token)
			continue
		}
		t := b.inlineTag(token)
		switch level := t.sectionLevel(depth); {
		case level == 0:
		case !t.closing:
			titleStart = token.Start
		case titleStart >= 0:
			title := strings.TrimSpace(string(b.prose[titleStart:at]))
			b.openSection(Section{Title: title, Level: level, Line: b.doc.LineAt(titleStart), Body: Span{Start: at}}, titleStart)
			titleStart = -1
		}
	}
}

// sectionLevel returns the level of the section that the element names, or 0.
func (t tag) sectionLevel(depth int) int {
	if t.name == "summary" {
		return labelLevel(depth)
	}
	return slices.Index([]string{"h1", "h2", "h3", "h4", "h5", "h6"}, t.name) + 1
}

// nextToken measures the comment, tag or text that begins html.
func nextToken(html string) (length int, markup bool) {
	if strings.HasPrefix(html, "<!--") {
		if i := strings.Index(html[2:], "-->"); i >= 0 {
			return i + len("<!-->"), true
		}
		return len(html), true
	}
	length = len(html)
	if i := strings.IndexByte(html[1:], '<'); i >= 0 {
		length = i + 1
	}
	if i := strings.IndexByte(html[:length], '>'); html[0] == '<' && i > 1 && html[1] != ' ' {
		return i + 1, true
	}
	return length, false
}
