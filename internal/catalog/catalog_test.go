package catalog_test

import (
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/gatepost-action/gatepost/internal/catalog"
	"github.com/gatepost-action/gatepost/internal/gate"
	"github.com/gatepost-action/gatepost/internal/gate/guardrail"
	"github.com/gatepost-action/gatepost/internal/report"
	"github.com/gatepost-action/gatepost/internal/rule"
	"github.com/gatepost-action/gatepost/internal/testutil/changetest"
)

// The policy's "rules" key and `gatepost rules` take either kind of name, so none may stand for two things.
func TestIDsAreUniqueAndDifferFromGateNames(t *testing.T) {
	taken := map[string]string{}
	for _, r := range catalog.Rules() {
		taken[string(r.Gate)] = "a gate"
	}
	for _, r := range catalog.Rules() {
		if by, ok := taken[r.ID]; ok {
			t.Errorf("%s is also the name of %s", r.ID, by)
		}
		taken[r.ID] = "another rule"
	}
	if got, want := slices.Sorted(slices.Values(catalog.Names())), slices.Sorted(maps.Keys(taken)); !slices.Equal(got, want) {
		t.Errorf("the names are %q, want %q", got, want)
	}
}

func TestEveryRuleIsFullyDescribed(t *testing.T) {
	for _, r := range catalog.Rules() {
		if err := rule.ValidateID(r.ID); err != nil {
			t.Error(err)
		}
		if r.Gate == "" || r.Default != report.Error && r.Default != report.Warning {
			t.Errorf("%s has the gate %q and the level %q", r.ID, r.Gate, r.Default)
		}
		for field, text := range map[string]string{"Summary": r.Summary, "Doc": r.Doc, "Why": r.Why} {
			if !strings.HasSuffix(text, ".") {
				t.Errorf("the %s of %s is not a sentence: %q", field, r.ID, text)
			}
		}
		if e := r.Example; e.Run == "" || len(e.Bad) == 0 || len(e.Good) == 0 || maps.Equal(e.Bad, e.Good) {
			t.Errorf("the example of %s is incomplete: %+v", r.ID, e)
		}
	}
}

func TestRulesAreGroupedByGate(t *testing.T) {
	var gates []report.Gate
	for _, r := range catalog.Rules() {
		gates = append(gates, r.Gate)
	}
	want := []report.Gate{"spec", "guardrail", "integrity", "completion", "steps", "policy"}
	if got := slices.Compact(gates); !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestDefaultGatesPassAnOrdinaryChange(t *testing.T) {
	c := changetest.New(nil, map[string]string{"src/cart.go": "package cart\n"})
	for _, g := range (catalog.Gates{}).All() {
		if r := g.Check(c, gate.Env{Policy: c.Base}); r.Totals().Passed < len(r.Results) {
			t.Errorf("%T gives %+v", g, r.Results)
		}
		if list := g.Loosens(g); list != nil {
			t.Errorf("%T is looser than itself: %q", g, list)
		}
	}
}

func TestOnlyExecuteGuardrailsJudgeAChange(t *testing.T) {
	c := changetest.New(nil, map[string]string{"vendor/a.go": "package a\n"})
	frozen := []guardrail.Guardrail{{ID: "frozen", Description: "Never edit vendor/."}}
	r := catalog.Guardrails{}.With(frozen).Check(c, gate.Env{})
	if r.Verdict != report.Fail || r.Results[0].DecidedBy != report.ByDescription {
		t.Errorf("as an execute guardrail: %+v", r)
	}
	plan := catalog.PlanGuardrails{Guardrails: frozen}
	if r := plan.Check(c, gate.Env{}); len(r.Results) > 0 {
		t.Errorf("as a plan guardrail: %+v", r)
	}
	if got := (catalog.PlanGuardrails{}).Loosens(plan); !slices.Equal(got, []string{"removes the plan guardrail `frozen`"}) {
		t.Errorf("removing it gives %q", got)
	}
}

func TestUnknownSuggestsAName(t *testing.T) {
	for name, want := range map[string]string{
		"no_todo_marker": `did you mean "no_todo_markers"?`,
		"no_todo":        `did you mean "no_todo_markers"?`,
		"specs":          `did you mean "spec"?`,
		"tidiness":       "`gatepost rules` lists them",
	} {
		if err := catalog.UnknownName(name); !strings.HasSuffix(err.Error(), want) {
			t.Errorf("%s: got %q, want %q", name, err, want)
		}
	}
}
