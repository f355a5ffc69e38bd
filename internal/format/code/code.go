// Package code tells a program's code from its comments and strings, and outlines its statements. It knows no grammar
// beyond brackets, blocks and where a statement ends, which is enough to find tests and functions.
package code

import (
	"sort"
	"strings"

	"github.com/alecthomas/chroma/v2"

	"github.com/gatepost-action/gatepost/internal/format/text"
	"github.com/gatepost-action/gatepost/internal/paths"
)

// A File is source code, cut into code, comments and strings.
type File struct {
	Text string
	// Spans cover Text in order.
	Spans []Span
	text.LineStarts

	syntax *syntax
	// unclosed reports that the text ends inside a string or a comment.
	unclosed bool
}

// A Kind is what a span holds.
type Kind int

// The kinds of span. A string includes the code that is interpolated into it. C#'s directives count as comments.
const (
	Code Kind = iota
	Comment
	String
	// quotedName is code: an identifier with odd characters, such as Kotlin's `adds prices`.
	quotedName
	// heredoc is a string that stands apart from its place in a statement.
	heredoc
)

var kinds = map[chroma.TokenType]Kind{
	chroma.Comment: Comment, chroma.String: String, chroma.Name: quotedName, chroma.StringHeredoc: heredoc,
}

// A Span is the text from Start up to End.
type Span struct {
	Kind       Kind
	Start, End int
}

// Lex cuts up text whose lines end in "\n". It accepts any text, and returns nil for a language that it does not know.
func Lex(language *paths.Language, content string) *File {
	s := syntaxes[language]
	if s == nil {
		return nil
	}
	content = strings.ToValidUTF8(content, "\ufffd")
	f := &File{Text: content, LineStarts: text.IndexLines(content), syntax: s}
	// The lexer does not say in which state it ends, but the kind that it gives to this last line does.
	const lastLine = "\n;"
	next, err := s.lexer().Tokenise(&chroma.TokeniseOptions{State: "root"}, content+lastLine)
	if err != nil {
		panic(err) // a pattern in this package is malformed
	}
	at := 0
	for token := next(); token != chroma.EOF; token = next() {
		span := Span{kinds[token.Type], at, min(at+len(token.Value), len(content))}
		at, f.unclosed = span.End, span.Kind != Code
		if last := len(f.Spans) - 1; last >= 0 && f.Spans[last].Kind == span.Kind {
			f.Spans[last].End = span.End
		} else if span.Start < span.End {
			f.Spans = append(f.Spans, span)
		}
	}
	return f
}

// SpanAt returns the span that holds the first character of a line that is not blank.
func (f *File) SpanAt(line int) Span {
	offset := f.LineStarts[min(max(line, 1), len(f.LineStarts))-1]
	offset = len(f.Text) - len(strings.TrimLeft(f.Text[offset:], " \t"))
	i := sort.Search(len(f.Spans), func(i int) bool { return f.Spans[i].End > offset })
	if i == len(f.Spans) {
		return Span{Code, offset, offset}
	}
	return f.Spans[i]
}

// IsQuoted reports whether the span is a comment or a string.
func (s Span) IsQuoted() bool { return s.Kind != Code && s.Kind != quotedName }

// In returns the span's part of a file's text.
func (s Span) In(f *File) string { return f.Text[s.Start:s.End] }

// Knows reports whether [Lex] can cut up a language, which may be nil.
func Knows(language *paths.Language) bool { return syntaxes[language] != nil }

// A Line is a line of a file, without its comments and the blanks before a comment that ends it.
type Line struct {
	Uncommented string
	// Bare also has a NUL in the place of each string.
	Bare string
}

// Lines returns the file's lines in order.
func (f *File) Lines() (lines []Line) {
	var uncommented, bare strings.Builder
	for _, span := range f.Spans {
		switch part := span.In(f); {
		case span.Kind == Comment:
			lineBreaks := strings.Repeat("\n", strings.Count(part, "\n"))
			uncommented.WriteString(lineBreaks)
			bare.WriteString(lineBreaks)
		case span.IsQuoted():
			uncommented.WriteString(part)
			bare.WriteString("\x00" + strings.Repeat("\n\x00", strings.Count(part, "\n")))
		default:
			uncommented.WriteString(part)
			bare.WriteString(part)
		}
	}
	whole, bareLines := strings.Split(f.Text, "\n"), strings.Split(bare.String(), "\n")
	for i, text := range strings.Split(uncommented.String(), "\n") {
		line := Line{text, bareLines[i]}
		if text != whole[i] {
			line = Line{strings.TrimRight(text, " \t"), strings.TrimRight(line.Bare, " \t")}
		}
		lines = append(lines, line)
	}
	return lines
}
