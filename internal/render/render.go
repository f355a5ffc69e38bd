// Package render presents a report as text, JSON, Markdown, SARIF or JUnit. Everything in a report may come from a
// pull request, so all of it is treated as untrusted.
package render

import (
	"encoding/json"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/gatepost-action/gatepost/internal/report"
)

// JSON writes a report, or a command's other output, in its machine-readable form.
func JSON[T any](w io.Writer, value *T) error {
	enc := json.NewEncoder(w)
	enc.SetIndent("", "  ")
	enc.SetEscapeHTML(false)
	return enc.Encode(value)
}

// Headline returns the outcome and the totals as one line of plain text.
func Headline(r *report.Report) string {
	return verdicts[r.Outcome()].word + ": " + totals(r)
}

var verdicts = map[report.Verdict]struct {
	word, icon string
	style      style
}{
	report.Pass:      {"Passed", "✅", green},
	report.Fail:      {"Failed", "❌", red},
	report.NoVerdict: {"No verdict", "⚠️", red},
}

// waived returns the results that a person or an exemption waived.
func waived(r *report.Report) []report.Result {
	return slices.DeleteFunc(withStatus(r, report.Waived), report.Result.NotDemanded)
}

func totals(r *report.Report) string {
	t := r.Totals()
	undecided := "guardrail"
	for _, result := range withStatus(r, report.NotEvaluated) {
		if result.Gate != report.GuardrailGate {
			undecided = "check"
		}
	}
	var parts []string
	add := func(n int, format, noun string) {
		if n > 0 {
			parts = append(parts, fmt.Sprintf(format, report.Plural(n, noun)))
		}
	}
	add(t.Errors, "%s", "error")
	add(t.Errored, "%s could not be evaluated", "check")
	add(t.Warnings, "%s", "warning")
	add(t.Waived, "%s waived", "check")
	add(t.NotDemanded, "%s not demanded", "check")
	add(t.NotEvaluated, "%s not evaluated", undecided)
	add(t.Passed, "%s OK", "check")
	if len(parts) == 0 {
		return "no rule applied, so nothing was checked"
	}
	return strings.Join(parts, ", ")
}
