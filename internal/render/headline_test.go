package render_test

import (
	"strings"
	"testing"

	"github.com/gatepost-action/gatepost/internal/render"
	"github.com/gatepost-action/gatepost/internal/report"
)

func TestNoGreenTickOverWhatWasNotChecked(t *testing.T) {
	for name, tc := range map[string]struct {
		results []report.Result
		want    string
	}{
		"all checked":               {[]report.Result{{Severity: report.Error, Status: report.Passed}}, "✅"},
		"advice left to reviewers":  {[]report.Result{{Severity: report.Warning, Status: report.NotEvaluated}}, "✅"},
		"no rule":                   {nil, "🟡"},
		"blocking rule not decided": {[]report.Result{{Severity: report.Error, Status: report.NotEvaluated}}, "🟡"},
		"advice ended in an error":  {[]report.Result{{Severity: report.Warning, Status: report.Errored}}, "🟡"},
		"blocking rule read in part": {
			[]report.Result{{Severity: report.Error, Status: report.Passed, DecidedBy: report.ByDescription, Unread: []string{"Be kind."}}}, "🟡",
		},
	} {
		if got := render.Markdown(report.New(tc.results), render.MarkdownOptions{}); !strings.HasPrefix(got, "### "+tc.want) {
			t.Errorf("%s: want %s in the headline of:\n%s", name, tc.want, got)
		}
	}
}
