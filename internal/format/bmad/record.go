package bmad

import (
	"slices"
	"strings"

	"github.com/gatepost-action/gatepost/internal/format/markdown"
	"github.com/gatepost-action/gatepost/internal/lazy"
)

// A Record is the Dev Agent Record, where an agent reports its work.
type Record struct {
	Section int // index in Doc.Sections, or -1 if there is none
	Line    int
	Filled  bool // whether it holds more than its template did
}

var (
	recordTitle = lazy.Regexp(`^(?:dev|developer|development) agent records?\b`)
	partTitle   = lazy.Regexp(`^(?:agent model|model used|debug log|completion notes?|implementation (?:notes|plan|summary)|test results)\b`)
	// preWorkTitle matches the parts that are written before the work starts.
	preWorkTitle = lazy.Regexp(`^(?:context references?|change ?log)\b`)

	templateToken   = lazy.Regexp(`\{\{.*?\}\}|\$?\{\w+\}|<[^<>]*>`)
	placeholderText = lazy.Regexp(`^(?:(?:this section |section )?(?:to be|will be|is to be) ` +
		`(?:filled|populated|completed|added|updated|recorded|documented|determined|listed)|` +
		`(?:this section is )?(?:filled|populated)(?: in| out)? (?:by|during|after|upon)|tbd|not (?:yet|started)|none yet|no \w+(?: \w+)? yet|` +
		`(?:pending|awaiting) (?:implementation|development|dev)|placeholder$|none$|empty$|n a (?:story )?not )`)
)

// readRecord finds the record and returns the sections that make it up: its own,
// then those of its parts that follow it rather than nest in it.
func readRecord(doc *markdown.Document) (Record, []markdown.Section) {
	record := Record{Section: -1}
	var parts []markdown.Section
	for _, head := range preferHeadings(sections(doc, recordTitle().MatchString)) {
		if len(parts) > 0 && head.Body.Start < parts[len(parts)-1].Body.End {
			continue
		}
		i, _ := slices.BinarySearchFunc(doc.Sections, head.Line, func(s markdown.Section, line int) int { return s.Line - line })
		if record.Section < 0 {
			record.Section, record.Line = i, head.Line
		}
		parts = append(parts, head)
		for _, s := range doc.Sections[i+1:] {
			if s.Body.Start <= parts[len(parts)-1].Body.End {
				continue
			}
			title := words(s.Title)
			if !partTitle().MatchString(title) && !preWorkTitle().MatchString(title) && !fileListTitle().MatchString(title) {
				break
			}
			parts = append(parts, s)
		}
	}
	record.Filled = isFilled(doc, parts)
	return record, parts
}

// isFilled reports whether the record's sections hold anything but titles, table headers and placeholders.
func isFilled(doc *markdown.Document, parts []markdown.Section) bool {
	asides := sections(doc, preWorkTitle().MatchString)
	titleEnds := map[int]int{}
	for _, s := range doc.Sections {
		titleEnds[s.Line] = s.Body.Start
	}
	for _, part := range parts {
		for n, line := range visibleLines(doc, part.Body) {
			line.Start = min(max(line.Start, titleEnds[n]), line.End)
			if !within(asides, line.Start) && strings.Trim(line.In(doc.Prose), " :") != "" &&
				!isTableHeader(doc, n) && hasContent(line.In(doc.Text)) {
				return true
			}
		}
	}
	return false
}

// hasContent reports whether a line holds more than a label and a placeholder.
func hasContent(line string) bool {
	if label, value, ok := strings.Cut(line, ":"); ok && strings.Count(words(label), " ") < 3 {
		if preWorkTitle().MatchString(words(label)) || placeholderText().MatchString(words(label)) {
			return false
		}
		line = value
	}
	said := words(templateToken().ReplaceAllString(line, ""))
	return said != "" && !markdown.IsStandIn(strings.Replace(said, "n a", "n/a", 1)) && !placeholderText().MatchString(said)
}

var tableRule = lazy.Regexp(`^[\s:|-]*(?:\|[\s:]*-|-[\s:]*\|)[\s:|-]*$`)

func isTableHeader(doc *markdown.Document, line int) bool {
	return doc.LineSpan(line).End < len(doc.Text) && tableRule().MatchString(doc.Line(line+1))
}
