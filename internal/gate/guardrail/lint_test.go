package guardrail_test

import (
	"strings"
	"testing"

	"github.com/gatepost-action/gatepost/internal/gate/guardrail"
	"github.com/gatepost-action/gatepost/internal/report"
)

func TestLint(t *testing.T) {
	plan := []guardrail.Guardrail{{ID: "focus", Description: "Keep to one feature."}}
	for keys, want := range map[string]string{
		"id: g, forbid: {paths: a}":                            "",
		"id: g, forbid: {paths: a, except: [a, b]}":            "cannot_fire",
		"id: g, limit: {paths: a, except: a, files: 1}":        "cannot_fire",
		"id: g, require: {when: {paths: a}, then: {paths: a}}": "vacuous",
		"id: g, description: It must not be empty.":            "vacuous undecided",
		"id: g, description: keep to ONE feature":              "duplicates_plan undecided",
		"id: focus, limit: {files: 9}":                         "",
		"id: g, description: Leave no secrets.":                "needs_content undecided",
	} {
		var failed []string
		for _, r := range newChecker(t, "guardrails: [{"+keys+"}]").Lint(plan) {
			if r.Status == report.Failed {
				failed = append(failed, r.Rule)
			}
		}
		if got := strings.Join(failed, " "); got != want {
			t.Errorf("%s: got %q, want %q", keys, got, want)
		}
	}
}
