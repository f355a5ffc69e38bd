package change

import (
	"regexp/syntax"
	"slices"
	"strings"
	"unicode/utf8"
)

// A literal is text that a match holds.
type literal struct {
	text string
	// after has the bytes of which one comes before the text. It is empty if any may.
	after string
	// rareEnd is the text from its rarest byte on. A search stops at each place that has the first byte, so this is quicker to rule out.
	rareEnd string
}

// commonBytes are those of source code, the most common first.
const commonBytes = " \tetrsnoiacl.d(),upm;f=hg'\"/:y{}b_v"

func newLiteral(text, after string) literal {
	rarity := func(i int) uint { return uint(strings.IndexByte(commonBytes, text[i])) } // greatest if it is not there
	rarest := 0
	for i := range len(text) - 2 { // a shorter end would be found too often
		if rarity(i) > rarity(rarest) {
			rarest = i
		}
	}
	return literal{text, after, text[rarest:]}
}

func (l literal) isIn(text string) bool {
	if !strings.Contains(text, l.rareEnd) {
		return false
	}
	for from := 0; ; from++ {
		i := strings.Index(text[from:], l.text)
		if i < 0 {
			return false
		}
		if from += i; l.after == "" || from > 0 && strings.IndexByte(l.after, text[from-1]) >= 0 {
			return true
		}
	}
}

// maxLiterals is about as many as can be looked for in less time than it takes to run the expression.
const maxLiterals = 16

// requiredLiterals returns literals of which every match of re holds one, or nil if it knows of none. After is as in a [literal].
func requiredLiterals(re *syntax.Regexp, after string) (literals []literal) {
	switch re.Op {
	case syntax.OpLiteral:
		if text := plainText(re); text != "" {
			return []literal{newLiteral(text, after)}
		}
	case syntax.OpCapture, syntax.OpPlus:
		return requiredLiterals(re.Sub[0], after)
	case syntax.OpConcat:
		for _, part := range re.Sub {
			if others := requiredLiterals(part, after); shortest(others) > shortest(literals) {
				literals = others
			}
			after = lastBytes(part, after)
		}
	case syntax.OpAlternate:
		for _, part := range re.Sub {
			others := requiredLiterals(part, after)
			if literals = append(literals, others...); others == nil || len(literals) > maxLiterals {
				return nil
			}
		}
	default:
	}
	return literals
}

// lastBytes returns the bytes of which one comes before the end of a match of re, given those before its start. Empty stands for any.
func lastBytes(re *syntax.Regexp, after string) (last string) {
	switch re.Op {
	case syntax.OpLiteral:
		text := plainText(re)
		return text[max(len(text)-1, 0):]
	case syntax.OpCharClass:
		for bounds := range slices.Chunk(re.Rune, 2) {
			if bounds[0] == 0 || bounds[1] >= utf8.RuneSelf {
				return ""
			}
			for r := bounds[0]; r <= bounds[1]; r++ {
				last += string(r)
			}
		}
	case syntax.OpCapture, syntax.OpConcat:
		for _, part := range re.Sub {
			after = lastBytes(part, after)
		}
		return after
	case syntax.OpStar, syntax.OpQuest:
		if repeated := lastBytes(re.Sub[0], ""); repeated != "" && after != "" {
			return repeated + after
		}
	case syntax.OpAlternate:
		for _, part := range re.Sub {
			others := lastBytes(part, "")
			if others == "" {
				return ""
			}
			last += others
		}
	default:
	}
	return last
}

// plainText returns the only text that a literal expression matches, or "". U+FFFD also matches a byte that is not UTF-8, and NUL stands
// for a string in lexed code.
func plainText(re *syntax.Regexp) string {
	if text := string(re.Rune); re.Flags&syntax.FoldCase == 0 && !strings.ContainsAny(text, "\ufffd\x00") {
		return text
	}
	return ""
}

func shortest(literals []literal) int {
	if literals == nil {
		return 0
	}
	return len(slices.MinFunc(literals, func(a, b literal) int { return len(a.text) - len(b.text) }).text)
}
