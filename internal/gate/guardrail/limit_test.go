package guardrail_test

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/gatepost-action/gatepost/internal/report"
	"github.com/gatepost-action/gatepost/internal/testutil/changetest"
)

func TestLimitNamesTheLargestFiles(t *testing.T) {
	lines := func(n int) string { return strings.Repeat("x\n", n) }
	c := changetest.New(map[string]string{"old": lines(6)}, map[string]string{"a": lines(1), "b": lines(9), "c": lines(4)})
	a, b := report.FileSize{Path: "a", Lines: 1}, report.FileSize{Path: "b", Lines: 9}
	four, old := report.FileSize{Path: "c", Lines: 4}, report.FileSize{Path: "old", Lines: 6}
	for keys, want := range map[string][]report.FileSize{
		"limit: {lines: 5}":                     {b, old, four},
		"limit: {lines: 5}, hint: Ask first.":   {b, old, four},
		"limit: {lines: 5, except: [b]}":        {old, four, a},
		"limit: {files: 1, additions: 5}":       {b, four, a},
		"limit: {additions: 50, deletions: 5}":  {old},
		"limit: {files: 1, lines: 50}":          nil,
		"limit: {additions: 5, per_file: true}": nil,
	} {
		r := judge(t, "guardrails: [{id: g, "+keys+"}]", c)
		if len(r.Findings) != 1 {
			t.Fatalf("%s: got %+v, want one finding", keys, r)
		}
		if diff := cmp.Diff(want, r.Findings[0].Largest); diff != "" {
			t.Errorf("%s (-want +got):\n%s", keys, diff)
		}
	}
}
