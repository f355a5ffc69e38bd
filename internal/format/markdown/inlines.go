package markdown

import (
	"iter"
	"strings"

	"github.com/yuin/goldmark/v2/ast"
)

// A place is where a run of inline nodes stands.
type place struct {
	block, lead Span
	depth       int
}

// inlines visits the content of a paragraph, heading or table cell.
func (b *builder) inlines(parent ast.Node, at place) {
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
			lineStart = n.SoftLineBreak() || n.HardLineBreak() || lineStart && !hasLetter(n.Value.Str(b.source))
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
		b.show(s)
	}
}

func (b *builder) codeSpan(n *ast.CodeSpan, at place) {
	span := Span{at.block.Start, at.block.Start} // for the few that have no position
	if parts := n.Value.Indices(); !n.Value.IsOwned() && len(parts) > 0 {
		span = Span{parts[0].Start, parts[len(parts)-1].Stop}
	}
	b.mask(span)
	b.doc.Code = append(b.doc.Code, CodeSpan{
		Span: span, Text: n.Value.Value(b.source), Line: b.doc.LineAt(span.Start),
		Block: at.block, Lead: at.lead, Section: b.open,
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
