package render

import (
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"slices"
	"strings"
	"testing"

	"github.com/gatepost-action/gatepost/internal/report"
	"github.com/gatepost-action/gatepost/internal/rule"
)

func TestGoldenForOtherTools(t *testing.T) {
	builtin := []rule.Info{{ID: "no_todo_markers", Gate: "spec", Default: report.Error, Summary: "No TODO markers remain."}}
	for name, write := range map[string]func(io.Writer) error{
		"report.sarif": func(w io.Writer) error { return SARIF(w, sample(), builtin) },
		"empty.sarif":  func(w io.Writer) error { return SARIF(w, report.New(nil), builtin) },
		"report.xml":   func(w io.Writer) error { return JUnit(w, sample()) },
	} {
		golden(t, name, must(t, write))
	}
}

func TestSARIFAddresses(t *testing.T) {
	for path, want := range map[string]string{
		"a b/#1?.md": "a%20b/%231%3F.md",
		"100%/é.md":  "100%25/%C3%A9.md",
		"c:d.md":     "./c:d.md",
		"/srv/a.md":  "file:///srv/a.md",
	} {
		if got := sarifLocationOf(report.Finding{Path: path}).Physical.Artifact.URI; got != want {
			t.Errorf("%q is at %q, want %q", path, got, want)
		}
	}
}

func TestSARIFLeavesOutWaivedFindings(t *testing.T) {
	result := found(guardrail("frozen", "", ""), report.Finding{Path: "vendor/a.go", Message: "changed"})
	result.Status = report.Waived
	got := must(t, func(w io.Writer) error { return SARIF(w, report.New([]report.Result{result}), nil) })
	if !strings.Contains(got, `"results": []`) {
		t.Error(got)
	}
}

func TestSARIFTellsNamesakesApart(t *testing.T) {
	builtin := []rule.Info{{ID: "vacuous", Gate: report.GuardrailGate}, {ID: "step_names", Gate: "steps"}}
	results := []report.Result{
		{Gate: report.GuardrailGate, Rule: "vacuous"},
		{Gate: report.GuardrailGate, Rule: "vacuous", IsGuardrail: true},
		{Gate: "spec", Rule: "step_names"},
		{Gate: "spec", Rule: "owner"},
		{Gate: report.GuardrailGate, Rule: "owner", IsGuardrail: true},
	}
	var log sarifLog
	out := must(t, func(w io.Writer) error { return SARIF(w, report.New(results), builtin) })
	if err := json.Unmarshal([]byte(out), &log); err != nil {
		t.Fatal(err)
	}
	var ids []string
	for _, r := range log.Runs[0].Tool.Driver.Rules {
		ids = append(ids, r.ID)
	}
	if got, want := strings.Join(ids, " "), "vacuous guardrail/vacuous spec/step_names spec/owner owner"; got != want {
		t.Errorf("the ids are %q, want %q", got, want)
	}
}

func TestSARIFKeepsErrorsWithinItsLimitAndGivesEachAlertAnIdentity(t *testing.T) {
	type alert struct {
		Level               string
		PartialFingerprints struct{ PrimaryLocationLineHash string }
	}
	alerts := func(line int) []alert {
		warnings := slices.Repeat([]report.Finding{{Path: "a", Line: line, Source: "same"}}, 25_000)
		var out bytes.Buffer
		var log struct{ Runs []struct{ Results []alert } }
		err := SARIF(&out, report.New([]report.Result{
			report.Result{Rule: "w", Severity: report.Warning}.With(warnings, nil),
			report.Result{Rule: "e", Severity: report.Error}.With(warnings[:1], nil),
		}), nil)
		if err := errors.Join(err, json.Unmarshal(out.Bytes(), &log)); err != nil {
			t.Fatal(err)
		}
		return log.Runs[0].Results
	}
	got := alerts(1)
	if len(got) != 25_000 || got[0].Level != "error" || got[1] == got[2] || !slices.Equal(got, alerts(9)) {
		t.Errorf("got %d alerts, beginning %v", len(got), got[:3])
	}
}
