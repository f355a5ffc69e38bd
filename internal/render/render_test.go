package render

import (
	"errors"
	"flag"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/gatepost-action/gatepost/internal/report"
)

var update = flag.Bool("update", false, "rewrite the golden files")

const fileURL = "https://github.com/acme/shop/blob/4f2a9c1/"

func spec(rule, subject string) report.Result {
	return report.Result{Gate: "spec", Rule: rule, Subject: subject, Severity: report.Error}
}

func guardrail(id, description, reading string) report.Result {
	return report.Result{
		Gate: report.GuardrailGate, Rule: id, Severity: report.Error, IsGuardrail: true, Description: description, Reading: reading,
	}
}

func found(r report.Result, findings ...report.Finding) report.Result { return r.With(findings, nil) }

// sample has a result of every kind.
func sample() *report.Report {
	const refunds, restore, undecided = "specs/refunds.md", "restore the file and add a new migration", "it has no check"
	tooLarge := errors.New("`specs/ledger.md` is larger than 2 MiB; split it")
	return report.New([]report.Result{
		found(spec("acceptance_criteria_present", refunds)),
		found(spec("tested_via_present", refunds)),
		found(spec("no_todo_markers", refunds), report.Finding{
			Path: refunds, Line: 21, Source: "\tTODO: ask @finance about <partial> refunds",
			Message: "a `TODO` marker remains", Hint: "settle the question, or move it out of scope",
		}),
		found(spec("ref_paths_exist", refunds), report.Finding{
			Path: refunds, Line: 14, Source: "Cards are charged by `src/pay/charge.go`.",
			Message: "`src/pay/charge.go` does not exist", Hint: "it was renamed to `src/billing/charge.go`",
		}, report.Finding{
			Severity: report.Warning, Path: refunds, Line: 30, Source: "See `docs/fees.md`" + strings.Repeat(", and so on", 30),
			Message: "`docs/fees.md` does not exist", Hint: "correct the path, or write `(new)` after it",
		}),
		spec("no_todo_markers", "specs/ledger.md").With(nil, tooLarge),
		spec("ref_paths_exist", "specs/ledger.md").With(nil, tooLarge),
		found(guardrail("frozen-migrations", "Migrations that have shipped\nare never edited.\n", ""),
			report.Finding{Path: "db/0007 orders.sql", Message: "the file was modified", Hint: restore},
			report.Finding{Path: "db/0008_carts.sql", Gone: true, Message: "the file was deleted", Hint: restore}),
		found(guardrail("small-changes", "A pull request can be reviewed in one sitting.", ""),
			report.Finding{Severity: report.Warning, Message: "612 lines changed; the limit is 400",
				Largest: []report.FileSize{{Path: "src/billing/refund.go", Lines: 340}, {Path: "src/billing/refund_test.go", Lines: 205}},
				Hint:    "split the change"}),
		guardrail("tests-with-source", "Source changes come with tests.", "").
			Skipped(report.Waived, "the pull request has the label `no-tests-needed`"),
		guardrail("simple-design", "Prefer the simplest design that works.", "").Skipped(report.NotEvaluated, undecided),
		guardrail("money-in-cents", "Amounts are whole cents, never $1.50.", "").Skipped(report.NotEvaluated, undecided),
		found(guardrail("no-vendor-edits", "Leave vendored code alone.", "nothing under `vendor/` changes")),
	}, "the policy is `.github/gatepost.yml` on `main` at `9be01d3`")
}

func must(t *testing.T, write func(io.Writer) error) string {
	t.Helper()
	var b strings.Builder
	if err := write(&b); err != nil {
		t.Fatal(err)
	}
	return b.String()
}

func TestTheCommentShowsHowToWaive(t *testing.T) {
	r := report.New([]report.Result{{Rule: "frozen", Severity: report.Error, Status: report.Errored, Fingerprint: "0a"}})
	for _, r.Waivable = range []bool{true, false} {
		if got := Markdown(r, MarkdownOptions{}); strings.Contains(got, "`/gatepost waive frozen@0a <reason>`") != r.Waivable {
			t.Errorf("waivable %v:\n%s", r.Waivable, got)
		}
	}
}

func TestAStoryTableKeepsItsShape(t *testing.T) {
	r := report.New(nil)
	r.Stories = []report.Story{{Key: "<b>3-5", Files: []report.StoryFile{{Path: "a|b", Actual: "added"}}}}
	got := Markdown(r, MarkdownOptions{})
	if !strings.Contains(got, "<code>?b?3-5</code>") || !strings.Contains(got, "\n| `a¦b` | not claimed | added |\n") {
		t.Error(got)
	}
}

func TestGolden(t *testing.T) {
	r := sample()
	for name, got := range map[string]string{
		"report.txt":  must(t, func(w io.Writer) error { return Text(w, r, false) }),
		"report.ansi": must(t, func(w io.Writer) error { return Text(w, r, true) }),
		"report.json": must(t, func(w io.Writer) error { return JSON(w, r) }),
		"report.md":   Markdown(r, MarkdownOptions{FileURL: fileURL}),
		"short.md":    Markdown(r, MarkdownOptions{MaxBytes: 720}),
		"empty.md":    Markdown(report.New(nil), MarkdownOptions{}),
	} {
		golden(t, name, got)
	}
}

func golden(t *testing.T, name, got string) {
	t.Helper()
	path := filepath.Join("testdata", name)
	if *update {
		if err := os.WriteFile(path, []byte(got), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	want, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	if diff := cmp.Diff(string(want), got); diff != "" {
		t.Errorf("%s differs; -update rewrites it (-want +got):\n%s", path, diff)
	}
}

func TestJSONLeavesHTMLAlone(t *testing.T) {
	got := must(t, func(w io.Writer) error { return JSON(w, report.New(nil, "<a> & b")) })
	if !strings.Contains(got, "<a> & b") {
		t.Errorf("got %s", got)
	}
}

func TestHeadline(t *testing.T) {
	rail := guardrail("g", "", "")
	for want, results := range map[string][]report.Result{
		"Passed: no rule applied, so nothing was checked": nil,
		"Passed: 1 check OK":                              {found(rail)},
		"Passed: 1 guardrail not evaluated, 1 check OK":   {found(rail), rail.Skipped(report.NotEvaluated, "")},
		"Passed: 1 check not evaluated":                   {spec("s", "a.md").Skipped(report.NotEvaluated, "")},
		"Passed: 1 check waived":                          {rail.Skipped(report.Waived, "")},
		"Failed: 2 errors":                                {found(rail, report.Finding{}, report.Finding{})},
		"No verdict: 1 check could not be evaluated":      {rail.With(nil, io.EOF)},
	} {
		if got := Headline(report.New(results)); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestAPartlyEvaluatedFailureGivesItsReason(t *testing.T) {
	r := report.New([]report.Result{guardrail("g", "", "").With([]report.Finding{{Message: "m"}}, errors.New("the budget ran out"))})
	for _, got := range []string{Markdown(r, MarkdownOptions{}), must(t, func(w io.Writer) error { return Text(w, r, false) })} {
		if !strings.Contains(got, "the budget ran out") {
			t.Errorf("no reason in:\n%s", got)
		}
	}
}

// everywhere returns a report with text in every field that a renderer shows.
func everywhere(text string) *report.Report {
	r := report.Result{Gate: report.GuardrailGate, Rule: text, Severity: report.Error, Description: text, Reading: text}
	withSubject := r
	withSubject.Subject = text
	return report.New([]report.Result{
		found(r, report.Finding{Path: text, Line: 1, Source: text, Message: text, Hint: text}, report.Finding{Message: text}),
		withSubject.With(nil, errors.New(text)),
		withSubject.Skipped(report.Waived, text),
		r.Skipped(report.NotEvaluated, text),
		found(r), found(withSubject),
	}, text)
}

func TestTextShowsControlCharacters(t *testing.T) {
	text := func(s string) string {
		return must(t, func(w io.Writer) error { return Text(w, everywhere(s), false) })
	}
	got, want := text("a\x1b[2J\u009b\u202e\x00\xffz"), text(`a\x1b[2J\u009b\u202e\x00\xffz`)
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
	if got := text("a\r\nb"); strings.Contains(got, "\nb") || !strings.Contains(got, `a\r\nb`) {
		t.Errorf("a line break got through:\n%s", got)
	}
}

func TestTextReportsAFailedWrite(t *testing.T) {
	r, w := io.Pipe()
	r.Close()
	if err := Text(w, sample(), false); !errors.Is(err, io.ErrClosedPipe) {
		t.Errorf("got %v", err)
	}
}

func TestCut(t *testing.T) {
	for _, c := range []struct {
		s    string
		max  int
		want string
	}{
		{"abcdef", 6, "abcdef"},
		{"abcdef", 5, "ab…"},
		{"日本語", 8, "日…"},
		{"日本語", 5, "…"},
		{"abcdef", 2, ""},
		{"a\xffb", 5, "a\ufffdb"},
		{"a\xffb", 4, "a…"},
	} {
		if got := Cut(c.s, c.max); got != c.want {
			t.Errorf("Cut(%q, %d) = %q, want %q", c.s, c.max, got, c.want)
		}
	}
}
