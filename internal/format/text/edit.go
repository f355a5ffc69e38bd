package text

import (
	"bytes"
	"errors"
	"fmt"
	"strings"

	"github.com/aymanbagabas/go-udiff"
)

// An Edit replaces the part of [Decode] from Start up to End with New, whose
// lines end in "\n".
type Edit struct {
	Start, End int
	New        string
}

// Apply makes edits, which are in order and do not overlap, to the file that
// holds data. Every other byte stays as it is, even one that is not valid in
// the file's encoding. New text takes that encoding and the file's commonest
// line ending.
func Apply(data []byte, edits []Edit) ([]byte, error) {
	c := newCursor(data)
	ending := lineEnding(DecodeVerbatim(data))
	out := append(make([]byte, 0, len(data)), c.bom...)
	var want strings.Builder
	for _, e := range edits {
		if e.Start < c.at || e.End < e.Start || e.End > len(c.text) {
			return nil, fmt.Errorf("the edit of %d-%d is out of order or out of range", e.Start, e.End)
		}
		inserted, err := c.encode(strings.ReplaceAll(e.New, "\n", ending))
		if err != nil {
			return nil, fmt.Errorf("line %d: %w", strings.Count(c.text[:e.Start], "\n")+1, err)
		}
		want.WriteString(c.text[c.at:e.Start] + e.New)
		out = c.join(c.join(out, c.advance(e.Start)), inserted)
		c.advance(e.End)
	}
	want.WriteString(c.text[c.at:])
	out = c.join(out, c.rest)
	// An encoding is told from the bytes, so new ones can change how old ones read.
	if Decode(out) != want.String() {
		return nil, errors.New("the edited text would not read back in the file's encoding; save the file as UTF-8")
	}
	return out, nil
}

// Rewrite returns data changed so that its [Decode] is text. Lines that stay keep
// their bytes, as with [Apply].
func Rewrite(data []byte, text string) ([]byte, error) {
	var edits []Edit
	for _, e := range udiff.Lines(Decode(data), text) {
		edits = append(edits, Edit{Start: e.Start, End: e.End, New: e.New})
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

// join appends more to out, without letting a line that ends in CR and an empty
// one that ends in LF fuse into one.
func (c *cursor) join(out, more []byte) []byte {
	if bytes.HasSuffix(out, c.cr) && bytes.HasPrefix(more, c.lf) {
		out = append(out, c.cr...)
	}
	return append(out, more...)
}
