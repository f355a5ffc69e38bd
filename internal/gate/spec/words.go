package spec

import (
	"slices"
	"strings"
)

// A set is a set of words or paths.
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

// skip returns words without the leading ones that are in the set.
func (s set) skip(words []string) []string {
	for len(words) > 0 && s[words[0]] {
		words = words[1:]
	}
	return words
}

// maxContext is how many bytes are read on each side of a match. It keeps the rules linear however long a line is.
const maxContext = 160

var sentenceEnds = []string{". ", ".\n", "! ", "? ", "; ", "。", "；", "\n\n"}

// sentenceBefore returns the unfinished sentence that ends text.
func sentenceBefore(text string) string {
	text = text[max(len(text)-maxContext, 0):]
	for _, end := range sentenceEnds {
		if i := strings.LastIndex(text, end); i >= 0 {
			text = text[i+len(end):]
		}
	}
	return text
}

// sentenceAfter returns the rest of the sentence that begins text.
func sentenceAfter(text string) string {
	text = text[:min(len(text), maxContext)]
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

// byteAt returns text[i], or a line break if i is out of range.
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

func lastWords(words []string, n int) []string { return words[max(len(words)-n, 0):] }

func hasAnyPrefix(content string, prefixes []string) bool {
	return slices.ContainsFunc(prefixes, func(prefix string) bool { return strings.HasPrefix(content, prefix) })
}

func list(items string) []string { return strings.Split(items, ", ") }
