package markdown

import (
	"iter"
	"strings"
	"unicode"

	"github.com/yuin/goldmark/v2/ast"
)

// An inlineContext describes the block that holds some inline nodes. See [CodeSpan] for block and lead.
type inlineContext struct {
	block, lead Span
	depth       int
}

// inlines visits the content of a paragraph, heading or table cell.
func (b *builder) inlines(parent ast.Node, at inlineContext) {
	b.inCode = false
	mayLabel := parent.Kind() != ast.KindHeading
	lineStart := true
	for n := range descendants(parent) {
		switch n := n.(type) {
		case *ast.Strong:
			if mayLabel && lineStart && n.Parent() == parent {
				b.label(n, at.depth)
			}
			lineStart = false
		case *ast.Text:
			if !n.Value.IsOwned() {
				b.text(Span{n.Value.Index().Start, n.Value.Index().Stop})
			}
			lineStart = n.SoftLineBreak() || n.HardLineBreak() || lineStart && !strings.ContainsFunc(n.Value.Str(b.source), unicode.IsLetter)
		case *ast.CodeSpan:
			b.codeSpan(n, at)
			lineStart = false
		case *ast.RawHTML:
			if parts := n.Value.Indices(); len(parts) > 0 {
				b.inlineTag(Span{parts[0].Start, parts[len(parts)-1].Stop})
			}
		case *ast.AutoLink, *ast.Image:
			if start := n.Pos(); start >= 0 {
				b.mask(Span{start, start + 1})
			}
		}
	}
}

func (b *builder) text(s Span) {
	if b.inCode {
		b.mask(s)
	} else {
		b.keepProse(s)
	}
}

func (b *builder) codeSpan(n *ast.CodeSpan, at inlineContext) {
	span := Span{at.block.Start, at.block.Start} // for the few that have no position
	if parts := n.Value.Indices(); !n.Value.IsOwned() && len(parts) > 0 {
		span = Span{parts[0].Start, parts[len(parts)-1].Stop}
	}
	b.mask(span)
	b.doc.Code = append(b.doc.Code, CodeSpan{
		Span: span, Text: n.Value.Value(b.source), Line: b.doc.LineAt(span.Start),
		Block: at.block, Intro: at.lead, Section: b.open,
	})
}

// title returns the words of a heading or label.
func (b *builder) title(parent ast.Node) string {
	var title strings.Builder
	for n := range descendants(parent) {
		switch n := n.(type) {
		case *ast.Text:
			title.WriteString(n.Value.Value(b.source))
			if n.SoftLineBreak() || n.HardLineBreak() {
				title.WriteByte(' ')
			}
		case *ast.CodeSpan:
			title.WriteString(n.Value.Value(b.source))
		}
	}
	return strings.TrimSpace(title.String())
}

// descendants yields the nodes under root in the order of the text. It does not
// recurse, since emphasis nests without limit.
func descendants(root ast.Node) iter.Seq[ast.Node] {
	return func(yield func(ast.Node) bool) {
		for n := root.FirstChild(); n != nil && yield(n); {
			if child := n.FirstChild(); child != nil {
				n = child
				continue
			}
			for n.NextSibling() == nil {
				if n = n.Parent(); n == root {
					return
				}
			}
			n = n.NextSibling()
		}
	}
}

// The ranks of labels within one container. A label's section can contain labels of the later ranks.
const (
	colonLabel  = iota // **Criteria:** alone on its line
	plainLabel         // **Signing in** alone on its line
	inlineLabel        // **Given:** a known passkey
	ranks
)

// labelLevel returns the least level of a label that lies depth containers deep.
func labelLevel(depth int) int { return deepestHeading + 1 + depth*ranks }

// label opens a section if the bold text that begins a line is set off from the
// rest of it, rather than being the first words of a sentence.
func (b *builder) label(n *ast.Strong, depth int) {
	end := -1
	for child := range descendants(n) {
		switch child := child.(type) {
		case *ast.Text:
			end = child.Value.Index().Stop
		case *ast.CodeSpan:
			end = max(end, child.Value.Index().Stop)
		}
	}
	start := n.Pos()
	if start < 0 || end < start {
		return
	}
	rest := strings.TrimLeft(b.doc.Text[end:b.doc.LineSpan(b.doc.LineAt(end)).End], "*_` \t")
	if strings.HasPrefix(rest, "(") { // **Scope** (optional):
		const maxRemark = 80
		if i := strings.IndexByte(rest[:min(len(rest), maxRemark)], ')'); i >= 0 {
			rest = strings.TrimLeft(rest[i+1:], "*_ \t")
		}
	}
	full := b.title(n)
	title := strings.TrimRight(full, ":： ")
	after := strings.TrimLeft(rest, ":： \t")
	colon := title != full || after != rest

	var rank int
	switch {
	case after == "" || after == `\` || strings.HasPrefix(after, "<!--"):
		if rank = plainLabel; colon {
			rank = colonLabel
		}
	case colon, strings.HasSuffix(title, "."), strings.HasSuffix(title, "。"),
		strings.IndexAny(rest[:min(len(rest), len("—"))], "-–—|") == 0:
		rank = inlineLabel
	default:
		return
	}
	b.openSection(Section{Title: title, Level: labelLevel(depth) + rank, Line: b.doc.LineAt(start), Body: Span{Start: end}}, start)
}
