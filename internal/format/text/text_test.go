package text_test

import (
	"testing"

	"github.com/gatepost-action/gatepost/internal/format/text"
)

var saved = map[string]string{
	"UTF-8":    "é\nb\n",
	"CRLF":     "é\r\nb\r\n",
	"CR":       "é\rb\r",
	"BOM":      "\xef\xbb\xbfé\nb\n",
	"UTF-16LE": "\xff\xfe\xe9\x00\r\x00\n\x00b\x00\r\x00\n\x00",
	"UTF-16BE": "\xfe\xff\x00\xe9\x00\n\x00b\x00\n",
}

func TestText(t *testing.T) {
	for name, data := range saved {
		if got := text.Decode([]byte(data)); got != "é\nb\n" || text.IsBinary([]byte(data)) {
			t.Errorf("%s: got %q, binary %v", name, got, text.IsBinary([]byte(data)))
		}
	}
}

func TestAnInvalidByteHarmsNothingElse(t *testing.T) {
	for _, bom := range []string{"", "\xef\xbb\xbf"} {
		if got := text.Decode([]byte(bom + "café, it\x92s 日\xe6\x97")); got != "café, it\ufffds 日\ufffd" || !text.IsGarbled(got) {
			t.Errorf("after %q: got %q", bom, got)
		}
	}
}
