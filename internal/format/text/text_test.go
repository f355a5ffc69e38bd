package text_test

import (
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/gatepost-action/gatepost/internal/format/text"
	"github.com/gatepost-action/gatepost/internal/testutil/proptest"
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

func TestLineAtCountsTheLineBreaksBefore(t *testing.T) {
	proptest.Check(t, func(t *rapid.T) {
		content := rapid.StringMatching("[aé\n]{0,20}").Draw(t, "content")
		at := rapid.IntRange(0, len(content)).Draw(t, "at")
		if got, want := text.IndexLines(content).LineAt(at), 1+strings.Count(content[:at], "\n"); got != want {
			t.Fatalf("got line %d, want %d", got, want)
		}
	})
}

func TestWords(t *testing.T) {
	if got, want := text.Words("MUST_FIX: Café-2"), []string{"must", "fix", "café", "2"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}
