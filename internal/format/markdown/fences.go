package markdown

import (
	"bytes"

	"github.com/yuin/goldmark/v2/ast"
)

// parseFencesAsMeant is like [parse], but first edits source where CommonMark would read a fence otherwise than its
// author meant. The edits keep every offset.
func parseFencesAsMeant(source []byte) ast.Node {
	misread, balanced := innerClosers(source)
	if !balanced {
		misread = interruptedOpeners(source)
	}
	for _, f := range misread {
		f.disable()
	}
	root := parse(source)
	start, found := unclosedFence(root, source)
	if !found {
		return root
	}
	for line := range bytes.Lines(source[start:]) {
		fenceOn(line).disable()
	}
	return parse(source)
}

// A fence is a run of backticks or tildes that begins a line. Marks is empty for any other line.
type fence struct {
	marks   []byte // a part of the source
	hasInfo bool   // words follow, so it can only open a block
}

func fenceOn(line []byte) fence {
	const shortest = 3
	line = bytes.TrimLeft(line, " \t>-*+0123456789.)") // the marks of quotations and list items
	if len(line) == 0 || line[0] != '`' && line[0] != '~' {
		return fence{}
	}
	info := bytes.TrimLeft(line, string(line[:1]))
	if len(line)-len(info) < shortest || line[0] == '`' && bytes.IndexByte(info, '`') >= 0 {
		return fence{}
	}
	return fence{marks: line[:len(line)-len(info)], hasInfo: len(bytes.TrimSpace(info)) > 0}
}

func (f fence) disable() {
	for i := range f.marks {
		f.marks[i] = '\''
	}
}

// innerClosers returns the fences that close an example inside a code block, and that CommonMark takes for the end of the
// block itself. It also reports whether every fence is closed when they are read that way.
func innerClosers(source []byte) (closers []fence, balanced bool) {
	var outer fence
	depth := 0
	for line := range bytes.Lines(source) {
		switch f := fenceOn(line); {
		case f.marks == nil:
		case depth == 0:
			outer, depth = f, 1
		case !bytes.HasPrefix(f.marks, outer.marks):
		case f.hasInfo:
			depth++
		default:
			if depth--; depth > 0 {
				closers = append(closers, f)
			}
		}
	}
	return closers, depth == 0
}

// interruptedOpeners returns the fences that were left open until another block began. CommonMark would close each with
// the end of that other block.
func interruptedOpeners(source []byte) (openers []fence) {
	var open fence
	for line := range bytes.Lines(source) {
		switch f := fenceOn(line); {
		case open.marks == nil:
			open = f
		case !bytes.HasPrefix(f.marks, open.marks):
		case f.hasInfo:
			openers, open = append(openers, open), f
		default:
			open = fence{}
		}
	}
	return openers
}

// unclosedFence returns the start of the line that opens a code block which runs to the end of source.
func unclosedFence(root ast.Node, source []byte) (start int, found bool) {
	last := root
	for last.LastChild() != nil {
		last = last.LastChild()
	}
	block, ok := last.(*ast.CodeBlock)
	if !ok || block.CodeBlockKind != ast.CodeBlockKindFenced {
		return 0, false
	}
	lines := block.Value.Segments()
	if len(lines) == 0 || len(bytes.TrimSpace(source[lines[len(lines)-1].Stop:])) > 0 {
		return 0, false
	}
	return bytes.LastIndexByte(source[:block.Pos()], '\n') + 1, true
}
