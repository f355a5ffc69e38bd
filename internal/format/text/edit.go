package text

import (
	"bytes"
	"errors"
	"fmt"
	"strings"
	"unicode/utf8"

	"github.com/aymanbagabas/go-udiff"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
)

// An Edit replaces the bytes from Start up to End of a file's [Decode]d text with New, whose lines end in "\n".
type Edit struct {
	Start, End int
	New        string
}

// Apply makes edits, which are in order and do not overlap, to the file that holds data. Every other byte stays as it
// is, even an invalid one. New text takes the file's encoding and its commonest line ending.
func Apply(data []byte, edits []Edit) ([]byte, error) {
	bom, enc := encodingOf(data)
	content, c := Decode(data), cursor{Encoding: enc, raw: data[len(bom):], decoded: DecodeVerbatim(data)}
	ending := lineEnding(c.decoded)
	out, cr, lf := []byte(bom), c.encode("\r"), c.encode("\n")
	write := func(more []byte) {
		if bytes.HasSuffix(out, cr) && bytes.HasPrefix(more, lf) { // two line endings must not fuse into one
			out = append(out, cr...)
		}
		out = append(out, more...)
	}
	var want strings.Builder
	at := 0
	for _, e := range edits {
		inRange := at <= e.Start && e.Start <= e.End && e.End <= len(content)
		if !inRange || !utf8.ValidString(content[at:e.Start]) || !utf8.ValidString(content[e.Start:e.End]) {
			return nil, fmt.Errorf("the edit of %d-%d is out of order, out of range or within a character", e.Start, e.End)
		}
		want.WriteString(content[at:e.Start] + e.New)
		write(c.advance(e.Start - at))
		write(c.encode(strings.ReplaceAll(e.New, "\n", ending)))
		c.advance(e.End - e.Start)
		at = e.End
	}
	// Invalid bytes can join with their new neighbours into other characters.
	if write(c.raw); Decode(out) != want.String()+content[at:] {
		return nil, errors.New("the edited text would not read back in the file's encoding; save the file as UTF-8")
	}
	return out, nil
}

// encodingOf returns a file's byte order mark, and the encoding that new text must take.
func encodingOf(data []byte) (bom string, enc encoding.Encoding) {
	for bom, enc := range map[string]encoding.Encoding{
		bomUTF8:    unicode.UTF8,
		bomUTF16LE: unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM),
		bomUTF16BE: unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM),
	} {
		if bytes.HasPrefix(data, []byte(bom)) {
			return bom, enc
		}
	}
	return "", unicode.UTF8
}

// A cursor walks a file's bytes and their text in step.
type cursor struct {
	encoding.Encoding
	raw     []byte
	decoded string // with the line endings of raw
}

// advance passes n bytes of the text as [Decode] gives it, and returns the file's bytes for them.
func (c *cursor) advance(n int) []byte {
	size := 0
	for range n {
		if strings.HasPrefix(c.decoded[size:], "\r\n") {
			size++
		}
		size++
	}
	used := 0
	for i, valid := range strings.Split(c.decoded[:size], "\ufffd") {
		if i > 0 {
			used += c.invalidWidth(c.raw[used:])
		}
		used += len(c.encode(valid))
	}
	passed := c.raw[:used]
	c.raw, c.decoded = c.raw[used:], c.decoded[size:]
	return passed
}

// invalidWidth returns how many of the bytes that raw begins with are decoded as one U+FFFD.
func (c *cursor) invalidWidth(raw []byte) int {
	n := min(len(raw), utf8.UTFMax)
	for ; n > 1; n-- {
		if decoded, _ := c.NewDecoder().Bytes(raw[:n]); string(decoded) == "\ufffd" {
			break
		}
	}
	return n
}

func (c *cursor) encode(s string) []byte {
	encoded, _ := c.NewEncoder().Bytes([]byte(s)) // Unicode's encoders never fail
	return encoded
}

// Rewrite edits data so that it decodes to text. Unchanged lines keep their bytes, as with [Apply].
func Rewrite(data []byte, text string) ([]byte, error) {
	var edits []Edit
	old := Decode(data)
	for _, e := range udiff.Lines(old, text) {
		if IsGarbled(old[e.Start:e.End]) && IsGarbled(e.New) {
			return nil, fmt.Errorf("line %d has a character that could not be read, and rewriting it would lose that; save the file as UTF-8",
				IndexLines(old).LineAt(e.Start+strings.IndexRune(old[e.Start:], utf8.RuneError)))
		}
		edits = append(edits, Edit(e))
	}
	return Apply(data, edits)
}

func lineEnding(text string) string {
	crlf := strings.Count(text, "\r\n")
	lf, cr := strings.Count(text, "\n")-crlf, strings.Count(text, "\r")-crlf
	switch max(lf, crlf, cr) {
	case lf:
		return "\n"
	case crlf:
		return "\r\n"
	default:
		return "\r"
	}
}
