// Package text reads and edits text as editors save it: UTF-8, or UTF-16 with a byte order mark, with any line ending.
package text

import (
	"bytes"
	"slices"
	"strings"
	"unicode"

	xunicode "golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// NewDecoder returns the one decoder of users' files. It drops a byte order mark, and turns an invalid byte into U+FFFD.
func NewDecoder() transform.Transformer {
	return transform.Chain(xunicode.BOMOverride(transform.Nop), xunicode.UTF8.NewDecoder())
}

// Decode returns data as UTF-8 in which every line ends in "\n". Line numbers are those that an editor shows.
func Decode(data []byte) string {
	return strings.ReplaceAll(strings.ReplaceAll(DecodeVerbatim(data), "\r\n", "\n"), "\r", "\n")
}

// DecodeVerbatim is like [Decode] but keeps line endings.
func DecodeVerbatim(data []byte) string {
	decoded, _, _ := transform.Bytes(NewDecoder(), data) // it replaces bad input, and never fails
	return string(decoded)
}

// IsGarbled reports whether decoded text has lost a character, which happens when its file is not UTF-8.
func IsGarbled(decoded string) bool {
	return strings.Contains(decoded, string(unicode.ReplacementChar))
}

// GarbledPattern says why a pattern that [IsGarbled] cannot be relied on.
const GarbledPattern = "the policy has U+FFFD in place of a character that could not be read; save the policy file as UTF-8"

const (
	bomUTF8    = "\xef\xbb\xbf"
	bomUTF16LE = "\xff\xfe"
	bomUTF16BE = "\xfe\xff"
)

// IsUTF16 reports whether data begins with one of UTF-16's byte order marks.
func IsUTF16(data []byte) bool {
	return bytes.HasPrefix(data, []byte(bomUTF16LE)) || bytes.HasPrefix(data, []byte(bomUTF16BE))
}

// IsBinary reports whether data is not text: over 5% of its first 8,000 bytes are control bytes, and it is not UTF-16.
// Git's test, a single NUL, would let one byte hide a source file's lines.
func IsBinary(data []byte) bool {
	sample, control := data[:min(len(data), 8000)], 0
	for _, b := range sample {
		if b == 0x7f || b < ' ' && (b < '\t' || b > '\r') {
			control++
		}
	}
	return control*20 > len(sample) && !IsUTF16(data)
}

// Words returns the runs of letters and digits in text, in lower case.
func Words(text string) []string {
	return strings.FieldsFunc(strings.ToLower(text), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
}

// LineStarts holds the offset at which each line of a text starts. The first is 0, and one follows every "\n".
type LineStarts []int

// IndexLines finds the lines of a decoded text.
func IndexLines(text string) LineStarts {
	starts := make(LineStarts, 1, strings.Count(text, "\n")+1)
	for i := range len(text) {
		if text[i] == '\n' {
			starts = append(starts, i+1)
		}
	}
	return starts
}

// LineAt returns the number, from 1, of the line that holds an offset.
func (s LineStarts) LineAt(offset int) int {
	line, _ := slices.BinarySearch(s, offset+1)
	return max(line, 1)
}
