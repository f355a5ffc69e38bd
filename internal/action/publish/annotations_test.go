package publish

import (
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/gatepost-action/gatepost/internal/action/runner"
	"github.com/gatepost-action/gatepost/internal/report"
)

func TestAnnotations(t *testing.T) {
	r := &report.Report{Results: []report.Result{
		{Rule: "first", Status: report.Failed, Findings: []report.Finding{
			{Severity: report.Warning, Path: "a.md"},
			{Severity: report.Error, Path: "deleted.md", Gone: true},
			{Severity: report.Error, Path: "caf\xe9.md"},
			{Severity: report.Error, Path: "."},
			{Severity: report.Error, Message: "in no file"},
		}},
		{Rule: "waived", Status: report.Waived, Findings: []report.Finding{{Severity: report.Error, Path: "a.md"}}},
		{Rule: "second", Status: report.Failed, Findings: []report.Finding{
			{Severity: report.Error, Path: "b.md", Line: 3, Message: "wrong", Hint: "fix it"},
		}},
	}}
	want := []runner.Annotation{
		{Level: runner.Error, File: "b.md", Line: 3, Title: "second", Message: "wrong\nhint: fix it"},
		{Level: runner.Warning, File: "a.md", Line: 1, Title: "first", Message: "first"},
	}
	got, omitted := Annotations(r)
	if diff := cmp.Diff(want, got); diff != "" || omitted != 0 {
		t.Errorf("%d omitted (-want +got):\n%s", omitted, diff)
	}
}

func TestAnnotationsSpellOutControlCharacters(t *testing.T) {
	result := report.Result{Rule: "r", Severity: report.Error}.With([]report.Finding{{Path: "a", Message: "\x1b[2J", Hint: "\a"}}, nil)
	if shown, _ := Annotations(report.New([]report.Result{result})); shown[0].Message != "\\x1b[2J\nhint: \\a" {
		t.Errorf("got %q", shown[0].Message)
	}
}
