package render

import (
	"encoding/xml"
	"fmt"
	"io"
	"strings"

	"github.com/gatepost-action/gatepost/internal/report"
)

type (
	junitSuites struct {
		XMLName xml.Name   `xml:"testsuites"`
		Suite   junitSuite `xml:"testsuite"`
	}
	junitSuite struct {
		Name     string      `xml:"name,attr"`
		Tests    int         `xml:"tests,attr"`
		Failures int         `xml:"failures,attr"`
		Errors   int         `xml:"errors,attr"`
		Skipped  int         `xml:"skipped,attr"`
		Cases    []junitCase `xml:"testcase"`
		Out      string      `xml:"system-out,omitempty"`
	}
	junitCase struct {
		Class   string        `xml:"classname,attr"`
		Name    string        `xml:"name,attr"`
		Failure *junitOutcome `xml:"failure"`
		Error   *junitOutcome `xml:"error"`
		Skipped *junitOutcome `xml:"skipped"`
		Out     string        `xml:"system-out,omitempty"`
	}
	junitOutcome struct {
		Message string `xml:"message,attr"`
		Text    string `xml:",chardata"`
	}
)

// JUnit writes the report as one test suite, with a case for each result. Only
// a result that blocks is a failure; warnings are a case's output.
func JUnit(w io.Writer, r *report.Report) error {
	suite := junitSuite{Name: "gatepost", Tests: len(r.Results), Out: VisibleLines(strings.Join(r.Notes, "\n"))}
	for _, result := range r.Results {
		c := junitCase{
			Class: "gatepost." + string(result.Gate),
			Name:  Visible(joinNonEmpty(": ", result.Subject, result.Rule)),
			Out:   junitRemarks(result),
		}
		switch {
		case result.Fails():
			suite.Failures++
			lines := junitFindings(result, report.Error)
			c.Failure = &junitOutcome{Message: lines[0], Text: strings.Join(lines, "\n")}
		case result.Status == report.Errored:
			suite.Errors++
			c.Error = &junitOutcome{Message: Visible(result.Reason)}
		case result.Status == report.NotEvaluated, result.Status == report.Waived:
			suite.Skipped++
			status := strings.ReplaceAll(string(result.Status), "_", " ")
			c.Skipped = &junitOutcome{Message: Visible(joinNonEmpty(": ", status, result.Reason))}
		}
		suite.Cases = append(suite.Cases, c)
	}
	data, err := xml.MarshalIndent(junitSuites{Suite: suite}, "", "  ")
	if err != nil {
		return err
	}
	_, err = fmt.Fprintf(w, "%s%s\n", xml.Header, data)
	return err
}

// junitRemarks returns what a reader should know of a result besides its outcome.
func junitRemarks(result report.Result) string {
	lines := junitFindings(result, report.Warning)
	if result.Status == report.Failed && result.Reason != "" {
		lines = append(lines, "could not be evaluated in full: "+Visible(result.Reason))
	}
	if partlyRead(result) {
		lines = append(lines, "not enforced: "+Visible(unwrap(strings.Join(result.Unread, " "))))
	}
	return strings.Join(lines, "\n")
}

func junitFindings(result report.Result, severity report.Severity) []string {
	var lines []string
	for _, f := range result.Findings {
		if f.Severity == severity {
			lines = append(lines, Visible(joinNonEmpty(": ", location(f, result.Subject), string(severity), joinNonEmpty("; ", f.Message, f.Hint))))
		}
	}
	return lines
}
