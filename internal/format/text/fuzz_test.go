package text

import (
	"bytes"
	"testing"
)

func FuzzApply(f *testing.F) {
	f.Add([]byte("\xff\xfea\x00\r\x00\n\x00"), 1)
	f.Fuzz(func(t *testing.T, data []byte, at int) {
		if out, err := Apply(data, nil); err != nil || !bytes.Equal(out, data) {
			t.Errorf("no edit gave %q, %v", out, err)
		}
		text := Decode(data)
		if out, err := Apply(data, []Edit{{Start: at, End: at, New: "x\n"}}); err == nil && Decode(out) != text[:at]+"x\n"+text[at:] {
			t.Errorf("the edit gave %q", out)
		}
	})
}
