package agentrun

import (
	"bufio"
	"encoding/hex"
	"errors"
	"hash"
	"hash/fnv"
	"io"
	"strings"

	"golang.org/x/text/transform"

	"github.com/gatepost-action/gatepost/internal/format/text"
)

const (
	maxString  = 1 << 10  // bytes kept of a string
	maxPayload = 64 << 10 // bytes kept of a tool's input or output
	maxLine    = 4 << 20  // bytes of a line once those are cut

	// payloadDepth is the nesting depth of a tool's input or output: inside a record, its message, the content and a block.
	payloadDepth = 5
)

var errLongLine = errors.New("the record has too many parts to read")

// A lineReader reads lines of JSON and shortens them while reading, so that no line is ever held whole. The end of a
// long string is replaced by its hash, which keeps different strings different. A long payload loses its last items.
type lineReader struct {
	in   *bufio.Reader
	tail hash.Hash64
	lineState
}

type lineState struct {
	line  []byte
	depth int

	inString, cut bool
	stringStart   int
	escaped       bool // the last byte was a backslash that begins an escape
	digits        int  // still to come in a \u escape

	inMessage    bool
	payloadStart int
	dropDepth    int // of the container whose items are being dropped, or 0
}

func newLineReader(r io.Reader) *lineReader {
	decoded := transform.NewReader(r, text.NewDecoder())
	return &lineReader{in: bufio.NewReaderSize(decoded, 64<<10), tail: fnv.New64a()}
}

// next returns the next line, valid until the next call. The last comes with io.EOF.
func (r *lineReader) next() ([]byte, error) {
	r.lineState = lineState{line: r.line[:0]}
	for {
		chunk, err := r.in.ReadSlice('\n')
		for len(chunk) > 0 {
			if r.inString {
				chunk = r.readString(chunk)
			} else {
				r.readStructure(chunk[0])
				chunk = chunk[1:]
			}
		}
		if len(r.line) > maxLine {
			return nil, errLongLine
		}
		if !errors.Is(err, bufio.ErrBufferFull) {
			return r.line, err
		}
	}
}

// readString consumes chunk up to the end of the string, and returns the rest.
func (r *lineReader) readString(chunk []byte) []byte {
	tailStart := 0
	for i, c := range chunk {
		switch {
		case r.escaped:
			r.escaped = false
			if c == 'u' {
				r.digits = 4
			}
		case r.digits > 0:
			r.digits--
		case c == '"':
			if r.cut {
				_, _ = r.tail.Write(chunk[tailStart:i]) // a hash never fails
				r.keep(hex.AppendEncode(nil, r.tail.Sum(nil))...)
			}
			r.keep(c)
			r.inString, r.cut = false, false
			return chunk[i+1:]
		default:
			r.escaped = c == '\\'
			if !r.cut && len(r.line)-r.stringStart > maxString {
				r.cut, tailStart = true, i
				r.tail.Reset()
			}
		}
		if !r.cut {
			r.keep(c)
		}
	}
	if r.cut {
		_, _ = r.tail.Write(chunk[tailStart:])
	}
	return nil
}

// readStructure consumes a byte outside any string.
func (r *lineReader) readStructure(c byte) {
	switch c {
	case '"':
		r.inString, r.stringStart = true, len(r.line)
	case '{', '[':
		r.depth++
		if r.depth == 2 {
			r.inMessage = strings.HasPrefix(string(r.line[r.stringStart:]), `"message"`)
		}
		if r.depth == 2 || r.inMessage && r.depth == payloadDepth {
			r.payloadStart = len(r.line)
		}
	case '}', ']':
		if r.depth == r.dropDepth {
			r.dropDepth = 0
		}
		r.depth--
	case ',':
		inPayload := r.depth >= payloadDepth || r.depth >= 2 && !r.inMessage
		if inPayload && r.dropDepth == 0 && len(r.line)-r.payloadStart > maxPayload {
			r.dropDepth = r.depth
		}
	}
	r.keep(c)
}

func (r *lineReader) keep(data ...byte) {
	if r.dropDepth == 0 {
		r.line = append(r.line, data...)
	}
}
