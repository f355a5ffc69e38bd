package agentrun

import (
	"fmt"
	"math"
	"strings"

	"github.com/gatepost-action/gatepost/internal/report"
)

// quotes keeps texts that a finding may come to quote, each once. It is
// bounded: when it is full, findings give lines without quoting them.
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

// list joins the first items of total, and counts the rest.
func list(items []string, total int, separator string) string {
	text := strings.Join(items, separator)
	if total > len(items) {
		text += fmt.Sprintf("%sand %d more", separator, total-len(items))
	}
	return text
}
