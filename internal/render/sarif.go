package render

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"io"
	"net/url"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/gatepost-action/gatepost/internal/report"
	"github.com/gatepost-action/gatepost/internal/rule"
)

// Code scanning takes no longer description of a rule, and refuses a whole file that has more results.
const (
	maxRuleText = 1024
	maxAlerts   = 25_000
)

// SARIF writes the report for code scanning, describing built-in rules from builtin. An alert needs a file, so findings
// without one become notifications, as does whatever was not evaluated. Waived results are left out.
func SARIF(w io.Writer, r *report.Report, builtin []rule.Info) error {
	run := sarifRun{Results: []sarifResult{}}
	run.Tool.Driver = sarifDriver{Name: "Gatepost", Rules: []sarifRule{}}
	invocation := sarifInvocation{Successful: !r.Incomplete(), Notifications: []sarifNotification{}}
	described, guardrails := map[string]bool{}, map[string]bool{}
	for _, result := range r.Results {
		guardrails[result.Rule] = guardrails[result.Rule] || result.IsGuardrail
	}
	for _, result := range r.Results {
		if result.Status == report.Waived {
			continue
		}
		about := sarifRuleOf(result, builtin, guardrails)
		alerts, notifications := sarifEntries(result, about.ID)
		run.Results = append(run.Results, alerts...)
		invocation.Notifications = append(invocation.Notifications, notifications...)
		if !described[about.ID] {
			described[about.ID] = true
			run.Tool.Driver.Rules = append(run.Tool.Driver.Rules, about)
		}
	}
	notes := r.Notes
	slices.SortStableFunc(run.Results, func(a, b sarifResult) int { return cmp.Compare(a.Level, b.Level) }) // errors first
	if extra := len(run.Results) - maxAlerts; extra > 0 {
		run.Results = run.Results[:maxAlerts]
		notes = append(slices.Clip(notes), "Left out "+report.Plural(extra, "finding")+" that code scanning has no room for.")
	}
	numberAlike(run.Results)
	for _, note := range notes {
		invocation.Notifications = append(invocation.Notifications, sarifNotification{Level: sarifNote, Message: sarifText{Visible(note)}})
	}
	run.Invocations = []sarifInvocation{invocation}

	return JSON(w, &sarifLog{Schema: "https://json.schemastore.org/sarif-2.1.0.json", Version: "2.1.0", Runs: []sarifRun{run}})
}

func sarifEntries(result report.Result, id string) (alerts []sarifResult, notifications []sarifNotification) {
	notify := func(level, text string) {
		message := sarifMessage(joinNonEmpty(": ", result.Subject, text))
		notifications = append(notifications, sarifNotification{level, message, sarifReference{id}})
	}
	for _, f := range result.Findings {
		text := joinNonEmpty("; ", f.Message, f.Hint)
		if f.Path == "" {
			notify(string(f.Severity), text)
			continue
		}
		hash := sha256.Sum256(fmt.Appendf(nil, "%q %q %q", id, f.Path, cmp.Or(strings.TrimSpace(f.Source), f.Message)))
		alerts = append(alerts, sarifResult{
			id, string(f.Severity), sarifMessage(text), []sarifLocation{sarifLocationOf(f)}, sarifFingerprints{hex.EncodeToString(hash[:8])},
		})
	}
	switch {
	case result.Status == report.NotEvaluated:
		notify(sarifNote, joinNonEmpty(": ", "not evaluated", result.Reason))
	case hadError(result):
		notify(string(result.Severity), joinNonEmpty(": ", "could not be evaluated", result.Reason))
	}
	if partlyRead(result) {
		notify(sarifNote, "not enforced: "+unwrap(strings.Join(result.Unread, " ")))
	}
	return alerts, notifications
}

// numberAlike tells apart the alerts that have one fingerprint, as for two equal lines of a file.
func numberAlike(alerts []sarifResult) {
	seen := map[string]int{}
	for i := range alerts {
		hash := &alerts[i].Fingerprints.Line
		seen[*hash]++
		*hash += ":" + strconv.Itoa(seen[*hash])
	}
}

// sarifMessage escapes the brackets with which a message could embed a link.
func sarifMessage(text string) sarifText {
	return sarifText{strings.ReplaceAll(Visible(text), "](", `\](`)}
}

// sarifRuleOf describes a result's rule. Ids are unique in SARIF, so a user's rule gets its gate as a prefix when a
// built-in rule has its id, as does a custom spec rule when one of the guardrails has.
func sarifRuleOf(result report.Result, builtin []rule.Info, guardrails map[string]bool) sarifRule {
	i := slices.IndexFunc(builtin, func(r rule.Info) bool { return r.ID == result.Rule })
	if i >= 0 && builtin[i].Gate == result.Gate && !result.IsGuardrail {
		r, page := builtin[i], RulePage(builtin[i])
		return sarifRule{r.ID, sarifText{r.Summary}, sarifText{r.Summary + " " + r.Doc}, sarifHelp{page, page}, sarifLevel{r.Default}}
	}
	id := result.Rule
	if i >= 0 || guardrails[id] && !result.IsGuardrail {
		id = string(result.Gate) + "/" + id
	}
	text := sarifText{Cut(sarifMessage(cmp.Or(unwrap(result.Description), result.Reading, result.Rule)).Text, maxRuleText)}
	return sarifRule{id, text, text, sarifHelp{Text: text.Text}, sarifLevel{result.Severity}}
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

// sarifNote is the level below a report's two severities, which SARIF spells alike.
const sarifNote = "note"

// The part of SARIF 2.1.0 that Gatepost writes.
type (
	sarifLog struct {
		Schema  string     `json:"$schema"`
		Version string     `json:"version"`
		Runs    []sarifRun `json:"runs"`
	}
	sarifRun struct {
		Tool struct {
			Driver sarifDriver `json:"driver"`
		} `json:"tool"`
		Invocations []sarifInvocation `json:"invocations"`
		Results     []sarifResult     `json:"results"`
	}
	sarifDriver struct {
		Name  string      `json:"name"`
		Rules []sarifRule `json:"rules"`
	}
	sarifRule struct {
		ID      string     `json:"id"`
		Short   sarifText  `json:"shortDescription"`
		Full    sarifText  `json:"fullDescription"`
		Help    sarifHelp  `json:"help"`
		Default sarifLevel `json:"defaultConfiguration"`
	}
	sarifHelp struct {
		Text     string `json:"text"`
		Markdown string `json:"markdown,omitempty"`
	}
	sarifLevel struct {
		Level report.Severity `json:"level"`
	}
	sarifInvocation struct {
		Successful    bool                `json:"executionSuccessful"`
		Notifications []sarifNotification `json:"toolExecutionNotifications"`
	}
	sarifNotification struct {
		Level   string         `json:"level"`
		Message sarifText      `json:"message"`
		Rule    sarifReference `json:"associatedRule,omitzero"`
	}
	sarifResult struct {
		RuleID       string            `json:"ruleId"`
		Level        string            `json:"level"`
		Message      sarifText         `json:"message"`
		Locations    []sarifLocation   `json:"locations"`
		Fingerprints sarifFingerprints `json:"partialFingerprints"`
	}
	// sarifFingerprints keep an alert's identity when its line moves. The upload action can compute them only from a checkout.
	sarifFingerprints struct {
		Line string `json:"primaryLocationLineHash"`
	}
	sarifLocation struct {
		Physical struct {
			Artifact struct {
				URI string `json:"uri"`
			} `json:"artifactLocation"`
			Region struct {
				StartLine int `json:"startLine"`
				EndLine   int `json:"endLine"`
			} `json:"region"`
		} `json:"physicalLocation"`
	}
	sarifReference struct {
		ID string `json:"id"`
	}
	sarifText struct {
		Text string `json:"text"`
	}
)
