package integrity_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/gatepost-action/gatepost/internal/change"
	"github.com/gatepost-action/gatepost/internal/gate"
	"github.com/gatepost-action/gatepost/internal/gate/integrity"
	"github.com/gatepost-action/gatepost/internal/report"
	"github.com/gatepost-action/gatepost/internal/testutil/changetest"
)

type files = map[string]string

// verdict lists what the gate says of a change: each finding as "rule:line", with "?" after one that warns although its
// rule can block, and each rule that was not decided as "rule=status".
func verdict(c *change.Change) string {
	var parts []string
	for _, r := range (integrity.Gate{}).Check(c, gate.Env{}).Results {
		if r.Status != report.Passed && r.Status != report.Failed {
			parts = append(parts, fmt.Sprintf("%s=%s", r.Rule, r.Status))
		}
		for _, f := range r.Findings {
			part := fmt.Sprintf("%s:%d", r.Rule, f.Line)
			if f.Severity != r.Severity {
				part += "?"
			}
			parts = append(parts, part)
		}
	}
	return strings.Join(parts, " ")
}

// An edit replaces the first old in a file by new. In want, a finding on the first changed line needs no number.
type edit struct{ old, new, want string }

func (e edit) apply(t *testing.T, text string) (edited string, line int) {
	t.Helper()
	at := strings.Index(text, e.old)
	if at < 0 {
		t.Fatalf("%q is not in the file", e.old)
	}
	edited = text[:at] + e.new + text[at+len(e.old):]
	for at < min(len(text), len(edited)) && text[at] == edited[at] {
		at++
	}
	return edited, 1 + strings.Count(text[:at], "\n")
}

// try makes each edit to a file by itself, as it is saved with either line ending.
func try(t *testing.T, path, text string, edits []edit) {
	t.Helper()
	for _, e := range edits {
		edited, line := e.apply(t, text)
		want := e.want
		if rule, weak := strings.CutSuffix(want, "?"); want != "" && !strings.ContainsAny(want, ":=") {
			if want = fmt.Sprintf("%s:%d", rule, line); weak {
				want += "?"
			}
		}
		for _, ending := range []string{"\n", "\r\n"} {
			saved := func(text string) files { return files{path: strings.ReplaceAll(text, "\n", ending)} }
			if got := verdict(changetest.New(saved(text), saved(edited))); got != want {
				t.Errorf("%s, %q to %q: got %q, want %q", path, e.old, e.new, got, want)
				break
			}
		}
	}
}

// before puts text in front of an anchor.
func before(anchor, text, want string) edit { return edit{anchor, text + anchor, want} }

// A scene is a change to several files. A file that only after names is added, and one that it sets to "" is deleted.
type scene struct {
	before, after files
	want          string
}

func (s scene) change() *change.Change {
	head := files{}
	for _, side := range []files{s.before, s.after} {
		for path, text := range side {
			if head[path] = text; text == "" {
				delete(head, path)
			}
		}
	}
	return changetest.New(s.before, head)
}

func play(t *testing.T, scenes map[string]scene) {
	t.Helper()
	for name, s := range scenes {
		if got := verdict(s.change()); got != s.want {
			t.Errorf("%s: got %q, want %q", name, got, s.want)
		}
	}
}

const (
	silent     = ""
	skipped    = "tests_skipped"
	focused    = "tests_focused"
	weakened   = "assertions_weakened"
	elided     = "work_elided"
	suppressed = "suppressions_added"
	conflicted = "conflict_markers"
	masked     = "checks_weakened"
	widened    = "agent_access_widened"
)

func removedAt(line int) string { return fmt.Sprint("tests_removed:", line) }
