package code

import (
	"iter"
	"slices"
	"strconv"
	"strings"

	"github.com/gatepost-action/gatepost/internal/format/data"
)

// A Statement is a statement or a declaration.
type Statement struct {
	// Text is its code in a form that no formatter changes: a space stands only between two words, each string is "" and
	// each block is {}. So a test reads `it("",()=>{})` or `def test_total(self){}`.
	Text string
	// Annotations are its decorators or attributes.
	Annotations []*Statement
	// Body holds the statements of its blocks.
	Body []*Statement
	// Line is where Text begins, after the annotations.
	Line int
	// Span includes the body, but not the annotations.
	Span Span

	strings []string // without their quotes
}

// Fill returns Text[start:end] with its strings put back, between double quotes.
func (s *Statement) Fill(start, end int) string {
	var out strings.Builder
	parts := strings.Split(s.Text[start:end], `""`)
	for i, n := 0, strings.Count(s.Text[:start], `""`); i < len(parts); i, n = i+1, n+1 {
		if out.WriteString(parts[i]); i+1 < len(parts) && n < len(s.strings) {
			out.WriteString(`"` + s.strings[n] + `"`)
		}
	}
	return out.String()
}

// Strings returns the strings in Text[start:end], without their quotes.
func (s *Statement) Strings(start, end int) []string {
	from := min(strings.Count(s.Text[:start], `""`), len(s.strings))
	return s.strings[from:min(from+strings.Count(s.Text[start:end], `""`), len(s.strings))]
}

// Filled returns Text with its strings put back.
func (s *Statement) Filled() string { return s.Fill(0, len(s.Text)) }

// Walk visits statements and all those within them, in the order of the text.
func Walk(statements []*Statement) iter.Seq[*Statement] {
	return func(yield func(*Statement) bool) { walk(statements, yield) }
}

func walk(statements []*Statement, yield func(*Statement) bool) bool {
	return !slices.ContainsFunc(statements, func(s *Statement) bool { return !yield(s) || !walk(s.Body, yield) })
}

// Outline returns the file's top statements. It fails if the file is minified, or its brackets do not pair up.
func (f *File) Outline() ([]*Statement, *data.Error) {
	if f.unclosed && len(f.Spans) > 0 && !strings.HasPrefix(f.Spans[len(f.Spans)-1].In(f), "__END__") {
		return nil, &data.Error{Line: f.LineAt(f.Spans[len(f.Spans)-1].Start), Message: "a string or a comment is never closed"}
	}
	tokens, err := f.tokens()
	if err != nil {
		return nil, err
	}
	if f.syntax.layout != nil {
		tokens = f.syntax.layout(f, tokens)
	}
	p := parser{file: f, rest: tokens}
	statements := p.block()
	if len(p.rest) > 0 {
		p.fail(p.rest[0], "a bracket or a block is closed that was not opened")
	}
	if p.err != nil {
		return nil, p.err
	}
	return statements, nil
}

// maxDepth bounds the nesting of brackets and blocks, and so the stack.
const maxDepth = 200

type parser struct {
	file  *File
	rest  []token
	last  token // the one taken before rest
	depth int
	err   *data.Error
}

// A draft is a statement that is being read.
type draft struct {
	Statement
	text strings.Builder
}

func (p *parser) fail(at token, message string) {
	if p.rest = nil; p.err == nil {
		p.err = &data.Error{Line: p.file.LineAt(at.start), Message: message}
	}
}

func (p *parser) peek() token { return tokenAt(p.rest, 0) }

func (p *parser) take() token {
	p.last, p.rest = p.rest[0], p.rest[1:]
	return p.last
}

func (p *parser) atClose() bool {
	return len(p.rest) == 0 || p.peek().kind == blockEnd || depthChange(p.peek()) < 0
}

func (p *parser) block() (statements []*Statement) {
	var annotations []*Statement
	for !p.atClose() {
		switch next := p.peek(); {
		case next.is(";"):
			p.take()
		case next.kind == punctuation && next.is(p.file.syntax.annotation):
			annotations = append(annotations, p.read(p.annotation))
		default:
			s := p.read(p.statement)
			s.Annotations, annotations = annotations, nil
			statements = append(statements, s)
		}
	}
	return statements
}

func (p *parser) read(parts func(*draft)) *Statement {
	start := p.peek().start
	var d draft
	parts(&d)
	s := d.Statement
	s.Text, s.Line, s.Span = d.text.String(), p.file.LineAt(start), Span{Code, start, max(start, p.last.start+len(p.last.text))}
	s.Span.End = min(s.Span.End, len(p.file.Text))
	return &s
}

// annotation reads @a.b(c), #[a], #![a] or [a].
func (p *parser) annotation(d *draft) {
	if p.peek().is("@") {
		for p.part(d); p.peek().kind == word && p.last.kind == punctuation || p.peek().is(".", ":"); {
			p.part(d)
		}
	}
	for p.peek().is("#", "!") && p.file.syntax.annotation == "#" {
		p.part(d)
	}
	if p.peek().is("(", "[") {
		p.part(d)
	}
}

var (
	// A statement goes on after a line that ends in one of trailing, or before one that begins with one of leading.
	trailing = []string{",", ".", "=", ":=", "&", "|", "+", ":", "=>", "->", "else", "and", "or"}
	leading  = []string{".", "?", ":", "&", "|", "=", ",", "{", "else", "catch", "finally"}
)

func (p *parser) statement(d *draft) {
	for keyword := p.peek(); ; {
		// The statement under "if (x)" may stand on the next line, without braces.
		isCondition := p.peek().is("(") && p.last == keyword && keyword.is("if", "while", "for")
		endedBlock := p.part(d)
		next := p.peek()
		if p.last.is("else") {
			keyword = next
		}
		mayEnd := endedBlock || next.first && !p.file.syntax.semicolons && !isCondition && !p.last.is(trailing...)
		goesOn := next.kind == blockStart || next.is(leading...) || endedBlock && !next.first && next.is("(", "if", "unless")
		inHeader := p.file.syntax.bareHeaders && keyword.is("if", "for", "switch") && !endedBlock
		if p.atClose() || next.is(";") && !inHeader || mayEnd && !goesOn {
			return
		}
	}
}

var closers = map[string]string{"(": ")", "[": "]", "{": "}"}

// part reads a token, or a pair of brackets with what they hold. It reports whether that was a block.
func (p *parser) part(d *draft) (isBlock bool) {
	s, before := p.file.syntax, p.last
	t := p.take()
	isBlock = t.kind == blockStart || t.is("{") && !s.bracesAreValues && !before.is(s.literalAfter...)
	switch {
	case isBlock:
		d.text.WriteString("{}")
		p.within(t, func() { d.Body = append(d.Body, p.block()...) })
	case depthChange(t) > 0:
		d.text.WriteString(t.text)
		p.within(t, func() {
			for !p.atClose() {
				p.part(d)
			}
		})
		d.text.WriteString(closers[t.text])
	case t.kind == quoted:
		d.text.WriteString(`""`)
		d.strings = append(d.strings, unquote(t.text))
	case t.is(",") && p.atClose(): // formatters add and drop it
	default:
		if t.kind == word && before.kind == word && d.text.Len() > 0 {
			d.text.WriteByte(' ')
		}
		d.text.WriteString(strings.ReplaceAll(t.text, `"`, "'"))
	}
	return isBlock
}

// within reads what an opening bracket holds, and its closing bracket.
func (p *parser) within(open token, read func()) {
	if p.depth++; p.depth > maxDepth {
		p.fail(open, "brackets are nested over "+strconv.Itoa(maxDepth)+" deep")
	}
	read()
	p.depth--
	if len(p.rest) == 0 || p.take().text != closers[open.text] {
		p.fail(open, "a bracket or a block is never closed")
	}
}

func unquote(literal string) string {
	if quote := literal[:1]; strings.ContainsAny(quote, "\"'`") {
		return strings.Trim(literal, quote)
	}
	return literal
}
