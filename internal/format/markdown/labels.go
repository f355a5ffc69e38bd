package markdown

import (
	"strings"
	"unicode"

	"github.com/yuin/goldmark/v2/ast"
)

// The ranks of labels in one container. Each can hold those after it.
const (
	announcing = iota // **Criteria:** alone on its line
	alone             // **Signing in** alone on its line
	runIn             // **Given:** a known passkey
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
		if i := strings.IndexByte(rest[:min(len(rest), maxAside)], ')'); i >= 0 {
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
		if rank = alone; colon {
			rank = announcing
		}
	case colon || strings.HasSuffix(title, ".") || strings.HasSuffix(title, "。") || strings.IndexAny(rest[:min(len(rest), len("—"))], "-–—|") == 0:
		rank = runIn
	default:
		return
	}
	b.openSection(Section{Title: title, Level: labelLevel(depth) + rank, Line: b.doc.LineAt(start), Body: Span{Start: end}}, start)
}

const maxAside = 80

func hasLetter(s string) bool { return strings.ContainsFunc(s, unicode.IsLetter) }
