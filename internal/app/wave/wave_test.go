package wave_test

import (
	"fmt"
	"maps"
	"strings"
	"testing"

	"github.com/gatepost-action/gatepost/internal/app/wave"
	"github.com/gatepost-action/gatepost/internal/app/workspace"
	"github.com/gatepost-action/gatepost/internal/engine"
	"github.com/gatepost-action/gatepost/internal/format/plan"
	"github.com/gatepost-action/gatepost/internal/policy"
	"github.com/gatepost-action/gatepost/internal/report"
	"github.com/gatepost-action/gatepost/internal/testutil/gittest"
)

const guardrails = `
rules: {integrity: off, tests_focused: error}
plan:
  guardrails: [{id: no-docs, forbid: {paths: docs/}}]
execute:
  guardrails:
    - {id: frozen, forbid: {paths: vendor/}}
    - {id: quiet, severity: warning, forbid: {paths: docs/}}
`

func task(number int, path, more string) string {
	return fmt.Sprintf("### Task %d: Add it\n%s**Files:**\n- Create: `%s`\n", number, more, path)
}

// open enters a repository that has a plan of two waves and a small one. Work is what its branch adds.
func open(t *testing.T, policyText string, work gittest.Files) *workspace.Workspace {
	t.Helper()
	const second = "**Depends on:** Task 1\n"
	t.Chdir(gittest.New(t, gittest.Files{
		policy.DefaultFile: policyText,
		"plan.md":          task(1, "a.go", "") + task(2, "docs/a.md", "") + task(3, "vendor/a.go", second) + task(4, "b.go", second),
		"small.md":         task(1, "vendor/a.go", ""),
	}, work).Dir)
	w, err := workspace.Open(t.Context(), "")
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(w.Close)
	return w
}

func stage(t *testing.T, w *workspace.Workspace, file string, number int) *plan.Stage {
	t.Helper()
	s, err := wave.ReadWave(w, file, number)
	if err != nil {
		t.Fatal(err)
	}
	return s
}

// outcome returns each result's rule and status, and then the notes.
func outcome(r *report.Report, err error) string {
	if err != nil {
		return err.Error()
	}
	var parts []string
	for _, result := range r.Results {
		parts = append(parts, result.Rule+":"+string(result.Status))
	}
	return strings.Join(append(parts, r.Notes...), " ")
}

func TestEachStepAppliesItsOwnGuardrails(t *testing.T) {
	w := open(t, guardrails, gittest.Files{"docs/a.md": "a", "stray.test.js": "fit('adds', () => {})"})
	first, second, small := stage(t, w, "plan.md", 1), stage(t, w, "plan.md", 2), stage(t, w, "small.md", 1)
	none, override := engine.Options{}, engine.Options{Overrides: map[string]string{"frozen": "agreed"}}
	for name, tc := range map[string]struct{ got, want string }{
		"the plan":            {outcome(wave.CheckPlan(w, first.Plan, none)), "no-docs:failed The plan is well formed: 4 tasks in 2 waves."},
		"before wave 1":       {outcome(wave.Pre(w, first, none)), "frozen:passed"},
		"before wave 2":       {outcome(wave.Pre(w, second, none)), "frozen:failed"},
		"overridden":          {outcome(wave.Pre(w, second, override)), "frozen:waived"},
		"before a small plan": {outcome(wave.Pre(w, small, none)), "frozen:not_evaluated"},
		"after, with no plan": {outcome(wave.Post(w, "main", nil, override)), "frozen:passed quiet:failed tests_focused:failed"},
		"after wave 1": {
			outcome(wave.Post(w, "main", first, none)),
			"frozen:passed quiet:failed tests_focused:failed declared_files_changed:passed only_declared_files:failed",
		},
	} {
		if tc.got != tc.want {
			t.Errorf("%s: got %q, want %q", name, tc.got, tc.want)
		}
	}
}

func TestANoteSaysThatThereAreNoGuardrails(t *testing.T) {
	w := open(t, "", gittest.Files{"a.go": "a"})
	first := stage(t, w, "plan.md", 1)
	for want, got := range map[string]string{
		"no `plan.guardrails` to apply":               outcome(wave.CheckPlan(w, first.Plan, engine.Options{})),
		"no `execute.guardrails` of severity `error`": outcome(wave.Pre(w, first, engine.Options{})),
		"no `execute.guardrails` to apply":            outcome(wave.Post(w, "main", nil, engine.Options{})),
	} {
		if !strings.Contains(got, want) {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestReadWaveRefuses(t *testing.T) {
	w := open(t, "", nil)
	for file, want := range map[string]string{"": "is empty", ".github": "is a folder", "no.md": "does not exist", "plan.md": "has 2 waves"} {
		if _, err := wave.ReadWave(w, file, 3); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", file, err, want)
		}
	}
}

func TestListOfASmallPlan(t *testing.T) {
	const want = "Wave 1\n  Task 1: Add it\n    create vendor/a.go\nA plan of up to three tasks is one wave, with no evaluation before it.\n"
	if got := wave.NewList(stage(t, open(t, "", nil), "small.md", 1).Plan).Text(); got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestParseOverrides(t *testing.T) {
	p := open(t, guardrails, nil).Policy
	got, err := wave.ParseOverrides(p, []string{" frozen = a=b ", "only_declared_files=generated"})
	if want := map[string]string{"frozen": "a=b", "only_declared_files": "generated"}; err != nil || !maps.Equal(got, want) {
		t.Errorf("got %q (%v), want %q", got, err, want)
	}
	for override, want := range map[string]string{"frozen": "needs a reason", "frozen=": "needs a reason", "no-docs=x": "use frozen, quiet"} {
		if _, err := wave.ParseOverrides(p, []string{override}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", override, err, want)
		}
	}
	p.Waivers = new(false)
	if _, err := wave.ParseOverrides(p, []string{"frozen=x"}); err == nil || !strings.Contains(err.Error(), "waivers: false") {
		t.Errorf("without waivers: got %v", err)
	}
}
