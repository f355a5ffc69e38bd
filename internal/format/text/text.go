// Package text reads text as editors save it: UTF-8 with or without a byte
// order mark, UTF-16 with one, or else Windows-1252, with any line ending.
package text

import (
	"bytes"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
)

// Decode returns data as UTF-8 with no byte order mark and with every line ended
// by "\n". Line numbers are those that an editor shows.
func Decode(data []byte) string {
	text := DecodeVerbatim(data)
	if !strings.Contains(text, "\r") {
		return text
	}
	return strings.ReplaceAll(strings.ReplaceAll(text, "\r\n", "\n"), "\r", "\n")
}

// DecodeVerbatim is like [Decode] but keeps line endings.
func DecodeVerbatim(data []byte) string {
	bom, enc := detect(data)
	data = data[len(bom):]
	if enc == nil {
		return string(data)
	}
	decoded, _ := enc.NewDecoder().Bytes(data) // these decoders replace bad input; they never fail
	return string(decoded)
}

// IsBinary reports whether data is not text: over 5% of its first 8,000 bytes
// are control bytes, and it is not UTF-16. Git's test, a single NUL, would let
// one byte hide a source file's lines.
func IsBinary(data []byte) bool {
	if bytes.HasPrefix(data, []byte(bomUTF16LE)) || bytes.HasPrefix(data, []byte(bomUTF16BE)) {
		return false
	}
	sample, control := data[:min(len(data), 8000)], 0
	for _, b := range sample {
		if b == 0x7f || b < ' ' && (b < '\t' || b > '\r') {
			control++
		}
	}
	return control*20 > len(sample)
}

const (
	bomUTF8    = "\xef\xbb\xbf"
	bomUTF16LE = "\xff\xfe"
	bomUTF16BE = "\xfe\xff"
)

// detect returns data's byte order mark and the encoding of the rest, which is
// nil for UTF-8.
func detect(data []byte) (bom string, enc encoding.Encoding) {
	switch {
	case bytes.HasPrefix(data, []byte(bomUTF16LE)):
		return bomUTF16LE, unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM)
	case bytes.HasPrefix(data, []byte(bomUTF16BE)):
		return bomUTF16BE, unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM)
	case bytes.HasPrefix(data, []byte(bomUTF8)):
		bom = bomUTF8
	}
	if utf8.Valid(data) {
		return bom, nil
	}
	return bom, charmap.Windows1252
}
