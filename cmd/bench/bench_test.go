//go:build unix

package main

import (
	"fmt"
	"maps"
	"strings"
	"testing"

	"github.com/gatepost-action/gatepost/internal/engine"
	"github.com/gatepost-action/gatepost/internal/render"
	"github.com/gatepost-action/gatepost/internal/testutil/changetest"
	"github.com/gatepost-action/gatepost/internal/testutil/gittest"
)

// checkCounts judges a change in memory, and compares how often the report has each text.
func checkCounts(t *testing.T, base, head gittest.Files, want map[string]int) {
	t.Helper()
	after := maps.Clone(base)
	maps.Copy(after, head)
	c := changetest.New(base, after)
	r, err := engine.Check(c, c.Base, "", engine.Options{})
	if err != nil {
		t.Fatal(err)
	}
	var out strings.Builder
	if err := render.Text(&out, r, false); err != nil {
		t.Fatal(err)
	}
	for text, n := range want {
		if got := strings.Count(out.String(), text); got != n {
			t.Errorf("the report has %q %d times, want %d:\n%s", text, got, n, &out)
		}
	}
}

func TestGeneratedChangeBreaksEachGuardrailOnce(t *testing.T) {
	base, head := generateChange(30)
	if len(head) != 30 {
		t.Errorf("%d files changed, want 30", len(head))
	}
	for name, text := range head {
		if strings.Count(text, "\n") != 60 || text == base[name] {
			t.Errorf("%s is not an edited file of 60 lines", name)
		}
	}
	checkCounts(t, base, head, brokenGuardrails)
}

func TestGeneratedChangeSkipsSomeTests(t *testing.T) {
	base, head := generateChange(2 * skipEvery)
	checkCounts(t, base, head, map[string]int{"[tests_skipped]": 2, ": warning:": 0})
}

func TestEachGrowingInputBreaksItsGuardrailOnce(t *testing.T) {
	for _, in := range growingInputs {
		base, head := in.change(5)
		checkCounts(t, base, head, brokenOnce)
	}
}

func TestGeneratedSpecsHaveOnlyThePlantedFaults(t *testing.T) {
	checkCounts(t, generateSpecs(0), generateSpecs(2*faultEvery), map[string]int{
		"[no_todo_markers]": 2, "[no_placeholder_tokens]": 2, "[out_of_scope_present]": 2, ": error:": 6, ": warning:": 0,
	})
}

// recorder keeps a failure instead of ending the test.
type recorder struct {
	*testing.T
	failure string
}

func (r *recorder) Fatalf(format string, args ...any) { r.failure = fmt.Sprintf(format, args...) }

func TestTrialMustShowThatItDidTheWork(t *testing.T) {
	version := []string{"git", "--version"}
	tests := []struct {
		trial trial
		want  string
	}{
		{trial{args: version, counts: map[string]int{"git version": 1}}, ""},
		{trial{args: version, counts: map[string]int{"git version": 2}}, "1 times, not 2"},
		{trial{args: version, exit: 2}, "should exit 2"},
	}
	for _, test := range tests {
		r := &recorder{T: t}
		(&bench{T: r, scratch: t.TempDir()}).run(test.trial)
		if !strings.Contains(r.failure, test.want) || (r.failure == "") != (test.want == "") {
			t.Errorf("%+v failed with %q, want %q", test.trial, r.failure, test.want)
		}
	}
}

func TestMedian(t *testing.T) {
	for want, values := range map[float64][]float64{7: {7}, 2: {90, 1, 2}, 3: {4, 3, 2, 1}} {
		if got := median(values); got != want {
			t.Errorf("median(%v) = %v, want %v", values, got, want)
		}
	}
}

func TestTableHighlightsAMissedTarget(t *testing.T) {
	var out strings.Builder
	printTable(&out, []row{{"One", "1 ms", "under 2 ms", yesOrNo(true)}, {"Two", "3 ms", "under 2 ms", yesOrNo(false)}})
	const want = `| Work | Measured | Target | Holds |
|---|---|---|---|
| One | 1 ms | under 2 ms | yes |
| Two | 3 ms | under 2 ms | **no** |

`
	if !strings.HasPrefix(out.String(), want) {
		t.Errorf("got:\n%s", &out)
	}
}
