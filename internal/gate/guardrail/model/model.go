// Package model asks a language model about the guardrails that no check decides.
package model

import (
	"encoding/json"
	"strings"
	"sync"

	"github.com/gatepost-action/gatepost/internal/change"
	"github.com/gatepost-action/gatepost/internal/gate"
	"github.com/gatepost-action/gatepost/internal/gate/guardrail"
	"github.com/gatepost-action/gatepost/internal/report"
)

// New returns what decides guardrails by asking m, or nil if m is nil.
func New(m gate.Model) guardrail.Model {
	if m == nil {
		return nil
	}
	return judge(func(rules []rule, judged *change.Change) (map[string]outcome, error) {
		q, err := newQuestion(rules, judged, m.SeesPatch())
		if err != nil {
			return nil, err
		}
		var prompt strings.Builder
		encoder := json.NewEncoder(&prompt)
		encoder.SetEscapeHTML(false) // code is easier to read with its < and >
		if err := encoder.Encode(q); err != nil {
			return nil, err
		}
		content, err := m.Ask(instructions, prompt.String(), responseFormat)
		if err != nil {
			return nil, err
		}
		outcomes, err := readReply(content, q, judged.Files, m.Quote)
		if err != nil {
			return nil, BadReply(err)
		}
		return outcomes, nil
	})
}

// A judge decides several rules with one request, and returns their outcomes by id.
type judge func([]rule, *change.Change) (map[string]outcome, error)

// An outcome is what [guardrail.Decider.Decide] returns.
type outcome struct {
	findings []report.Finding
	err      error
}

// Deciders implements [guardrail.Model].
func (j judge) Deciders(guardrails []guardrail.Guardrail) []guardrail.Decider {
	b := &batch{judge: j}
	var deciders []guardrail.Decider
	for _, g := range guardrails {
		b.rules = append(b.rules, rule{ID: string(g.ID), Description: strings.TrimSpace(g.Description)})
		deciders = append(deciders, decider{b, string(g.ID)})
	}
	return deciders
}

// A batch holds the answer that the deciders of one change share.
type batch struct {
	judge judge
	rules []rule

	mu       sync.Mutex
	judged   *change.Change
	outcomes map[string]outcome
	err      error
}

type decider struct {
	*batch
	id string
}

func (d decider) Decide(c *change.Change) ([]report.Finding, error) {
	d.mu.Lock()
	defer d.mu.Unlock()
	if d.judged != c {
		d.judged = c
		d.outcomes, d.err = d.judge(d.rules, c)
	}
	if d.err != nil {
		return nil, d.err
	}
	return d.outcomes[d.id].findings, d.outcomes[d.id].err
}

func (decider) Reading() string { return "the description, as a model judges it" }
