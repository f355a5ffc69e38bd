package spec

import (
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/gatepost-action/gatepost/internal/gate"
	"github.com/gatepost-action/gatepost/internal/report"
	"github.com/gatepost-action/gatepost/internal/rule"
	"github.com/gatepost-action/gatepost/internal/source/disk"
	"github.com/gatepost-action/gatepost/internal/testutil/proptest"
)

const allSections = "## Acceptance criteria\n- A.\n## Out of scope\n- B.\n## Tested via\n- C.\n\n"

func fixIn(dir string, g Checker, text string) (string, Outcome, error) {
	o, err := g.Fix(disk.NewTree(dir), nil, []Draft{{Path: "specs/a.md", Data: []byte(text)}}, Heuristic, DefaultRounds)
	if err != nil {
		return "", o, err
	}
	return string(o.Drafts[0].Data), o, nil
}

func TestHeuristicMarkers(t *testing.T) {
	for text, want := range map[string]string{
		"TODO: ask about `TODO`": "[follow-up]: ask about `TODO`",
		"TODO: soon":             `[follow-up]\: soon`,
		"- TODO:\n  soon":        "- [follow-up]\\:\n  soon",
		`TODO: see "this"`:       `[follow-up]\: see "this"`,
		"Limits. TODO: soon":     "Limits. [follow-up]: soon",
		"TODO(ana): decide":      `[follow-up]\(ana): decide`,
		"A todo app, TODO.md":    "A todo app, TODO.md",
	} {
		got, o, err := fixIn(t.TempDir(), Checker{}, allSections+text)
		if err != nil || got != allSections+want || o.Report.Verdict != report.Pass {
			t.Errorf("%q became %q, %v", text, got, err)
		}
	}
}

func TestStubsStillWarn(t *testing.T) {
	_, o, err := fixIn(t.TempDir(), Checker{}, "")
	if err != nil || o.Rounds != 1 || o.Report.Verdict != report.Pass || o.Report.Totals().Warnings != 3 {
		t.Errorf("got %+v, %v", o.Report, err)
	}
}

func TestWarningsAreNotFixed(t *testing.T) {
	levels := rule.Levels{"no_todo_markers": "warning", "out_of_scope_present": "warning", "tested_via_present": "off"}
	g := Checker{Env: gate.Env{Levels: levels}}
	if got, _, err := fixIn(t.TempDir(), g, "TODO"); got != "TODO\n\n## Acceptance criteria\n\n"+stub+"\n" {
		t.Errorf("got %q, %v", got, err)
	}
}

func TestOpenBlockGetsNoHeadings(t *testing.T) {
	for _, text := range []string{"# A\n```go\n", "# A\n\n<!-- note"} {
		got, o, err := fixIn(t.TempDir(), Checker{}, text)
		if err != nil || got != text || !strings.Contains(strings.Join(o.Report.Notes, ""), "close it first") {
			t.Errorf("%q became %q, %v", text, got, err)
		}
	}
}

func TestFixIsIdempotentAndKeepsOtherBytes(t *testing.T) {
	dir := t.TempDir()
	pieces := rapid.SliceOf(rapid.SampledFrom([]string{
		"TODO", "TODO: ", "word", " ", "\n", "\r\n", "\n\n", "- ", "> ", "`", "```", "<!--", "-->", "(x)", "TBD", "\xe9", "## Out of scope\n",
	}))
	restore := strings.NewReplacer(followUp+`\`, "TODO", followUp, "TODO")
	proptest.Check(t, func(t *rapid.T) {
		text := strings.Join(pieces.Draw(t, "pieces"), "")
		once, _, err := fixIn(dir, Checker{}, text)
		if err != nil || !strings.HasPrefix(restore.Replace(once), text) {
			t.Fatalf("%q became %q, %v", text, once, err)
		}
		if twice, _, err := fixIn(dir, Checker{}, once); twice != once {
			t.Fatalf("%q became %q, %v", once, twice, err)
		}
	})
}
