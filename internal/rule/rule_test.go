package rule_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/gatepost-action/gatepost/internal/change"
	"github.com/gatepost-action/gatepost/internal/report"
	"github.com/gatepost-action/gatepost/internal/rule"
)

func info(id string) rule.Info { return rule.Info{ID: id, Gate: "spec", Default: report.Error} }

func returning(id string, err error, findings ...report.Finding) rule.Rule[string] {
	return rule.Rule[string]{Info: info(id), Check: func(string) ([]report.Finding, error) { return findings, err }}
}

// summarize returns a line for each result.
func summarize(results []report.Result) (lines []string) {
	for _, r := range results {
		line := fmt.Appendf(nil, "%s/%s on %s: %s %s %s", r.Gate, r.Rule, r.Subject, r.Severity, r.Status, r.Reason)
		for _, f := range r.Findings {
			line = fmt.Appendf(line, "[%s:%d %s]", f.Path, f.Line, f.Message)
		}
		lines = append(lines, strings.TrimSpace(string(line)))
	}
	return lines
}

func TestRun(t *testing.T) {
	rules := []rule.Rule[string]{
		{Info: info("panics"), Check: func(subject string) ([]report.Finding, error) { panic(subject) }},
		{Info: info("off"), Check: func(string) ([]report.Finding, error) { t.Error("a rule that is off ran"); return nil, nil }},
		returning("passes", nil),
		returning("lowered", nil, report.Finding{Path: "a.md", Line: 2, Message: "wrong"}),
		returning("inapplicable", rule.ErrNotApplicable),
		returning("unavailable", fmt.Errorf("wrapped: %w", change.UnavailableError("no title"))),
		returning("errs", errors.New("rate limited")),
		returning("broken", &rule.BrokenError{Path: "s.star", Line: 3, Message: "no check"}),
	}
	want := []string{
		"spec/panics on a.md: error failed [:0 the rule is broken: the rule panicked: text]",
		"spec/passes on a.md: error passed",
		"spec/lowered on a.md: warning failed [a.md:2 wrong]",
		"spec/unavailable on a.md: error not_evaluated no title",
		"spec/errs on a.md: error error rate limited",
		"spec/broken on a.md: error failed [s.star:3 the rule is broken: no check]",
	}
	if diff := cmp.Diff(want, summarize(rule.Run(rules, rule.Levels{"off": "off", "lowered": "warning"}, "a.md", "text"))); diff != "" {
		t.Error(diff)
	}
}

func TestUnreadableHonoursLevels(t *testing.T) {
	rules := []rule.Rule[string]{returning("a", nil), returning("b", nil), returning("c", nil)}
	got := summarize(rule.Unreadable(rules, rule.Levels{"b": "off", "c": "warning"}, "a.md", errors.New("too large")))
	if diff := cmp.Diff([]string{"spec/a on a.md: error error too large", "spec/c on a.md: warning error too large"}, got); diff != "" {
		t.Error(diff)
	}
}

func TestLevels(t *testing.T) {
	for name, tc := range map[string]struct {
		levels rule.Levels
		fixed  bool
		want   report.Severity // or "" for off
	}{
		"the default":          {nil, false, report.Error},
		"its own entry":        {rule.Levels{"r": "warning"}, false, report.Warning},
		"its gate's entry":     {rule.Levels{"spec": "off"}, false, ""},
		"its own entry wins":   {rule.Levels{"spec": "off", "r": "warning"}, false, report.Warning},
		"another gate's entry": {rule.Levels{"steps": "off"}, false, report.Error},
		"fixed":                {rule.Levels{"spec": "off", "r": "off"}, true, report.Error},
	} {
		r := info("r")
		r.Fixed = tc.fixed
		if got, on := tc.levels.Of(r); got != tc.want || on != (tc.want != "") {
			t.Errorf("%s: got %q, %t; want %q", name, got, on, tc.want)
		}
	}
}

func TestBrokenErrorSaysWhere(t *testing.T) {
	for want, err := range map[string]*rule.BrokenError{
		"bad":           {Message: "bad"},
		"s.star:1: bad": {Path: "s.star", Message: "bad"},
		"s.star:7: bad": {Path: "s.star", Line: 7, Message: "bad"},
	} {
		if err.Error() != want {
			t.Errorf("got %q, want %q", err, want)
		}
	}
}

func TestValidateID(t *testing.T) {
	for id, valid := range map[string]bool{
		"no-todo_v1.2": true, "größe": true, strings.Repeat("a", 100): true,
		"": false, "a b": false, "a@b": false, "a/b": false, strings.Repeat("a", 101): false,
	} {
		if err := rule.ValidateID(id); (err == nil) != valid {
			t.Errorf("ValidateID(%q) = %v", id, err)
		}
	}
}
