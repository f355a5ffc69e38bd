package story

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/gatepost-action/gatepost/internal/format/bmad"
	"github.com/gatepost-action/gatepost/internal/format/markdown"
)

const (
	markerPrefix  = "<!-- gatepost:record "
	versionPrefix = markerPrefix + "v1 "
	openingMarker = versionPrefix + "(each reconcile replaces this block; write outside it) -->"
	closingMarker = "<!-- /gatepost:record -->"
)

func recordOf(s *bmad.Story) (markdown.Section, bool) {
	if s.Record.Section < 0 {
		return markdown.Section{}, false
	}
	return s.Doc.Sections[s.Record.Section], true
}

// findRecordBlock returns the block of an earlier run, markers included. Markers that do not pair up are an error, as
// the lines that a person wrote could not be told from ours.
func findRecordBlock(doc *markdown.Document) (block markdown.Span, found bool, err error) {
	opened := 0
	for n := 1; n <= doc.LineAt(len(doc.Text)); n++ {
		span := doc.LineSpan(n)
		line := strings.TrimSpace(span.In(doc.Text))
		opens := strings.HasPrefix(line, markerPrefix)
		if !opens && line != closingMarker || strings.TrimSpace(span.In(doc.Prose)) != "" {
			continue // no marker, or one quoted in code
		}
		switch {
		case opens && !strings.HasPrefix(line, versionPrefix):
			return block, false, fmt.Errorf("line %d opens a record of a version that this Gatepost does not know; upgrade it", n)
		case found || opens == (opened > 0):
			return block, false, fmt.Errorf("line %d holds a stray gatepost:record marker; remove it", n)
		case opens:
			opened, block.Start = n, span.Start
		default:
			found, block.End = true, span.End
		}
	}
	if opened > 0 && !found {
		return block, false, fmt.Errorf("the record that opens on line %d is not closed; put %s after it", opened, closingMarker)
	}
	return block, found, nil
}

// recordBlock returns the record of artifacts between its markers.
func recordBlock(artifacts []*bmad.Artifact) string {
	var lines []string
	for _, a := range artifacts {
		add := func(label, value string) {
			if strings.TrimSpace(value) != "" {
				lines = append(lines, "- "+label+": "+value)
			}
		}
		if len(lines) > 0 {
			lines = append(lines, "")
		}
		lines = append(lines, "Agent "+cmp.Or(a.Agent, string(a.Role))+": "+a.Status)
		add("date", a.Timestamp)
		add("model", a.Model)
		add("commit", a.Commit)
		for _, tests := range a.Tests {
			add("tests", testCounts(tests))
		}
		for _, check := range a.Checks {
			add("check", check.Name+" "+check.Result)
		}
		for _, claim := range a.Files {
			add("claims", claim.Path)
		}
		for _, fix := range a.Fixes {
			add("fix", fix)
		}
		for _, task := range a.Refuted {
			add("not done", task)
		}
	}
	return openingMarker + "\n\nWhat the agents reported in their completion artifacts:\n\n" + codeBlock(lines) + "\n\n" + closingMarker
}

func testCounts(t bmad.Tests) string {
	var parts []string
	add := func(n *int, label string) {
		if n != nil {
			parts = append(parts, fmt.Sprintf("%d %s", *n, label))
		}
	}
	add(t.Passing, "passing")
	add(t.Failing, "failing")
	add(t.Skipped, "skipped")
	add(t.Total, "in all")
	if t.Coverage != "" {
		parts = append(parts, "coverage "+t.Coverage)
	}
	if t.Failed {
		parts = append(parts, "did not pass")
	}
	return strings.Join(parts, ", ")
}
