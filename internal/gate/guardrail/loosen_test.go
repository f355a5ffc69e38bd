package guardrail_test

import (
	"strings"
	"testing"
)

func TestLoosens(t *testing.T) {
	for _, tc := range []struct{ was, is, want string }{
		{"id: g, forbid: {}", "id: h, forbid: {}", "removes the guardrail `g`"},
		{"id: g, forbid: {}", "id: g, forbid: {}, severity: warning", "makes the guardrail `g` a warning"},
		{"id: g, forbid: {}", "id: g, forbid: {}, unless: {label: a}", "adds an exemption to the guardrail `g`"},
		{"id: g, forbid: {}, unless: [{label: a}, {label: b}]", "id: g, forbid: {}, unless: {label: b}", ""},
		{"id: g, forbid: {}", "id: g, description: Be kind.", "leaves the guardrail `g` with nothing to decide it"},
		{"id: g, description: Be kind.", "id: g, description: Be nice.", "rewords the guardrail `g`"},
		{"id: g, description: Be kind.", "id: g, description: be kind", ""},
		{"id: g, forbid: {paths: a}", "id: g, forbid: {paths: [a, b]}", ""},
		{"id: g, forbid: {}", "id: g, forbid: {status: added}", "alters the guardrail `g`, which said: no file may be changed"},
		{
			"id: g, forbid: {paths: a, removes: x}", "id: g, forbid: {removes: x}",
			"alters the guardrail `g`, which said: no file matching `a` may be changed with the loss of a line matching `x`",
		},
		{"id: g, limit: {files: 2}", "id: g, limit: {files: 1, lines: 9}", ""},
		{"id: g, limit: {files: 2}", "id: g, limit: {files: 3}", "alters the guardrail `g`, which said: at most 2 changed files in total"},
		{"id: g, require: {then: {paths: [a, b]}}", "id: g, require: {then: {paths: a}}", ""},
		{
			"id: g, require: {then: {paths: a}}", "id: g, require: {then: {paths: a}, above: {files: 3}}",
			"alters the guardrail `g`, which said: when a file is changed, a file matching `a` must be added or modified",
		},
	} {
		old := newChecker(t, "guardrails: [{"+tc.was+"}]").Settings
		if got := strings.Join(newChecker(t, "guardrails: [{"+tc.is+"}]").Loosens(old, "guardrail"), "; "); got != tc.want {
			t.Errorf("from %s to %s: got %q, want %q", tc.was, tc.is, got, tc.want)
		}
	}
}
