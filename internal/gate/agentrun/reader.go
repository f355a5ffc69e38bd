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
	maxRecord  = 4 << 20  // bytes of a record once those are cut

	// payloadDepth is the nesting depth of a tool's input or output: inside a record, its message, the content and a block.
	payloadDepth = 5
)

var errLongRecord = errors.New("the record has too many parts to read")

// A recordReader reads JSON records, one or more to a line, and shortens them so that none is ever held whole. The end of a
// long string is replaced by its hash, which keeps different strings different. A long payload loses its last items.
type recordReader struct {
	in   *bufio.Reader
	tail hash.Hash64

	line     int    // of the latest record
	chunk    []byte // read from in, and not yet consumed
	endsLine bool   // the chunk ends with a line break
	err      error  // why no chunk follows this one

	recordState
}

type recordState struct {
	record []byte
	depth  int

	inString, cut bool
	stringStart   int
	escaped       bool // the last byte was a backslash that begins an escape
	digits        int  // still to come in a \u escape

	inMessage    bool
	payloadStart int
	dropDepth    int // of the container whose items are being dropped, or 0
}

func newRecordReader(r io.Reader) *recordReader {
	decoded := transform.NewReader(r, text.NewDecoder())
	return &recordReader{in: bufio.NewReaderSize(decoded, 64<<10), tail: fnv.New64a(), line: 1}
}

// next returns the next record, valid until the next call. A record ends at its closing brace, or else with its line.
// The last comes with io.EOF.
func (r *recordReader) next() ([]byte, error) {
	r.recordState = recordState{record: r.record[:0]}
	for {
		if len(r.chunk) == 0 {
			if r.err != nil {
				return r.record, r.err
			}
			r.fill()
		}
		closed := r.readChunk()
		if len(r.record) > maxRecord {
			return nil, errLongRecord
		}
		if closed || r.endsLine {
			return r.record, nil
		}
	}
}

// fill reads the next chunk: the rest of a line, or as much of it as the buffer holds.
func (r *recordReader) fill() {
	if r.endsLine {
		r.line++
	}
	r.chunk, r.err = r.in.ReadSlice('\n')
	r.endsLine = r.err == nil
	if errors.Is(r.err, bufio.ErrBufferFull) {
		r.err = nil
	}
}

// readChunk consumes the chunk up to the record's closing brace, and reports whether it got there.
func (r *recordReader) readChunk() (closed bool) {
	for len(r.chunk) > 0 && !closed {
		if r.inString {
			r.chunk = r.readString(r.chunk)
			continue
		}
		c := r.chunk[0]
		r.readStructure(c)
		r.chunk, closed = r.chunk[1:], c == '}' && r.depth == 0
	}
	return closed
}

// readString consumes chunk up to the end of the string, and returns the rest.
func (r *recordReader) readString(chunk []byte) []byte {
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
			if !r.cut && len(r.record)-r.stringStart > maxString {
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
func (r *recordReader) readStructure(c byte) {
	switch c {
	case '"':
		r.inString, r.stringStart = true, len(r.record)
	case '{', '[':
		r.depth++
		if r.depth == 2 {
			r.inMessage = strings.HasPrefix(string(r.record[r.stringStart:]), `"message"`)
		}
		if r.depth == 2 || r.inMessage && r.depth == payloadDepth {
			r.payloadStart = len(r.record)
		}
	case '}', ']':
		if r.depth == r.dropDepth {
			r.dropDepth = 0
		}
		r.depth--
	case ',':
		inPayload := r.depth >= payloadDepth || r.depth >= 2 && !r.inMessage
		if inPayload && r.dropDepth == 0 && len(r.record)-r.payloadStart > maxPayload {
			r.dropDepth = r.depth
		}
	}
	r.keep(c)
}

func (r *recordReader) keep(data ...byte) {
	if r.dropDepth == 0 {
		r.record = append(r.record, data...)
	}
}
