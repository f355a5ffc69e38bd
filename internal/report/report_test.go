package report_test

import (
	"encoding/json"
	"errors"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/gatepost-action/gatepost/internal/report"
)

var (
	errFetch = errors.New("rate limited")

	required = report.Result{Gate: "spec", Rule: "r", Severity: report.Error}
	optional = report.Result{Gate: "spec", Rule: "o", Severity: report.Warning}

	passed  = required.With(nil, nil)
	failed  = required.With(findings("", report.Warning), nil)
	warned  = optional.With(findings(""), nil)
	errored = required.With(nil, errFetch)
	skipped = required.Skipped(report.NotEvaluated, "no title")
	waived  = report.Result{Severity: report.Error, Status: report.Waived, Findings: findings(report.Error), Fingerprint: "f"}
)

func findings(severities ...report.Severity) []report.Finding {
	list := []report.Finding{}
	for _, severity := range severities {
		list = append(list, report.Finding{Severity: severity, Message: "m"})
	}
	return list
}

func TestWith(t *testing.T) {
	for name, tc := range map[string]struct {
		got      report.Result
		status   report.Status
		findings []report.Finding
		reason   string
	}{
		"no findings":               {passed, report.Passed, findings(), ""},
		"the rule's severity":       {failed, report.Failed, findings(report.Error, report.Warning), ""},
		"no worse than the rule":    {optional.With(findings(report.Error), nil), report.Failed, findings(report.Warning), ""},
		"an error":                  {errored, report.Errored, findings(), "rate limited"},
		"an error beside a warning": {required.With(findings(report.Warning), errFetch), report.Errored, findings(), "rate limited"},
		"an error beside a failure": {required.With(findings(""), errFetch), report.Failed, findings(report.Error), "rate limited"},
	} {
		if tc.got.Status != tc.status || tc.got.Reason != tc.reason || !cmp.Equal(tc.got.Findings, tc.findings) {
			t.Errorf("%s: got %+v", name, tc.got)
		}
	}
}

func TestVerdictAndExitCodes(t *testing.T) {
	for name, tc := range map[string]struct {
		results       []report.Result
		verdict       report.Verdict
		code, lenient int
	}{
		"nothing":                {nil, report.Pass, 0, 0},
		"nothing that blocks":    {[]report.Result{passed, warned, skipped, waived}, report.Pass, 0, 0},
		"an optional rule erred": {[]report.Result{optional.With(nil, errFetch)}, report.Pass, 0, 0},
		"a failure":              {[]report.Result{passed, failed}, report.Fail, 2, 0},
		"an error":               {[]report.Result{passed, errored}, report.NoVerdict, 1, 1},
		"both":                   {[]report.Result{errored, failed}, report.Fail, 2, 1},
	} {
		r := report.New(tc.results)
		if r.Verdict != tc.verdict || r.Verdict.ExitCode() != tc.code || r.LenientExitCode() != tc.lenient {
			t.Errorf("%s: got %s, exit code %d, lenient %d", name, r.Verdict, r.Verdict.ExitCode(), r.LenientExitCode())
		}
	}
}

func TestMerge(t *testing.T) {
	first, second := report.New([]report.Result{passed}, "one"), report.New([]report.Result{failed}, "two")
	second.Stories = []report.Story{{Key: "1-1"}}
	want := &report.Report{
		Version: 1, Verdict: report.Fail, Results: []report.Result{passed, failed}, Stories: second.Stories, Notes: []string{"one", "two"},
	}
	if diff := cmp.Diff(want, report.Merge(first, second)); diff != "" {
		t.Error(diff)
	}
}

func TestTotals(t *testing.T) {
	got := report.New([]report.Result{passed, passed, failed, warned, errored, skipped, waived}).Totals()
	if want := (report.Totals{Errors: 1, Warnings: 2, Passed: 2, NotEvaluated: 1, Waived: 1, Errored: 1}); got != want {
		t.Errorf("got %+v, want %+v", got, want)
	}
}

func TestWaivable(t *testing.T) {
	blocking := failed
	blocking.Fingerprint = "f"
	if got := []bool{blocking.Waivable(), failed.Waivable(), waived.Waivable()}; !slices.Equal(got, []bool{true, false, false}) {
		t.Errorf("with a fingerprint, without one, and waived: got %v", got)
	}
}

func TestEmptyListsAreNotNullInJSON(t *testing.T) {
	for want, r := range map[string]*report.Report{
		`{"version":1,"verdict":"pass","results":[]}`: report.Merge(),
		`{"version":1,"verdict":"pass","results":[{"gate":"spec","rule":"r","severity":"error",` +
			`"status":"not_evaluated","findings":[],"reason":"no title"}]}`: report.New([]report.Result{skipped}),
	} {
		if got, err := json.Marshal(r); err != nil || string(got) != want {
			t.Errorf("got %s (%v), want %s", got, err, want)
		}
	}
}

func TestWords(t *testing.T) {
	for _, tc := range []struct{ got, want string }{
		{report.Code("a b"), "`a b`"},
		{report.Code("`a"), "`` `a ``"},
		{report.Code("a``b`c"), "``` a``b`c ```"},
		{report.Plural(0, "file"), "0 files"},
		{report.Plural(1, "file"), "1 file"},
		{report.Join(nil, "or"), ""},
		{report.Join([]string{"a"}, "or"), "a"},
		{report.Join([]string{"a", "b", "c"}, "or"), "a, b or c"},
		{report.Some([]string{"a", "b", "c"}), "`a`, `b` and `c`"},
		{report.Some([]string{"a", "b", "c", "d", "e"}), "`a`, `b`, `c` and 2 more"},
	} {
		if tc.got != tc.want {
			t.Errorf("got %q, want %q", tc.got, tc.want)
		}
	}
}
