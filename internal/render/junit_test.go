package render

import (
	"encoding/xml"
	"io"
	"testing"

	"github.com/gatepost-action/gatepost/internal/report"
)

func TestJUnitIsXMLWhateverTheText(t *testing.T) {
	for _, text := range []string{"", `]]></failure><a b="&`, "\x00\x1b[0m\r\n", "\xff\xfe", "\uffff\ufffe"} {
		r := report.New([]report.Result{
			found(spec(text, text), report.Finding{Path: text, Message: text, Hint: text}),
			found(spec(text, text), report.Finding{Severity: report.Warning, Message: text}),
			spec(text, text).Skipped(report.Errored, text),
			spec(text, text).Skipped(report.Waived, text),
		}, text)
		var got junitSuites
		if err := xml.Unmarshal([]byte(must(t, func(w io.Writer) error { return JUnit(w, r) })), &got); err != nil {
			t.Fatalf("%q: %v", text, err)
		}
		c := got.Suite.Cases
		if len(c) != 4 || c[0].Failure == nil || c[1].Failure != nil || c[1].Out == "" || c[2].Error == nil || c[3].Skipped == nil {
			t.Errorf("%q: %+v", text, c)
		}
	}
}
