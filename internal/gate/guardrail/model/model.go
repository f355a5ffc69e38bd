// Package model asks a language model about the guardrails that no check decides.
package model

import (
	"encoding/json"
	"strings"

	"github.com/gatepost-action/gatepost/internal/change"
	"github.com/gatepost-action/gatepost/internal/gate"
	"github.com/gatepost-action/gatepost/internal/gate/guardrail"
)

// New returns a function that decides guardrails by asking m, or nil if m is nil.
func New(m gate.Model) guardrail.Model {
	if m == nil {
		return nil
	}
	return func(guardrails []guardrail.Guardrail, c *change.Change) (outcomes, error) {
		q, err := newQuestion(guardrails, c, m.SeesPatch())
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
		byID, err := readReply(content, q, c.Files, m.Quote)
		if err != nil {
			return nil, BadReply(err)
		}
		return byID, nil
	}
}
