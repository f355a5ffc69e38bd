package markdown

import (
	"bytes"
	"sync"

	"github.com/yuin/goldmark/v2/ast"
	"github.com/yuin/goldmark/v2/extension"
	"github.com/yuin/goldmark/v2/parser"
	"github.com/yuin/goldmark/v2/text"
	"github.com/yuin/goldmark/v2/util"
)

const (
	maxDepth = 64      // of nodes; a level of a list takes two
	maxCells = 1 << 18 // cells in all of a document's tables
)

var (
	withTables    = sync.OnceValue(func() parser.Parser { return newParser(extension.NewTaskListItemParser(), extension.NewTableParser()) })
	withoutTables = sync.OnceValue(func() parser.Parser { return newParser(extension.NewTaskListItemParser()) })
)

// parse builds the syntax tree. Past the limits, nested markers and tables are
// read as plain text: nothing is hidden, and memory stays in proportion.
func parse(source []byte) ast.Node {
	if cells := cellBound(source); cells == 0 || cells > maxCells {
		return withoutTables().Parse(source)
	}
	return withTables().Parse(source)
}

// cellBound overestimates the number of table cells. Short rows are padded to
// the header's width, so it can grow with the square of the size.
func cellBound(source []byte) int {
	cells, width := 0, 0
	for line := range bytes.Lines(source) {
		if len(bytes.TrimSpace(line)) == 0 {
			width = 0
		}
		width = max(width, bytes.Count(line, []byte{'|'}))
		cells += width
	}
	return cells
}

// newParser returns goldmark's CommonMark parser with a limit on nesting.
func newParser(extensions ...parser.Extension) parser.Parser {
	return parser.New(
		parser.WithDefaultParsers(false),
		parser.WithBlockParsers(
			util.Prioritized(parser.NewSetextHeadingParser(), 100),
			util.Prioritized(parser.NewThematicBreakParser(), 200),
			util.Prioritized[parser.BlockParser](shallow{parser.NewListParser()}, 300),
			util.Prioritized(parser.NewListItemParser(), 400),
			util.Prioritized(parser.NewCodeBlockParser(), 500),
			util.Prioritized(parser.NewATXHeadingParser(), 600),
			util.Prioritized(parser.NewFencedCodeBlockParser(), 700),
			util.Prioritized[parser.BlockParser](shallow{parser.NewBlockquoteParser()}, 800),
			util.Prioritized(parser.NewHTMLBlockParser(), 900),
			util.Prioritized(parser.NewParagraphParser(), 1000),
		),
		parser.WithInlineParsers(
			util.Prioritized(parser.NewCodeSpanParser(), 100),
			util.Prioritized(parser.NewLinkParser(), 200),
			util.Prioritized(parser.NewAutoLinkParser(), 300),
			util.Prioritized(parser.NewRawHTMLParser(), 400),
			util.Prioritized(parser.NewEmphasisParser(), 500),
		),
		parser.WithParagraphTransformers(util.Prioritized(parser.LinkReferenceParagraphTransformer, 100)),
		parser.WithExtensions(extensions...),
	)
}

// shallow opens no container below maxDepth.
type shallow struct{ parser.BlockParser }

func (s shallow) Open(parent ast.Node, reader text.Reader, pc parser.Context) (ast.Node, parser.State) {
	depth := 0
	for n := parent; n != nil; n = n.Parent() {
		depth++
	}
	if depth > maxDepth {
		return nil, parser.NoChildren
	}
	return s.BlockParser.Open(parent, reader, pc)
}
