package integrity

import (
	"iter"
	"slices"
	"sort"
	"strings"

	"github.com/gatepost-action/gatepost/internal/change"
	"github.com/gatepost-action/gatepost/internal/format/data"
	"github.com/gatepost-action/gatepost/internal/format/markdown"
	"github.com/gatepost-action/gatepost/internal/format/shell"
	"github.com/gatepost-action/gatepost/internal/paths"
	"github.com/gatepost-action/gatepost/internal/report"
	"github.com/gatepost-action/gatepost/internal/rule"
)

var conflictMarkers = rule.Rule[*inquiry]{
	Info: rule.Info{
		ID: "conflict_markers", Gate: Name, Default: report.Error,
		Summary: "No unresolved merge conflict is added.",
		Doc: "Fails when a text file gains all three markers of a conflict, in order, each at the start of a line. A block that " +
			"stands whole in one string, comment or Markdown fence is a quotation, and passes. So does a new data file among tests.",
		Why: "In documentation, settings and code that no test loads, nothing else notices a conflict that was committed.",
		Example: fileExample("config.yml", "port: 80",
			opensConflict+" HEAD\nport: 8080\n"+partsConflict+"\nport: 443\n"+closesConflict+" main", "port: 443"),
	},
	Check: findConflicts,
}

const (
	opensConflict  = "<<<<<<<"
	partsConflict  = "======="
	closesConflict = ">>>>>>>"
)

// A conflict is the first and the last marker of a block.
type conflict struct{ first, last change.Line }

func conflictsIn(lines iter.Seq[change.Line]) (conflicts []conflict) {
	var first change.Line
	parted := false
	for line := range lines {
		switch marker, _, _ := strings.Cut(line.Text, " "); {
		case line.Text == opensConflict+" SEARCH": // the form in which some agents are told to write edits
			first, parted = change.Line{}, false
		case marker == opensConflict:
			first, parted = line, false
		case marker == partsConflict && strings.TrimSpace(line.Text) == marker:
			parted = first.Number > 0
		case marker == closesConflict && parted:
			conflicts, first, parted = append(conflicts, conflict{first, line}), change.Line{}, false
		}
	}
	return conflicts
}

func findConflicts(q *inquiry) ([]report.Finding, error) {
	isText := func(f *file) bool {
		isSample := f.Status == change.Added && f.head.language == nil && paths.IsTest(f.Path)
		return f.head.path != "" && !isSample
	}
	files := q.withCause(isText, func(_ *file, hunks change.Hunks) bool { return conflictsIn(hunks.Added()) != nil })
	if files == nil {
		return nil, nil
	}
	moved := map[string]int{} // blocks that the base had, by their markers
	for _, f := range q.files {
		if f.base.path == "" {
			continue
		}
		hunks, _ := f.hunks() // a file that cannot be read excuses nothing
		for _, c := range conflictsIn(hunks.Removed()) {
			moved[c.first.Text+c.last.Text]++
		}
	}
	var findings []report.Finding
	for _, f := range files {
		isQuoted, err := f.quotations()
		if !q.succeeded(err) {
			continue
		}
		for _, c := range conflictsIn(f.knownHunks().Added()) {
			if moved[c.first.Text+c.last.Text]--; moved[c.first.Text+c.last.Text] < 0 && !isQuoted(c) {
				finding := f.atHeadLine(c.first.Number, "a merge conflict was committed unresolved",
					"keep the lines that should stay, and delete the three markers")
				finding.Source = c.first.Text
				findings = append(findings, finding)
			}
		}
	}
	return findings, nil
}

// opensQuotation matches a line that begins a heredoc, a string of several lines or a listing, in languages that have no lexer here.
const opensQuotation pattern = `(?:"""|'''|R"\w*\(|<<[<~-]?['"]?[A-Z]+['"]?;?|<pre\b[^>]*>(?:<code[^>]*>)?|` +
	`^----|^-- \S+ --|^\s*\x60{3}\w*)\s*$`

// seemsQuoted reports whether the lines that are added with a conflict, and before it, leave a quotation open.
func (f *file) seemsQuoted(c conflict) bool {
	hunks := f.knownHunks()
	h := hunks[sort.Search(len(hunks), func(i int) bool { return hunks[i].At > c.first.Number })-1]
	openers := 0
	for _, line := range h.Added[:c.first.Number-h.At] {
		if opensQuotation.matches(line.Text) {
			openers++
		}
	}
	return openers%2 == 1
}

// quotations returns a function that reports whether a conflict at the head is only quoted.
func (f *file) quotations() (func(conflict) bool, error) {
	isScript := slices.Contains([]string{"sh", "bash", "bats"}, paths.Extension(f.Path))
	isTOML := paths.Extension(f.Path) == "toml"
	if f.head.language == nil && !paths.IsMarkdown(f.Path) && !isScript && !isTOML {
		return f.seemsQuoted, nil
	}
	err := f.load()
	all := func(quoted bool) func(conflict) bool { return func(conflict) bool { return quoted } }
	switch {
	case err != nil || f.head.text == "": // it is generated
		return all(true), err
	// In these two languages a marker is a syntax error, unless it is quoted.
	case isScript:
		return all(shell.IsValid(f.head.text)), nil
	case isTOML:
		_, fault := data.ParseTOML(f.head.text)
		return all(fault == nil), nil
	case f.head.language != nil:
		return func(c conflict) bool {
			span := f.head.code().SpanAt(c.first.Number)
			return span.IsQuoted() && span == f.head.code().SpanAt(c.last.Number)
		}, nil
	}
	document := markdown.ParseLenient(f.head.text)
	return func(c conflict) bool {
		return c.first.Number <= len(document.LineStarts) && !strings.Contains(document.LineSpan(c.first.Number).In(document.Prose), "<")
	}, nil
}
