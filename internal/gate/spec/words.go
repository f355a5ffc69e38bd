package spec

import (
	"slices"
	"strings"
)

// A set is a vocabulary.
type set map[string]bool

func setOf(list string) set {
	s := set{}
	for word := range strings.FieldsSeq(list) {
		s[word] = true
	}
	return s
}

func (s set) hasAny(words []string) bool {
	return slices.ContainsFunc(words, func(word string) bool { return s[word] })
}

// reach is how many bytes of a sentence are read on each side of a match. It
// keeps the rules linear however long a line is.
const reach = 160

var sentenceEnds = []string{". ", ".\n", "! ", "? ", "; ", "。", "；", "\n\n"}

// sentenceBefore returns the unfinished sentence that ends text.
func sentenceBefore(text string) string {
	text = text[max(len(text)-reach, 0):]
	for _, end := range sentenceEnds {
		if i := strings.LastIndex(text, end); i >= 0 {
			text = text[i+len(end):]
		}
	}
	return text
}

// sentenceAfter returns the rest of the sentence that begins text.
func sentenceAfter(text string) string {
	text = text[:min(len(text), reach)]
	for _, end := range sentenceEnds {
		text, _, _ = strings.Cut(text, end)
	}
	return text
}

// indexes returns the offset of each occurrence of word in text.
func indexes(text, word string) []int {
	var offsets []int
	for at := 0; ; at += len(word) {
		i := strings.Index(text[at:], word)
		if i < 0 {
			return offsets
		}
		at += i
		offsets = append(offsets, at)
	}
}

// byteAt returns a line break outside the text.
func byteAt(text string, i int) byte {
	if i < 0 || i >= len(text) {
		return '\n'
	}
	return text[i]
}

func isWordByte(c byte) bool {
	return c == '_' || '0' <= c && c <= '9' || 'a' <= c && c <= 'z' || 'A' <= c && c <= 'Z'
}

func containsAny(text string, parts []string) bool {
	return slices.ContainsFunc(parts, func(part string) bool { return strings.Contains(text, part) })
}

// firstWord and lastWord return "" when there are no words.
func firstWord(words []string) string { return strings.Join(words[:min(len(words), 1)], "") }
func lastWord(words []string) string  { return strings.Join(words[max(len(words)-1, 0):], "") }
