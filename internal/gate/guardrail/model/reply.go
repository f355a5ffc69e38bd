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

type verdict struct {
	ID      string   `json:"id"`
	Reason  string   `json:"reason"`
	Verdict string   `json:"verdict"`
	Files   []string `json:"files"`
}

// BadReply returns the error for a reply that cannot be used.
func BadReply(cause error) error {
	return fmt.Errorf("the model's reply cannot be used: %w; run again, or choose a model that supports JSON schemas", cause)
}

// readReply trusts no server to have enforced the schema. Whatever it repeats of
// the reply goes through quote.
func readReply(content string, q *question, changed []change.File, quote func(string) string) (map[string]outcome, error) {
	var reply struct {
		Verdicts []verdict `json:"verdicts"`
	}
	if json.Unmarshal([]byte(unfenced(content)), &reply) != nil {
		return nil, errors.New("it is not the JSON that was asked for")
	}
	outcomes := map[string]outcome{}
	for _, v := range reply.Verdicts {
		if _, twice := outcomes[v.ID]; twice || !slices.ContainsFunc(q.Rules, func(r rule) bool { return r.ID == v.ID }) {
			return nil, fmt.Errorf("it has a verdict for %s that was not asked for", quote(v.ID))
		}
		var o outcome
		switch v.Verdict {
		case "pass":
			if q.Incomplete {
				o.err = guardrail.Undecided("the change is too large for the model to see whole, so its pass does not count")
			}
		case "cannot_tell":
			o.err = guardrail.Undecided("the model cannot tell: " + quote(v.Reason))
		case "fail":
			if o.findings = cited(v.Files, changed, quote(v.Reason)); o.findings == nil {
				return nil, fmt.Errorf("it fails %s and does not cite changed files alone", quote(v.ID))
			}
		default:
			return nil, fmt.Errorf("%s is not a verdict", quote(v.Verdict))
		}
		outcomes[v.ID] = o
	}
	for _, r := range q.Rules {
		if _, ok := outcomes[r.ID]; !ok {
			return nil, fmt.Errorf("it has no verdict for %s", report.Code(r.ID))
		}
	}
	return outcomes, nil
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
