package markdown

import (
	"github.com/yuin/goldmark/v2/ast"
	table "github.com/yuin/goldmark/v2/extension/ast"
)

// A builder fills a Document in one walk of its syntax tree.
type builder struct {
	doc           *Document
	source, prose []byte
	open          int  // the innermost open section, or -1
	end           int  // where the last content ended
	inCode        bool // between inline <code> tags
}

// blocks visits the children of a container that lies depth containers deep.
func (b *builder) blocks(parent ast.Node, depth int, lead Span) {
	var previous Span // the paragraph just before n
	for n := parent.FirstChild(); n != nil; n = n.NextSibling() {
		var paragraph Span
		switch n := n.(type) {
		case *ast.Heading:
			b.heading(n)
		case *ast.Paragraph:
			paragraph = extent(n)
			b.doc.Blocks = append(b.doc.Blocks, Block{Span: paragraph, Intro: lead, InList: depth > 0, Section: b.open})
			b.inlines(n, inlineContext{block: paragraph, lead: lead, depth: depth})
		case *ast.CodeBlock:
			for _, line := range n.Value.Segments() {
				b.mask(Span{line.Start, line.Stop})
			}
		case *ast.HTMLBlock:
			b.htmlBlock(n, depth)
		case *ast.List:
			b.blocks(n, depth, previous)
		case *ast.ListItem, *ast.Blockquote:
			b.blocks(n, depth+1, lead)
			b.closeSections(labelLevel(depth+1), b.end)
		case *table.Table:
			b.table(n, depth+1)
		}
		previous = paragraph
	}
}

func (b *builder) heading(n *ast.Heading) {
	span := extent(n)
	line := b.doc.LineAt(max(n.Pos(), span.Start))
	body := Span{Start: max(span.End, n.Pos())}
	b.openSection(Section{Title: b.title(n), Level: n.Level, Line: line, Body: body}, b.doc.LineSpan(line).Start)
	b.doc.Blocks = append(b.doc.Blocks, Block{Span: span, IsHeading: true, Section: b.doc.Sections[b.open].Parent})
	b.inlines(n, inlineContext{block: span})
}

func (b *builder) table(n *table.Table, depth int) {
	var headers []Span
	for cell := range n.FirstChild().Children() {
		headers = append(headers, extent(cell))
	}
	b.row(n.FirstChild(), depth, make([]Span, len(headers)))
	if body := n.FirstChild().NextSibling(); body != nil {
		for row := range body.Children() {
			b.row(row, depth, headers)
		}
	}
}

func (b *builder) row(n ast.Node, depth int, headers []Span) {
	line := b.doc.LineSpan(b.doc.LineAt(max(n.Pos(), 0)))
	cell := n.FirstChild()
	for i := 0; cell != nil && i < len(headers); i, cell = i+1, cell.NextSibling() {
		b.inlines(cell, inlineContext{block: line, lead: headers[i], depth: depth})
	}
	for i := line.Start; i < line.End; i++ {
		if b.source[i] == '|' && b.prose[i] == ' ' {
			b.prose[i] = '|'
		}
	}
	b.closeSections(labelLevel(depth), line.End)
}

// openSection starts s. The sections that it ends close at the offset of its title.
func (b *builder) openSection(s Section, at int) {
	b.closeSections(s.Level, at)
	s.Parent, b.open = b.open, len(b.doc.Sections)
	b.doc.Sections = append(b.doc.Sections, s)
}

// closeSections ends the open sections of a level or deeper.
func (b *builder) closeSections(level, at int) {
	for b.open >= 0 && b.doc.Sections[b.open].Level >= level {
		s := &b.doc.Sections[b.open]
		s.Body.End, b.open = max(at, s.Body.Start), s.Parent
	}
}

// keepProse copies a span of the source into the prose.
func (b *builder) keepProse(s Span) {
	copy(b.prose[s.Start:s.End], b.source[s.Start:s.End])
	b.end = max(b.end, s.End)
}

// mask fills a span of the prose with [Opaque].
func (b *builder) mask(s Span) {
	for i := s.Start; i < s.End; i++ {
		if b.source[i] != '\n' {
			b.prose[i] = Opaque
		}
	}
	b.end = max(b.end, s.End)
}

// extent returns the span of a block's inline content.
func extent(n ast.Node) Span {
	block, ok := n.(ast.BlockNode)
	if !ok || len(block.Source()) == 0 {
		return Span{}
	}
	lines := block.Source()
	return Span{lines[0].Start, lines[len(lines)-1].Stop}
}
