package adopt

import (
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/gatepost-action/gatepost/internal/change"
	"github.com/gatepost-action/gatepost/internal/policy"
	"github.com/gatepost-action/gatepost/internal/source/git"
	"github.com/gatepost-action/gatepost/internal/testutil/gittest"
)

func TestReplayCountsEachOutcome(t *testing.T) {
	fixture := gittest.New(t, nil, nil)
	older := fixture.Commit(gittest.Files{"vendor/a": "a", "a.test.js": "it('adds', () => {})"})
	newer := fixture.Commit(gittest.Files{"vendor/b": "b", "a.test.js": "xit('adds', () => {})"})
	repo, err := git.Open(t.Context(), fixture.Dir)
	if err != nil {
		t.Fatal(err)
	}
	defer repo.Close()
	history, err := repo.FirstParentLog(DefaultLast)
	if err != nil {
		t.Fatal(err)
	}
	p, err := policy.Load(change.MemoryTree{policy.DefaultFile: `
rules: {integrity: off, tests_skipped: warning}
execute:
  unevaluated: fail
  guardrails:
    - {id: frozen, forbid: {paths: vendor/}}
    - {id: exempt, severity: warning, forbid: {paths: vendor/}, unless: {only_paths: [vendor/, a.test.js]}}
    - {id: unexempt, severity: warning, forbid: {paths: vendor/b}, unless: {only_paths: vendor/}}
    - {id: vague, description: Be kind.}
`}, "")
	if err != nil {
		t.Fatal(err)
	}
	var progress []int
	got, err := Replay(p, history, func(done, total int) { progress = append(progress, done, total) })
	if err != nil {
		t.Fatal(err)
	}
	const subject = "Change some files"
	want := &Summary{Version: 1, Changes: 3, Guardrails: []Tally{
		{Rule: "frozen", Severity: "error", Fired: 2, Blocked: 2, Commits: []Commit{{newer, subject}, {older, subject}}},
		{Rule: "exempt", Severity: "warning", Commits: []Commit{}, Exempt: 2},
		{Rule: "unexempt", Severity: "warning", Fired: 1, Commits: []Commit{{newer, subject}}},
		{Rule: "vague", Severity: "error", Commits: []Commit{}, NotEvaluated: 3, Reason: got.Guardrails[3].Reason},
	}}
	want.Rules = []Tally{{Rule: "tests_skipped", Severity: "warning", Fired: 1, Commits: []Commit{{newer, subject}}}}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
	if !slices.Equal(progress, []int{1, 3, 2, 3, 3, 3}) {
		t.Errorf("the progress was %v", progress)
	}
}

func TestSummaryText(t *testing.T) {
	commit := Commit{ID: "0123456789", Subject: "Add\x1b tax"}
	s := &Summary{Changes: 6, Notes: []string{"A note."}, Guardrails: []Tally{
		{Rule: "loud", Severity: "error", Fired: 5, Blocked: 5, Commits: slices.Repeat([]Commit{commit}, 5), Exempt: 1},
		{Rule: "quiet", Severity: "warning", Errors: 2, Reason: "too large"},
		{Rule: "vague", Severity: "error", NotEvaluated: 6, Reason: "no check"},
	}, Rules: []Tally{
		{Rule: "tests_skipped", Severity: "error"},
		{Rule: "checks_weakened", Severity: "error", Fired: 2, Blocked: 1, Commits: []Commit{commit, commit}},
	}}
	want := strings.ReplaceAll(`Replayed 3 guardrails on the last 6 commits.

guardrail  severity  fired
loud       error     █████████████████···  5 of 6
quiet      warning   ····················  0 of 4, never fired
vague      error     not evaluated

loud
  0123456 Add\x1b tax
  0123456 Add\x1b tax
  0123456 Add\x1b tax
  and 2 more; --format json lists them all
  Nearly always fires, so it says little about any one change. Narrow it before you rely on it.
  Exempt on 1 commit.

quiet
  Never fired: either it is kept, or it matches nothing. 'gatepost guardrails explain' shows what it checks.
  Could not be evaluated on 2 commits: too large

vague
  Could not be evaluated on 6 commits: no check

Replayed the built-in rules on the last 6 commits. Those not listed never fired.

rule             severity  fired
checks_weakened  error     ███████·············  2 of 6

checks_weakened
  0123456 Add\x1b tax
  0123456 Add\x1b tax
  On 1 commit it only warned.

A note.
`, "'", "`")
	if diff := cmp.Diff(want, s.Text()); diff != "" {
		t.Error(diff)
	}
}
