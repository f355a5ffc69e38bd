package render

import (
	"cmp"
	"io"
	"net/url"
	"path"
	"slices"
	"strings"

	"github.com/gatepost-action/gatepost/internal/report"
	"github.com/gatepost-action/gatepost/internal/rule"
)

// maxRuleText is the longest description of a rule that code scanning takes.
const maxRuleText = 1024

// SARIF writes the report for code scanning, describing built-in rules from
// builtin. An alert needs a file, so findings without one become notifications,
// as does whatever was not evaluated. Waived results are left out.
func SARIF(w io.Writer, r *report.Report, builtin []rule.Info) error {
	run := sarifRun{Results: []sarifResult{}}
	run.Tool.Driver = sarifDriver{Name: "Gatepost", Rules: []sarifRule{}}
	invocation := sarifInvocation{Successful: !r.Incomplete(), Notifications: []sarifNotification{}}
	described := map[string]bool{}
	for _, result := range r.Results {
		if result.Status == report.Waived {
			continue
		}
		alerts, notifications := sarifEntries(result)
		run.Results = append(run.Results, alerts...)
		invocation.Notifications = append(invocation.Notifications, notifications...)
		if !described[result.Rule] {
			described[result.Rule] = true
			run.Tool.Driver.Rules = append(run.Tool.Driver.Rules, sarifRuleOf(result, builtin))
		}
	}
	for _, note := range r.Notes {
		invocation.Notifications = append(invocation.Notifications, sarifNotification{Level: sarifNote, Message: sarifText{Visible(note)}})
	}
	run.Invocations = []sarifInvocation{invocation}

	return JSON(w, &sarifLog{Schema: "https://json.schemastore.org/sarif-2.1.0.json", Version: "2.1.0", Runs: []sarifRun{run}})
}

func sarifEntries(result report.Result) (alerts []sarifResult, notifications []sarifNotification) {
	notify := func(level, text string) {
		notifications = append(notifications, sarifNotification{level, sarifMessage(joined(": ", result.Subject, text)), sarifReference{result.Rule}})
	}
	for _, f := range result.Findings {
		text := joined("; ", f.Message, f.Hint)
		if f.Path == "" {
			notify(string(f.Severity), text)
			continue
		}
		alerts = append(alerts, sarifResult{result.Rule, string(f.Severity), sarifMessage(text), []sarifLocation{sarifLocationOf(f)}})
	}
	switch {
	case result.Status == report.NotEvaluated:
		notify(sarifNote, joined(": ", "not evaluated", result.Reason))
	case result.Status == report.Errored, result.Status == report.Failed && result.Reason != "":
		notify(string(result.Severity), joined(": ", "could not be evaluated", result.Reason))
	}
	if partlyRead(result) {
		notify(sarifNote, "not enforced: "+unwrap(strings.Join(result.Unread, " ")))
	}
	return alerts, notifications
}

// sarifMessage escapes the brackets with which a message could embed a link.
func sarifMessage(text string) sarifText {
	return sarifText{strings.ReplaceAll(Visible(text), "](", `\](`)}
}

func sarifRuleOf(result report.Result, builtin []rule.Info) sarifRule {
	doc := cmp.Or(unwrap(result.Description), result.Reading)
	if i := slices.IndexFunc(builtin, func(r rule.Info) bool { return r.ID == result.Rule }); i >= 0 {
		doc = cmp.Or(doc, builtin[i].Summary)
	}
	text := sarifText{Cut(sarifMessage(cmp.Or(doc, result.Rule)).Text, maxRuleText)}
	return sarifRule{ID: result.Rule, Short: text, Full: text, Help: text}
}

func sarifLocationOf(f report.Finding) sarifLocation {
	uri := url.URL{Path: f.Path}
	if path.IsAbs(f.Path) {
		uri.Scheme = "file"
	}
	var l sarifLocation
	l.Physical.Artifact.URI = uri.String()
	l.Physical.Region.StartLine = max(f.Line, 1) // a region is required, even for a whole file
	l.Physical.Region.EndLine = l.Physical.Region.StartLine
	return l
}
