package text

import (
	"bytes"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/gatepost-action/gatepost/internal/testutil/proptest"
)

func TestRewrite(t *testing.T) {
	for _, c := range []struct{ name, data, text, want string }{
		{"empty", "", "a\n", "a\n"},
		{"mixed endings", "a\r\nb\nc\r\n", "a\nb\nc\nd\n", "a\r\nb\nc\r\nd\r\n"},
		{"CR stays a line of its own", "a\nb\nc\r", "a\nb\nc\n\nd\n", "a\nb\nc\r\r\nd\n"},
		{"byte order mark", bomUTF8 + "a\n", "é\na\n", bomUTF8 + "é\na\n"},
		{"invalid bytes", "\x81\xe6\x97\n", "\ufffd\ufffd\n€\n", "\x81\xe6\x97\n€\n"},
		{"a character cut short", "\xf0\x9f\x98\na\n", "\ufffd\nb\n", "\xf0\x9f\x98\nb\n"},
		{"lone surrogate", bomUTF16LE + "\x00\xd8\n\x00", "\ufffd\né", bomUTF16LE + "\x00\xd8\n\x00\xe9\x00"},
		{"big endian", bomUTF16BE + "\x00a\x00\r\x00\n", "a\n\n", bomUTF16BE + "\x00a\x00\r\x00\n\x00\r\x00\n"},
	} {
		if got, err := Rewrite([]byte(c.data), c.text); err != nil || string(got) != c.want {
			t.Errorf("%s: got %q, %v; want %q", c.name, got, err, c.want)
		}
	}
}

func TestRewriteLosesNoInvalidByte(t *testing.T) {
	if got, err := Rewrite([]byte("a\nOld caf\xe9\n"), "a\nNew caf\ufffd\n"); err == nil || !strings.Contains(err.Error(), "line 2") {
		t.Errorf("got %q, %v", got, err)
	}
}

func TestApplyRefuses(t *testing.T) {
	for _, c := range []struct {
		data string
		edit Edit
		want string
	}{
		{"\xc3-\xa9", Edit{3, 4, ""}, "would not read back"},
		{"a", Edit{0, 2, ""}, "out of range"},
	} {
		if _, err := Apply([]byte(c.data), []Edit{c.edit}); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%q: got %v, want %q", c.data, err, c.want)
		}
	}
}

func TestApplyKeepsOtherBytes(t *testing.T) {
	encodings := []struct {
		bom, old, new string
		pieces        []string
	}{
		{"", "@", "ok", []string{"a", "é", "😀", "\r", "\n"}},
		{bomUTF8, "@", "ok", []string{"a", "日", "\r", "\n"}},
		{"", "@", "ok", []string{"a", "\xe9", "\x81", "\xf0\x9f\x98", "\ufffd", "\r", "\n"}},
		{bomUTF16LE, "@\x00", "o\x00k\x00", []string{"a\x00", "\x00\xd8", "\x00\xdc", "\r\x00", "\n\x00", "\r\n"}},
		{bomUTF16BE, "\x00@", "\x00o\x00k", []string{"\x00a", "\xd8\x00", "\xdc\x00", "\x00\r", "\x00\n"}},
	}
	proptest.Check(t, func(t *rapid.T) {
		e := rapid.SampledFrom(encodings).Draw(t, "encoding")
		side := rapid.SliceOf(rapid.SampledFrom(e.pieces))
		before, after := e.bom+strings.Join(side.Draw(t, "before"), ""), strings.Join(side.Draw(t, "after"), "")
		data := []byte(before + e.old + after)
		at := strings.Index(Decode(data), "@")
		got, err := Apply(data, []Edit{{at, at + 1, "ok"}})
		if want := []byte(before + e.new + after); err != nil || !bytes.Equal(got, want) {
			t.Fatalf("got %q, %v; want %q", got, err, want)
		}
	})
}

func TestRewriteGivesTheText(t *testing.T) {
	proptest.Check(t, func(t *rapid.T) {
		data, text := rapid.StringMatching("[abé\r\n]{0,300}").Draw(t, "data"), rapid.StringMatching("[abé\n]{0,300}").Draw(t, "text")
		if got, err := Rewrite([]byte(data), text); err != nil || Decode(got) != text {
			t.Fatalf("got %q, %v", got, err)
		}
	})
}
