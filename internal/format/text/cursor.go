package text

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"unicode/utf16"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
)

// A cursor walks a file's text and its bytes in step.
type cursor struct {
	bom    string
	enc    encoding.Encoding // nil for UTF-8
	order  binary.ByteOrder  // nil but for UTF-16
	cr, lf []byte

	text string
	at   int    // offset in text
	rest []byte // the bytes of text[at:]
}

func newCursor(data []byte) *cursor {
	bom, enc := detect(data)
	c := &cursor{bom: bom, enc: enc, cr: []byte{'\r'}, lf: []byte{'\n'}, text: Decode(data), rest: data[len(bom):]}
	switch bom {
	case bomUTF16LE:
		c.order, c.cr, c.lf = binary.LittleEndian, []byte{'\r', 0}, []byte{'\n', 0}
	case bomUTF16BE:
		c.order, c.cr, c.lf = binary.BigEndian, []byte{0, '\r'}, []byte{0, '\n'}
	}
	return c
}

// advance moves to an offset of the text and returns the bytes it passed.
func (c *cursor) advance(to int) []byte {
	from := c.rest
	for c.at < to {
		_, size := utf8.DecodeRuneInString(c.text[c.at:])
		c.at += size
		c.rest = c.rest[c.width(size):]
	}
	return from[:len(from)-len(c.rest)]
}

// width returns how many bytes hold the next character, which takes size in the text.
func (c *cursor) width(size int) int {
	const unit, firstLowSurrogate = 2, 0xdc00
	switch {
	case bytes.HasPrefix(c.rest, c.cr) && bytes.HasPrefix(c.rest[len(c.cr):], c.lf):
		return len(c.cr) + len(c.lf)
	case c.enc == nil:
		return size
	case c.order == nil:
		return 1
	case len(c.rest) < 2*unit:
		return min(unit, len(c.rest))
	}
	// As in the decoder, any surrogate pairs with a low one after it.
	first, second := rune(c.order.Uint16(c.rest)), rune(c.order.Uint16(c.rest[unit:]))
	if utf16.IsSurrogate(first) && utf16.IsSurrogate(second) && second >= firstLowSurrogate {
		return 2 * unit
	}
	return unit
}

func (c *cursor) encode(text string) ([]byte, error) {
	if c.enc == nil {
		return []byte(text), nil
	}
	if c.order == nil {
		for _, r := range text {
			if _, ok := charmap.Windows1252.EncodeRune(r); !ok {
				return nil, fmt.Errorf("the file is in Windows-1252, which cannot hold %q; save it as UTF-8", r)
			}
		}
	}
	return c.enc.NewEncoder().Bytes([]byte(text))
}
