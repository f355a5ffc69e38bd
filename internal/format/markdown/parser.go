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

	// Past maxMarks, links and emphasis are text and nesting ends at plainDepth.
	maxMarks   = 1 << 18
	plainDepth = 6

	maxDefinitions = 2000    // lines of a paragraph that may define links
	largeSource    = 1 << 17 // bytes
)

var (
	withTables    = sync.OnceValue(func() parser.Parser { return fullParser(extension.NewTaskListItemParser(), extension.NewTableParser()) })
	withoutTables = sync.OnceValue(func() parser.Parser { return fullParser(extension.NewTaskListItemParser()) })
	plain         = sync.OnceValue(func() parser.Parser { return newParser(plainDepth) })

	// largeTreeLock lets one large source be parsed at a time, since a tree can take a hundred times its source's size.
	largeTreeLock sync.Mutex
)

// parse builds the syntax tree. Past the limits, nested markers and tables are
// read as plain text: nothing is hidden, and memory stays in proportion.
func parse(source []byte) ast.Node {
	if marks(source) > maxMarks {
		return plain().Parse(source)
	}
	if cells := cellBound(source); cells == 0 || cells > maxCells {
		return withoutTables().Parse(source)
	}
	return withTables().Parse(source)
}

// marks estimates the nodes that links, emphasis and containers would take.
func marks(source []byte) int {
	n := 0
	for _, mark := range []string{"*", "_", "[", "]", ">", "- ", "+ ", ". ", ") "} {
		n += bytes.Count(source, []byte(mark))
	}
	return n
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

// fullParser reads all of CommonMark.
func fullParser(extensions ...parser.Extension) parser.Parser {
	return newParser(maxDepth,
		parser.WithInlineParsers(util.Prioritized(parser.NewLinkParser(), 200), util.Prioritized(parser.NewEmphasisParser(), 500)),
		parser.WithParagraphTransformers(util.Prioritized[parser.ParagraphTransformer](linkDefinitions{}, 100)),
		parser.WithExtensions(extensions...),
	)
}

// newParser reads blocks down to a depth, code spans and HTML.
func newParser(depth int, more ...parser.Option) parser.Parser {
	return parser.New(append([]parser.Option{
		parser.WithDefaultParsers(false),
		parser.WithBlockParsers(
			util.Prioritized(parser.NewSetextHeadingParser(), 100),
			util.Prioritized(parser.NewThematicBreakParser(), 200),
			util.Prioritized[parser.BlockParser](depthLimited{parser.NewListParser(), depth}, 300),
			util.Prioritized(parser.NewListItemParser(), 400),
			util.Prioritized(parser.NewCodeBlockParser(), 500),
			util.Prioritized(parser.NewATXHeadingParser(), 600),
			util.Prioritized(parser.NewFencedCodeBlockParser(), 700),
			util.Prioritized[parser.BlockParser](depthLimited{parser.NewBlockquoteParser(), depth}, 800),
			util.Prioritized(parser.NewHTMLBlockParser(), 900),
			util.Prioritized(parser.NewParagraphParser(), 1000),
		),
		parser.WithInlineParsers(
			util.Prioritized(parser.NewCodeSpanParser(), 100),
			util.Prioritized(parser.NewAutoLinkParser(), 300),
			util.Prioritized(parser.NewRawHTMLParser(), 400),
		),
	}, more...)...)
}

// linkDefinitions extracts link definitions, except from very long paragraphs, where goldmark takes quadratic time.
type linkDefinitions struct{}

func (linkDefinitions) Transform(n *ast.Paragraph, reader text.Reader, pc parser.Context) {
	if len(n.Source()) <= maxDefinitions {
		parser.LinkReferenceParagraphTransformer.Transform(n, reader, pc)
	}
}

// depthLimited is a block parser that opens no container deeper than depth.
type depthLimited struct {
	parser.BlockParser
	depth int
}

func (s depthLimited) Open(parent ast.Node, reader text.Reader, pc parser.Context) (ast.Node, parser.State) {
	depth := 0
	for n := parent; n != nil; n = n.Parent() {
		depth++
	}
	if depth > s.depth {
		return nil, parser.NoChildren
	}
	return s.BlockParser.Open(parent, reader, pc)
}
