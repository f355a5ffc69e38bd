package render

import (
	"cmp"
	"strings"
	"unicode"

	"github.com/gatepost-action/gatepost/internal/report"
)

// storyTables sets each story's claims beside what changed.
func storyTables(stories []report.Story) block {
	var tables block
	for _, story := range stories {
		table := block{
			head: "\n<details>\n<summary>Claimed and changed: story " + plainKey(story.Key) + "</summary>\n\n| File | Claimed | In this change |\n|---|---|---|\n",
			tail: "\n</details>\n",
		}
		for _, f := range story.Files {
			claimed := cmp.Or(strings.Join(f.Claimed, ", "), "not claimed")
			table.add(block{item: "| " + code(cell(f.Path)) + " | " + inline(cell(claimed)) + " | " + inline(f.Actual) + " |\n"})
		}
		tables.add(table)
	}
	return tables
}

// cell keeps text inside its cell, which a bar would end even in a code span.
func cell(text string) string { return strings.ReplaceAll(text, "|", "¦") }

// plainKey leaves nothing of a key that could be markup, a mention or a reference.
func plainKey(key string) string {
	return "<code>" + strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) || r == '-' {
			return r
		}
		return '?'
	}, key) + "</code>"
}
