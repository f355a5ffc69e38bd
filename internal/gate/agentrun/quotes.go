package agentrun

import (
	"fmt"
	"math"
	"strings"

	"github.com/gatepost-action/gatepost/internal/report"
)

// quotes stores, once each, the texts that a finding may quote. When it is full, findings give line numbers without quotes.
type quotes struct {
	ids   map[string]quoteID
	texts []string
}

// A quoteID counts from 1. Zero stands for no text.
type quoteID uint16

const maxQuotes = math.MaxUint16 / 2

func (q *quotes) add(text string) quoteID {
	text = shorten(text)
	if id, known := q.ids[text]; known || text == "" || len(q.texts) == maxQuotes {
		return id
	}
	if q.ids == nil {
		q.ids = map[string]quoteID{}
	}
	q.texts = append(q.texts, text)
	q.ids[text] = quoteID(len(q.texts))
	return q.ids[text]
}

// code returns a text as a code span, or fallback if there is none.
func (q *quotes) code(id quoteID, fallback string) string {
	if id == 0 {
		return fallback
	}
	return report.Code(q.texts[id-1])
}

// shorten returns a short copy of text, on one line.
func shorten(text string) string {
	text = strings.Join(strings.Fields(text), " ")
	if short := fmt.Sprintf("%.*s", maxQuote, text); len(short) < len(text) {
		return short + "…"
	}
	return strings.Clone(text)
}

// joinCapped joins items, and says how many more there are of total.
func joinCapped(items []string, total int, separator string) string {
	text := strings.Join(items, separator)
	if total > len(items) {
		text += fmt.Sprintf("%sand %d more", separator, total-len(items))
	}
	return text
}
