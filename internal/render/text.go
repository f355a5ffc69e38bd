package render

import (
	"bufio"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/gatepost-action/gatepost/internal/report"
)

// maxSourceBytes keeps a minified line from filling the screen.
const maxSourceBytes = 160

// A style holds the parameters of an ANSI graphics sequence.
type style string

const (
	bold   style = "1"
	dim    style = "2"
	red    style = "1;31"
	green  style = "1;32"
	yellow style = "1;33"
	cyan   style = "36"
)

// Text writes the report for a terminal or a log, with the headline last. Results that passed are only counted.
func Text(w io.Writer, r *report.Report, colour bool) error {
	t := terminal{bufio.NewWriter(w), colour}
	for _, result := range withStatus(r, report.Failed) {
		t.findings(result)
	}
	for _, results := range errorGroups(r) {
		label := t.paint(yellow, "could not evaluate")
		if slices.ContainsFunc(results, report.Result.Incomplete) {
			label = t.paint(red, "could not evaluate")
		}
		t.entry(results[0].Subject, label, results[0].Reason, ruleIDs(results)...)
	}
	for _, result := range waived(r) {
		t.entry(result.Subject, t.paint(cyan, "waived"), result.Reason, result.Rule)
	}
	for _, result := range withStatus(r, report.NotEvaluated) {
		t.entry(result.Subject, t.paint(cyan, "not evaluated"), result.Reason, result.Rule)
		t.detail("rule", unwrap(result.Description))
	}
	for _, result := range r.Results {
		if partlyRead(result) {
			t.entry("", t.paint(cyan, "not enforced"), unwrap(strings.Join(result.Unread, " ")), result.Rule)
		}
		if result.Status == report.Passed && result.DecidedBy == report.ByModel {
			t.entry("", t.paint(cyan, "passed"), "decided by a model", result.Rule)
		}
	}
	for _, note := range r.Notes {
		fmt.Fprintf(t.out, "%s: %s\n", t.paint(cyan, "note"), Visible(note))
	}
	if len(r.Notes) > 0 || r.Totals().Passed < len(r.Results) {
		fmt.Fprintln(t.out)
	}
	verdict := verdicts[r.Outcome()]
	fmt.Fprintf(t.out, "%s: %s\n", t.paint(verdict.style, verdict.word), totals(r))
	if r.ResumeAt > 0 {
		fmt.Fprintln(t.out, "Resume at task", r.ResumeAt)
	}
	return t.out.Flush()
}

type terminal struct {
	out    *bufio.Writer // keeps the first error for Flush
	colour bool
}

func (t terminal) findings(result report.Result) {
	for i, f := range result.Findings {
		severity := yellow
		if f.Severity == report.Error {
			severity = red
		}
		t.entry(location(f, result.Subject), t.paint(severity, string(f.Severity)), f.Message, result.Rule)
		if source := strings.TrimSpace(strings.ReplaceAll(f.Source, "\t", " ")); source != "" {
			fmt.Fprintf(t.out, "%s %s\n", t.paint(dim, fmt.Sprintf("%5d |", f.Line)), Cut(Visible(source), maxSourceBytes))
		}
		last := i == len(result.Findings)-1
		if last {
			t.detail("rule", unwrap(result.Description))
			t.detail("source", unwrap(result.Source))
			switch result.DecidedBy {
			case report.ByDescription:
				t.detail("read as", result.Reading)
			case report.ByModel:
				t.detail("decided by", "a model")
			}
		}
		t.detail("largest", largest(f))
		if last || f.Hint != result.Findings[i+1].Hint {
			t.detail("hint", f.Hint)
		}
	}
}

// entry writes "where: label: text [rules]", the form that editors can follow.
func (t terminal) entry(where, label, text string, rules ...string) {
	fmt.Fprintln(t.out, joinNonEmpty(": ", t.paint(bold, where), label, Visible(text)), t.paint(dim, "["+strings.Join(rules, ", ")+"]"))
}

func (t terminal) detail(label, text string) {
	if text != "" {
		fmt.Fprintf(t.out, "      %s %s\n", t.paint(dim, label+":"), Visible(text))
	}
}

func (t terminal) paint(s style, text string) string {
	text = Visible(text)
	if !t.colour || text == "" {
		return text
	}
	return "\x1b[" + string(s) + "m" + text + "\x1b[0m"
}
