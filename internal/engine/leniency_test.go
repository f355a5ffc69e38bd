package engine_test

import (
	"strings"
	"testing"

	"github.com/gatepost-action/gatepost/internal/render"
	"github.com/gatepost-action/gatepost/internal/report"
)

func TestOneNoteStandsForAllThatIsNotDemanded(t *testing.T) {
	const page = "# Codes\n\nA code has two letters.\n"
	base := files{"specs/a.md": page, "specs/b.md": page, "specs/c.md": page + "\nTODO: more\n"}
	for name, tc := range map[string]struct {
		edits    files
		policies int
	}{
		"sections":               {files{"specs/d.md": page, "specs/e.md": page}, 1},
		"sections and old fault": {files{"specs/d.md": page, "specs/c.md": base["specs/c.md"] + "\nMore.\n"}, 2},
	} {
		r := judge(t, edit(base, tc.edits), nil)
		if len(r.Notes) != 1 || !strings.Contains(r.Notes[0], "`rules: {spec: error}`") || strings.Count(r.Notes[0], "`") != 2*tc.policies {
			t.Errorf("%s: notes %q", name, r.Notes)
		}
		if totals := r.Totals(); r.Verdict != report.Pass || totals.NotDemanded < 6 || totals.Waived+totals.Warnings > 0 {
			t.Errorf("%s: %s, %+v", name, r.Verdict, totals)
		}
		var out strings.Builder
		if err := render.Text(&out, r, false); err != nil || strings.Contains(out.String(), "waived") {
			t.Errorf("%s: the report lists them one by one (%v):\n%s", name, err, &out)
		}
	}
}

func TestNoNoteWhereNoPolicyCouldDemandIt(t *testing.T) {
	const spec = "---\nroute: one-shot\n---\n**Never:** tax.\n\n## Verification\n\nBy hand.\n"
	if r := judge(t, edit(nil, files{"docs/stories/spec-a.md": spec}), nil); r.Notes != nil || r.Totals().NotDemanded != 1 {
		t.Errorf("%+v", r)
	}
}
