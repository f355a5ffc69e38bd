package specfix_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/gatepost-action/gatepost/internal/app/specfix"
	"github.com/gatepost-action/gatepost/internal/app/workspace"
	"github.com/gatepost-action/gatepost/internal/report"
	"github.com/gatepost-action/gatepost/internal/testutil/gittest"
)

const thin = "# Cart\n"

// fix runs the fixer on a spec that has only a title, and returns what the file then holds.
func fix(t *testing.T, o specfix.Options) (r *report.Report, saved string, err error) {
	t.Helper()
	repo := gittest.New(t, gittest.Files{"specs/a.md": thin}, nil)
	t.Chdir(repo.Dir)
	specs, err := workspace.OpenSpecs(t.Context(), "", "", []string{"specs"})
	if err != nil {
		t.Fatal(err)
	}
	defer specs.Close()
	r, err = specfix.Run(t.Context(), specs, o)
	return r, repo.Read("specs/a.md"), err
}

func TestADryRunShowsWhatWriteSaves(t *testing.T) {
	var diff strings.Builder
	dry, saved, err := fix(t, specfix.Options{Rounds: 3, Diffs: &diff})
	if err != nil || saved != thin || dry.Verdict != report.Pass || !strings.HasPrefix(dry.Notes[0], "This is a dry run") {
		t.Fatalf("the dry run gave %+v, %v and left %q", dry, err, saved)
	}
	r, saved, err := fix(t, specfix.Options{Rounds: 3, Write: true})
	if err != nil || r.Verdict != report.Pass || !slices.Equal(r.Notes, []string{"Saved the fixes to 1 spec."}) {
		t.Fatalf("writing gave %+v, %v", r, err)
	}
	var added strings.Builder
	for _, line := range slices.Collect(strings.Lines(diff.String()))[2:] {
		if rest, ok := strings.CutPrefix(line, "+"); ok {
			added.WriteString(rest)
		}
	}
	if saved != thin+added.String() {
		t.Errorf("saved\n%s\nbut showed\n%s", saved, &diff)
	}
}

func TestARefusalSaysWhy(t *testing.T) {
	for _, tc := range []struct {
		command     string
		rounds      int
		saved, note string
	}{
		{"cat", 3, thin, "after 0 rounds of fixing: the fixer has nothing more to change."},
		{"cat; echo More.", 2, thin + "More.\nMore.\n", "after 2 rounds of fixing: `--max-iter` is spent."},
		{`cat; grep -c '"verdict": "fail"' "$GATEPOST_REPORT"`, 1, thin + "1\n", "after 1 round of fixing: `--max-iter` is spent."},
		{"", 0, thin, "after 0 rounds of fixing: `--max-iter` is spent."},
	} {
		r, saved, err := fix(t, specfix.Options{Rounds: tc.rounds, Write: true, Fixer: workspace.Shell{Command: tc.command}})
		if err != nil || saved != tc.saved || r.Verdict != report.Fail || !slices.Contains(r.Notes, "Refusing to advance "+tc.note) {
			t.Errorf("%q gave %+v, %v and left %q", tc.command, r, err, saved)
		}
	}
}

func TestAFailingFixerChangesNothing(t *testing.T) {
	_, saved, err := fix(t, specfix.Options{Rounds: 3, Write: true, Fixer: workspace.Shell{Command: "echo half; exit 3"}})
	if want := `the fixer "echo half; exit 3" failed (exit status 3)`; err == nil || !strings.Contains(err.Error(), want) || saved != thin {
		t.Errorf("got %v, and the file holds %q", err, saved)
	}
}
