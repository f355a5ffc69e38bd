package plan

import (
	"strings"

	"github.com/gatepost-action/gatepost/internal/format/markdown"
	"github.com/gatepost-action/gatepost/internal/lazy"
)

// A field is a task's "Depends on" or "Files" label, and the items under it.
type field struct {
	name  string // in lower case
	line  int
	items []item
}

// An item is a bullet, or the text beside a label, with its wrapped lines joined.
type item struct {
	text   string
	line   int
	indent int // -1 for the text beside the label
}

const fieldName, bold = `(depends[ -]on|depends|blocked by|task dependencies|dependencies|files)`, `(?:\*\*|__)`

var (
	fieldLabel = lazy.Regexp(`(?im)` + bold + fieldName + `(?: ?:` + bold + `|` + bold + ` ?:)` +
		`|^` + fieldName + `:` + `|^(?:#+ +|` + bold + `)` + fieldName + `:?` + bold + `?[ \t]*$`)
	anyLabel   = lazy.Regexp(`(?:\*\*|__)[^*_]+(?::(?:\*\*|__)|(?:\*\*|__):)`)
	blockStart = lazy.Regexp("^(?:\\*\\*|__|#|---|```|~~~|\\pL[\\pL ]*:)")
	bullet     = lazy.Regexp(`^(\s*)(?:[-*+]|\d+[.)])\s+(?:\[[ xX]\]\s+)?`)
)

// fields returns the fields in a task's body. Labels in code or comments are ignored.
func fields(doc *markdown.Document, body markdown.Span) []field {
	var found []field
	for _, m := range fieldLabel().FindAllStringSubmatchIndex(body.In(doc.Text), -1) {
		name := markdown.Span{Start: body.Start + max(m[2], m[4], m[6]), End: body.Start + max(m[3], m[5], m[7])}
		if name.In(doc.Prose) != name.In(doc.Text) {
			continue
		}
		found = append(found, field{
			name:  strings.ToLower(name.In(doc.Text)),
			line:  doc.LineAt(name.Start),
			items: items(doc, markdown.Span{Start: body.Start + m[1], End: body.End}),
		})
	}
	return found
}

// items reads from the end of a label to the end of its paragraph or list.
func items(doc *markdown.Document, rest markdown.Span) []item {
	first := doc.LineAt(rest.Start)
	var all []item
	beside := doc.Text[rest.Start:doc.LineSpan(first).End]
	if next := anyLabel().FindStringIndex(beside); next != nil {
		beside = beside[:next[0]]
	}
	if beside = strings.Trim(beside, " \t|·\\"); beside != "" && !strings.HasPrefix(beside, "<!--") {
		all = append(all, item{beside, first, -1})
	}
	outer := -1 // the indent of the label's own bullet
	if m := bullet().FindStringSubmatch(doc.Line(first)); m != nil {
		outer = len(m[1])
	}
	var gap bool
	for n, last := first+1, doc.LineAt(max(rest.End-1, rest.Start)); n <= last; n++ {
		line := doc.Line(n)
		text := strings.TrimSpace(line)
		m := bullet().FindStringSubmatch(line)
		indented := strings.IndexAny(line, " \t") == 0
		switch {
		case strings.TrimSpace(doc.LineSpan(n).In(doc.Prose)) == "": // blank, or a comment
			gap = true
			continue
		case m != nil && len(m[1]) <= outer:
			return all
		case m != nil:
			all = append(all, item{strings.TrimSpace(line[len(m[0]):]), n, len(m[1])})
		case action().MatchString(text) && (!gap || all == nil) && outer < 0:
			all = append(all, item{text, n, 0})
		case !indented && (blockStart().MatchString(text) || gap && all != nil):
			return all
		case all == nil:
			all = append(all, item{text, n, -1})
		case !gap:
			all[len(all)-1].text += " " + text
		}
		gap = gap && m == nil && indented
	}
	return all
}

var saysNone = lazy.Regexp("(?i)^[(*_`]*(?:(?:none|nothing|n/a|no (?:files|dependencies))(?:$|[\\s,;)*_`]|\\.(?:$|\\s))|[-–—]+$)")
