package model

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/gatepost-action/gatepost/internal/change"
	"github.com/gatepost-action/gatepost/internal/gate/guardrail"
	"github.com/gatepost-action/gatepost/internal/report"
)

const responseFormat = `{"type": "json_schema", "json_schema": {"name": "guardrail_verdicts", "strict": true, "schema": {
	"type": "object", "additionalProperties": false, "required": ["verdicts"],
	"properties": {"verdicts": {"type": "array", "items": {
		"type": "object", "additionalProperties": false, "required": ["id", "reason", "verdict", "files"],
		"properties": {
			"id": {"type": "string"},
			"reason": {"type": "string"},
			"verdict": {"type": "string", "enum": ["pass", "fail", "cannot_tell"]},
			"files": {"type": "array", "items": {"type": "string"}}}}}}}}}`

// A reply is the JSON that responseFormat describes.
type reply struct {
	Verdicts []struct {
		ID, Reason, Verdict string
		Files               []string
	}
}

type outcomes = map[guardrail.ID]guardrail.Outcome

// BadReply returns the error for a reply that cannot be used.
func BadReply(cause error) error {
	return fmt.Errorf("the model's reply cannot be used: %w; run again, or choose a model that supports JSON schemas", cause)
}

// readReply validates the reply itself, since a server may ignore the schema. Any text that it repeats from the reply goes through quote.
func readReply(content string, q *question, changed []change.File, quote func(string) string) (outcomes, error) {
	var parsed reply
	if json.Unmarshal([]byte(unfenced(content)), &parsed) != nil {
		return nil, errors.New("it is not the JSON that was asked for")
	}
	byID := outcomes{}
	for _, v := range parsed.Verdicts {
		id := guardrail.ID(v.ID)
		if _, twice := byID[id]; twice || !slices.ContainsFunc(q.Rules, func(r rule) bool { return r.ID == id }) {
			return nil, fmt.Errorf("it has a verdict for %s that was not asked for", quote(v.ID))
		}
		var o guardrail.Outcome
		switch v.Verdict {
		case "pass":
			if q.Incomplete {
				o.Err = guardrail.UndecidedError("the change is too large for the model to see whole, so its pass does not count")
			}
		case "cannot_tell":
			o.Err = guardrail.UndecidedError("the model cannot tell: " + quote(v.Reason))
		case "fail":
			if o.Findings = cited(v.Files, changed, quote(v.Reason)); o.Findings == nil {
				return nil, fmt.Errorf("it fails %s and does not cite changed files alone", quote(v.ID))
			}
		default:
			return nil, fmt.Errorf("%s is not a verdict", quote(v.Verdict))
		}
		byID[id] = o
	}
	for _, r := range q.Rules {
		if _, ok := byID[r.ID]; !ok {
			return nil, fmt.Errorf("it has no verdict for %s", report.Code(string(r.ID)))
		}
	}
	return byID, nil
}

// cited returns a finding for each path, or none if any of them did not change.
func cited(paths []string, changed []change.File, reason string) []report.Finding {
	var findings []report.Finding
	for _, path := range paths {
		i := slices.IndexFunc(changed, func(f change.File) bool { return f.Path == path })
		if i < 0 && path != "" {
			i = slices.IndexFunc(changed, func(f change.File) bool { return f.OldPath == path })
		}
		if i < 0 {
			return nil
		}
		finding := report.Finding{
			Path:    changed[i].Path,
			Gone:    changed[i].Status == change.Deleted,
			Message: "a model judged that this breaks the guardrail: " + reason,
			Hint:    "change the file to keep the guardrail or, if the model is wrong, ask a maintainer for a waiver",
		}
		if !slices.ContainsFunc(findings, func(f report.Finding) bool { return f.Path == finding.Path }) {
			findings = append(findings, finding)
		}
	}
	return findings
}

// unfenced drops the Markdown code fence that some models put around JSON.
func unfenced(content string) string {
	inner, opened := strings.CutPrefix(strings.TrimSpace(content), "```")
	inner, closed := strings.CutSuffix(inner, "```")
	if !opened || !closed {
		return content
	}
	return strings.TrimPrefix(strings.TrimPrefix(inner, "json"), "JSON")
}
