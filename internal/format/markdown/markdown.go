// Package markdown reduces a Markdown file to what rules ask about: its
// sections, its prose and its code spans. Every offset counts bytes of the text
// that was parsed.
package markdown

import (
	"bytes"
	"slices"
	"strings"

	"github.com/yuin/goldmark/v2/ast"

	"github.com/gatepost-action/gatepost/internal/format/text"
)

// A Document is a parsed file.
type Document struct {
	Text string
	// FrontMatter is what stands between the opening delimiters, from line 2.
	FrontMatter string
	// Prose is Text with all but its prose masked, byte for byte, so an offset
	// means the same in both. Code and other things that show without being
	// prose turn into [Opaque]; markup, comments, link targets and front matter
	// turn into spaces. Line breaks stay, and so do the bars between table cells.
	Prose string
	// Sections, Blocks and Code are in the order of the text.
	Sections []Section
	Blocks   []Block
	Code     []CodeSpan

	text.LineStarts
}

// Opaque stands in [Document.Prose] for each byte of code.
const Opaque = '`'

// A Span is the text from Start up to End.
type Span struct{ Start, End int }

// In returns the span's part of a document's Text or Prose.
func (s Span) In(content string) string { return content[s.Start:s.End] }

// A Section is a heading or a bold label, and what stands under it.
type Section struct {
	Title string // without markup, or a label's colon
	// Level is 1 to 6 for a heading and greater for a label. A section ends
	// where one of the same or a lesser level begins, and a label also ends with
	// its list item, quotation or table row.
	Level  int
	Line   int
	Body   Span // subsections included
	Filled bool // whether the body holds anything but comments, markup or a placeholder such as "TBD"
	Parent int  // index of the enclosing section, or -1
}

const deepestHeading = 6

// IsLabel reports whether the section opens with a label rather than a heading.
func (s Section) IsLabel() bool { return s.Level > deepestHeading }

// A Block is a paragraph or a heading.
type Block struct {
	Span
	IsHeading bool
	Intro     Span // the paragraph that introduces its list
	InList    bool // or in a quotation
	Section   int  // index of the innermost section at its start, or -1
}

// A CodeSpan is inline code.
type CodeSpan struct {
	Span    // of Text, without the backticks
	Text    string
	Line    int
	Block   Span // the paragraph, heading or table row that holds it
	Intro   Span // the paragraph that introduces its list, or its column's header
	Section int  // index of the innermost section, or -1
}

// Parse reads text whose lines end in "\n", as [text.Decode] returns it.
func Parse(content string) *Document { return read(content, parse) }

// ParseLenient is like [Parse], but reads fences as their author meant them: a code block may hold an example with fences
// of the same length, and a fence that is never closed hides nothing.
func ParseLenient(content string) *Document { return read(content, parseFencesAsMeant) }

func read(content string, syntaxTree func(source []byte) ast.Node) *Document {
	d := &Document{Text: content, LineStarts: text.IndexLines(content)}
	source, prose := []byte(content), bytes.Repeat([]byte{' '}, len(content))
	for _, start := range d.LineStarts[1:] {
		prose[start-1] = '\n'
	}
	var bodyStart int
	d.FrontMatter, bodyStart = frontMatter(content)
	copy(source, prose[:bodyStart])

	fixHeadingSpaces(source)

	if len(source) > largeSource {
		largeTreeLock.Lock()
		defer largeTreeLock.Unlock()
	}
	b := builder{doc: d, source: source, prose: prose, open: -1}
	b.blocks(syntaxTree(source), 0, Span{})
	b.closeSections(0, len(content))
	d.Prose = string(prose)
	for i, s := range d.Sections {
		d.Sections[i].Filled = strings.ContainsFunc(s.Body.In(d.Prose), isContent) && !IsStandIn(s.Body.In(d.Prose))
	}
	return d
}

// fixHeadingSpaces replaces a no-break space after a heading's "#" marks with ordinary spaces.
// Many keyboards type one when the key that gave "#" is still held.
func fixHeadingSpaces(source []byte) {
	for line := range bytes.Lines(source) {
		line = bytes.TrimLeft(line, " ")
		if rest := bytes.TrimLeft(line, "#"); len(rest) < len(line) && bytes.HasPrefix(rest, []byte("\u00a0")) {
			copy(rest, "  ")
		}
	}
}

func isContent(r rune) bool { return !strings.ContainsRune(" \t\n\u00a0\u3000:：-–—|[]\\", r) }

// standIns are placeholders for text that is yet to be written. "None" is not among them: it is an answer.
var standIns = []string{
	"", "tbd", "tba", "tbc", "todo", "wip", "n/a", "na", "not applicable", "pending", "coming soon",
	"to be determined", "to be defined", "to be decided", "to be added", "to be done", "待定", "待补充", "未定",
}

// IsStandIn reports whether prose is no more than "TBD", "N/A" or "...".
func IsStandIn(prose string) bool {
	core := strings.Trim(prose, " \t\n:：-–—[]().。…?")
	return strings.TrimSpace(prose) != "" && slices.ContainsFunc(standIns, func(s string) bool { return strings.EqualFold(s, core) })
}

// LineSpan returns the extent of a line, without its line break.
func (d *Document) LineSpan(line int) Span {
	if line < len(d.LineStarts) {
		return Span{d.LineStarts[line-1], d.LineStarts[line] - 1}
	}
	return Span{d.LineStarts[line-1], len(d.Text)}
}

// Line returns the text of a line.
func (d *Document) Line(line int) string { return d.LineSpan(line).In(d.Text) }
