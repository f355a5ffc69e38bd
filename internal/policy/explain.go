package policy

import (
	"cmp"
	"fmt"
	"io"
	"strings"
	"unicode"

	"github.com/gatepost-action/gatepost/internal/gate/guardrail"
)

// Explain writes the guardrails as a policy file, with each description turned into checks and comments on what is enforced.
func (p *Policy) Explain(w io.Writer) error {
	var out strings.Builder
	for i, key := range guardrailKeys {
		guardrails := p.guardrailLists()[i]
		if len(guardrails) > 0 {
			fmt.Fprintf(&out, "%s:\n  guardrails:\n", key)
		}
		for _, g := range guardrails {
			if err := explain(&out, p.Guardrails(), g); err != nil {
				return err
			}
		}
	}
	_, err := io.WriteString(w, cmp.Or(out.String(), "# There are no guardrails. Add some to "+DefaultFile+".\n"))
	return err
}

func explain(out *strings.Builder, checker guardrail.Checker, g guardrail.Guardrail) error {
	comment := func(label, text string) {
		words := strings.FieldsFunc(text, func(r rune) bool { return unicode.IsSpace(r) || !unicode.IsPrint(r) })
		fmt.Fprintf(out, "    # %s: %s\n", label, strings.Join(words, " "))
	}
	reading := checker.Checks(g)
	if reading.Checks == nil {
		comment("Not evaluated", reading.Why)
		reading = guardrail.Reading{Checks: []guardrail.Check{{}}}
	} else {
		comment("Enforced", checker.Words(reading.Checks))
	}
	for _, sentence := range reading.Unread {
		comment("Not enforced", sentence)
	}
	var items []guardrail.Guardrail
	for i, check := range reading.Checks {
		item := g
		item.Check, item.Examples = check, nil
		if i > 0 { // an item holds one check of a kind
			item.ID, item.Description = guardrail.ID(fmt.Sprintf("%s-%d", g.ID, i+1)), ""
		}
		items = append(items, item)
	}
	list, err := Items(items, "    ")
	out.WriteString(list + "\n")
	return err
}
