package code

import "slices"

// depthChange says how a token changes the number of open brackets.
func depthChange(t token) int {
	switch {
	case t.is("(", "[", "{"):
		return 1
	case t.is(")", "]", "}"):
		return -1
	}
	return 0
}

func mark(kind tokenKind, at int) token { return token{kind: kind, start: at} }

var pythonCompounds = []string{"def", "class", "async", "if", "elif", "else", "for", "while", "with", "try", "except", "finally"}

// indentedBlocks marks Python's blocks, and ends each logical line with a semicolon.
func indentedBlocks(f *File, tokens []token) (out []token) {
	var indents []int // of the lines that opened the current blocks
	var lead token    // the first token of the logical line
	depth, indent, end := 0, 0, 0
	opened := false // whether the logical line has had its colon
	for i, t := range tokens {
		if t.first && depth <= 0 {
			lead, indent, opened = t, t.start-f.LineStarts[f.LineAt(t.start)-1], false
			out = append(out, token{text: ";", start: end})
			for ; len(indents) > 0 && indent <= indents[len(indents)-1]; indents = indents[:len(indents)-1] {
				out = append(out, mark(blockEnd, end))
			}
		}
		depth, end = depth+depthChange(t), t.start+len(t.text)
		endsLine := i+1 == len(tokens) || tokens[i+1].first
		if t.is(":") && depth == 0 && !opened && (endsLine || lead.is(pythonCompounds...)) {
			t, indents, opened = mark(blockStart, t.start), append(indents, indent), true
		}
		out = append(out, t)
	}
	for range indents {
		out = append(out, mark(blockEnd, end))
	}
	return out
}

// keywordBlocks marks Ruby's blocks, which run from the end of a header such as "def total(a)" to "end".
func keywordBlocks(_ *File, tokens []token) (out []token) {
	var headers []int // for each header that has not ended, the number of brackets and blocks around it
	depth := 0
	inHeader := func() bool { return len(headers) > 0 && headers[len(headers)-1] == depth }
	open := func(at int) { out, depth = append(out, mark(blockStart, at)), depth+1 }
	for i := 0; i < len(tokens); i++ {
		t, before, after := tokens[i], tokenAt(tokens, i-1), tokenAt(tokens, i+1)
		if inHeader() && (t.first && !before.is(",", "&", "|", ".") && !t.is(".") || t.is(";", "then", "end")) {
			headers = headers[:len(headers)-1]
			open(t.start)
		}
		touches := func(a, b token) bool { return a.start+len(a.text) == b.start }
		isName := before.is(".", "def", "::") && !t.first || before.is(":", "@") && touches(before, t) || after.is(":") && touches(t, after)
		startsValue := t.first || before.is("=", "(", "[", "{", ",", ";", "|", "&", "<", "+", "=>", ":", "then", "else", "do")
		switch {
		case t.kind != word || isName:
			out, depth = append(out, t), depth+depthChange(t)
		case t.is("end"):
			out, depth = append(out, mark(blockEnd, t.start+len(t.text))), depth-1
		case t.is("else"): // it parts two statements, where other languages go on with one
			semicolon := token{kind: punctuation, text: ";", start: t.start}
			out = append(out, semicolon, t, semicolon)
		case t.is("do") && inHeader() && isLoop(out):
		case t.is("do", "begin"):
			open(t.start)
		case t.is("class", "module", "case"), t.is("def") && !isEndless(tokens[i:]), startsValue && t.is("if", "unless", "while", "until", "for"):
			out, headers = append(out, t), append(headers, depth)
		default:
			out = append(out, t)
		}
		if t.is("do", "{") && !isName && after.is("|") { // drop the block's parameters
			if i += 2 + slices.IndexFunc(tokens[i+2:], func(t token) bool { return t.is("|") }); i+1 < len(tokens) {
				tokens[i+1].first = true
			}
		}
	}
	return out
}

func tokenAt(tokens []token, i int) token {
	if i < 0 || i >= len(tokens) {
		return token{}
	}
	return tokens[i]
}

// isLoop reports whether the last line of tokens is the header of a loop, which may end in "do".
func isLoop(tokens []token) bool {
	for i, t := range slices.Backward(tokens) {
		if isKeyword := t.is("while", "until", "for") && !tokenAt(tokens, i-1).is("."); isKeyword || t.first {
			return isKeyword
		}
	}
	return false
}

// isEndless reports whether tokens begin with a method that has no "end", as in "def total = a + b".
func isEndless(tokens []token) bool {
	depth := 0
	for i := 2; i < len(tokens) && (depth > 0 || !tokens[i].first && !tokens[i].is(";")); i++ {
		t, before := tokens[i], tokens[i-1]
		if depth += depthChange(t); depth == 0 && t.is("=") && (before.is(")") || before.start+len(before.text) < t.start) {
			return before.is(")") || tokens[i-2].is("def", ".")
		}
	}
	return false
}
