package guardrail

import (
	"slices"
	"testing"

	"github.com/gatepost-action/gatepost/internal/change"
	"github.com/gatepost-action/gatepost/internal/report"
)

func TestApproverForms(t *testing.T) {
	for text, valid := range map[string]bool{
		"lead": true, "@lead": true, "lead_corp": true, "@acme/data-2.0": true,
		"": false, "acme/data": false, "@acme/": false, "@acme/..": false, "@acme/a/b": false, "a b": false, "helper[bot]": false,
	} {
		if err := new(Approver).UnmarshalText([]byte(text)); (err == nil) != valid {
			t.Errorf("%q: %v", text, err)
		}
	}
}

func TestHintsOfferOnlyExemptionsWithinReach(t *testing.T) {
	g := Guardrail{Unless: []Condition{
		{Author: []string{"me"}},
		{Author: []string{"other"}, Label: []string{"out-of-reach"}},
		{Author: []string{"me"}, Label: []string{"big"}},
		{ApprovedBy: []Approver{"lead", "@acme/data"}},
	}}
	r := report.Result{Findings: []report.Finding{{Severity: report.Error, Hint: "Split it."}, {Severity: report.Warning}}}
	Checker{}.offerExemption(&r, g, &change.Change{Context: change.Context{Author: "me"}})
	want := "Split it; or, to be exempt, get the label `big` from a second person, " +
		"or an approval of the latest commit from `lead` or `@acme/data`"
	if r.Findings[0].Hint != want || r.Findings[1].Hint != "" {
		t.Errorf("findings = %+v", r.Findings)
	}
}

func TestANewApproverLoosens(t *testing.T) {
	approvedBy := func(approvers ...Approver) Settings {
		return Settings{Guardrails: []Guardrail{{ID: "a", Check: Check{Forbid: &Forbid{}}, Unless: []Condition{{ApprovedBy: approvers}}}}}
	}
	got := Checker{Settings: approvedBy("lead", "friend")}.Loosens(approvedBy("lead"), "guardrail")
	if !slices.Contains(got, "adds an exemption to the guardrail `a`") {
		t.Errorf("loosenings = %q", got)
	}
}
