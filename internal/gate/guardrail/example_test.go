package guardrail_test

import "testing"

func TestExamples(t *testing.T) {
	for _, tc := range []struct{ keys, want string }{
		{"forbid: {paths: a}", "not_evaluated"},
		{"forbid: {paths: a}, examples: [{fail: {path: b, from: a}}, {pass: {path: b}}]", "passed"},
		{"limit: {lines: 3}, examples: [{fail: {path: a, additions: 2, deletions: 2}}]", "passed"},
		{"text: {in: commits, must_match: x}, examples: [{pass: {path: a}, description: x}]", "passed"},
		{"forbid: {}, unless: {label: ok}, examples: [{pass: {path: a}, labels: ok}]", "passed"},
		{"forbid: {}, examples: [{pass: {path: a}}]", "this example of `g` should pass, but `a` was modified, which is not allowed"},
		{"forbid: {paths: b}, examples: [{fail: {path: a}}]", "this example of `g` should fail, but passes: no file matching `b` may be changed"},
		{
			"description: Be kind., examples: [{pass: {path: a}}]",
			"this example of `g` was not decided: unread; " +
				"give it a check, or move its description to AGENTS.md and run `gatepost guardrails import`",
		},
	} {
		r := newChecker(t, "guardrails: [{id: g, "+tc.keys+"}]").Test(nil)[0]
		got := string(r.Status)
		if len(r.Findings) > 0 {
			got = r.Findings[0].Message
		}
		if got != tc.want {
			t.Errorf("%s: got %q, want %q", tc.keys, got, tc.want)
		}
	}
}
