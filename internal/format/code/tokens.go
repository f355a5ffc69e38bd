package code

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/gatepost-action/gatepost/internal/format/data"
)

type tokenKind int

const (
	punctuation tokenKind = iota
	word
	quoted
	// blockStart and blockEnd are put in by a layout.
	blockStart
	blockEnd
)

type token struct {
	kind  tokenKind
	text  string
	start int
	// first reports that no other token is before it on its line.
	first bool
}

func (t token) is(texts ...string) bool { return t.kind != quoted && slices.Contains(texts, t.text) }

// maxTokensInLine is more than a person writes, and less than a minifier does.
const maxTokensInLine = 5000

// tokens returns the words, strings and punctuation of the file.
func (f *File) tokens() ([]token, *data.Error) {
	var tokens []token
	lineStart := 0 // the index of the first token of the current line
	add := func(kind tokenKind, start, end int) {
		tokens = append(tokens, token{kind, f.Text[start:end], start, len(tokens) == lineStart})
	}
	for _, span := range f.Spans {
		switch span.Kind {
		case String:
			add(quoted, span.Start, span.End)
		case quotedName:
			add(word, span.Start, span.End)
		case Comment, heredoc:
		case Code:
			for at := span.Start; at < span.End; {
				r, size := utf8.DecodeRuneInString(f.Text[at:])
				switch rest := f.Text[at:span.End]; {
				case r == '\n':
					lineStart = len(tokens)
				case unicode.IsSpace(r):
				case isWordRune(r):
					size = f.syntax.wordLength(rest)
					add(word, at, at+size)
				case r == '\\' && strings.HasPrefix(rest, "\\\n"): // the line goes on
					size = 2
				default:
					if slices.Contains(operators, rest[:min(2, len(rest))]) {
						size = 2
					}
					add(punctuation, at, at+size)
				}
				if at += size; len(tokens)-lineStart > maxTokensInLine {
					return nil, &data.Error{Line: f.LineAt(at - 1), Message: "it is minified"}
				}
			}
		}
	}
	return tokens, nil
}

// operators are those of two characters that must not be taken for two of one.
var operators = []string{"=>", "->", "++", "--", "::", ":="}

func isWordRune(r rune) bool {
	return r == '_' || r == '$' || unicode.IsLetter(r) || unicode.IsDigit(r)
}

func (s *syntax) wordLength(text string) int {
	rest := strings.TrimLeftFunc(text, isWordRune)
	if rest != "" && strings.IndexByte(s.wordEnds, rest[0]) >= 0 && !strings.HasPrefix(rest[1:], "=") {
		rest = rest[1:]
	}
	return len(text) - len(rest)
}

// Squeeze writes a line as [Statement.Text] would, but without lexing it: strings and comments are taken for code.
func Squeeze(line string) string {
	var out strings.Builder
	for field := range strings.FieldsSeq(line) {
		last, _ := utf8.DecodeLastRuneInString(out.String())
		if first, _ := utf8.DecodeRuneInString(field); isWordRune(last) && isWordRune(first) {
			out.WriteByte(' ')
		}
		out.WriteString(field)
	}
	return strings.TrimSuffix(out.String(), ";")
}
