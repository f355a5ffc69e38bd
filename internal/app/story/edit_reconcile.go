package story

import (
	"errors"
	"slices"
	"strings"

	"github.com/gatepost-action/gatepost/internal/format/bmad"
	"github.com/gatepost-action/gatepost/internal/format/markdown"
	"github.com/gatepost-action/gatepost/internal/format/text"
	"github.com/gatepost-action/gatepost/internal/report"
)

// A reconciliation is the plan that brings a story up to date with its artifacts.
type reconciliation struct {
	edits  []text.Edit // none if it is up to date
	ticked []int       // indexes of the tasks that the edits tick
	story  *bmad.Story
}

// planReconciliation plans to tick the tasks that artifacts give evidence for, to fill the
// Dev Agent Record and to complete the File List.
func planReconciliation(s *bmad.Story, artifacts []*bmad.Artifact, locate locator) (*reconciliation, error) {
	e := gatherEvidence(artifacts, locate)
	p := &reconciliation{story: s, ticked: e.tasksToTick(s.Tasks)}
	for _, i := range p.ticked {
		p.edits = append(p.edits, text.Edit{Start: s.Tasks[i].Box, End: s.Tasks[i].Box + 1, New: "x"})
	}
	edits, err := recordEdits(s, recordBlock(artifacts), e.missingBullets(s))
	if err != nil {
		return nil, err
	}
	p.edits = append(p.edits, edits...)
	slices.SortStableFunc(p.edits, func(a, b text.Edit) int { return a.Start - b.Start })
	return p, nil
}

// verify checks the story that the edits produced. Markdown such as an unclosed fence can hide what is added after it.
func (p *reconciliation) verify(result *bmad.Story, artifacts []*bmad.Artifact, locate locator) error {
	again, err := planReconciliation(result, artifacts, locate)
	sound := err == nil && len(again.edits) == 0 && result.Record.Filled &&
		result.Status == p.story.Status && len(result.Tasks) == len(p.story.Tasks)
	for i, task := range p.story.Tasks {
		sound = sound && result.Tasks[i].Done == (task.Done || slices.Contains(p.ticked, i))
	}
	if !sound || !showsRecord(result) {
		return errors.New("the reconciled story does not read back as it was written; look for a code fence or a comment that is never closed")
	}
	return nil
}

// showsRecord reports whether the story's record shows where Markdown is rendered, which is stricter about fences than we are.
func showsRecord(s *bmad.Story) bool {
	line := s.Doc.Sections[s.Record.Section].Line
	return slices.ContainsFunc(markdown.Parse(s.Doc.Text).Sections, func(shown markdown.Section) bool { return shown.Line == line })
}

// missingBullets returns a bullet for each claimed file that the File List lacks.
func (e *evidence) missingBullets(s *bmad.Story) string {
	listed := map[string]bool{}
	for _, claim := range s.Claims(e.locate.exists) {
		path, _ := e.locate(claim.Path)
		listed[path] = true
	}
	var bullets []string
	for _, file := range e.files {
		if bullet := "- " + report.Code(file); !listed[file] && readsBack(bullet, file) {
			bullets = append(bullets, bullet)
		}
	}
	return strings.Join(bullets, "\n")
}

// readsBack reports whether a bullet claims the file and no other. One that did
// not would be added on every run; the record still names such a file.
func readsBack(bullet, file string) bool {
	files := bmad.ParseStory("## File List\n\n" + bullet + "\n").Files
	return oneLine(file) == file && len(files) == 1 && files[0].Path == file
}

func recordEdits(s *bmad.Story, block, bullets string) ([]text.Edit, error) {
	doc := s.Doc
	old, rerun, err := findRecordBlock(doc)
	if err != nil {
		return nil, err
	}
	var edits []text.Edit
	var tail []string // paragraphs for the end of the record
	record, hasRecord := recordOf(s)
	if !hasRecord {
		record = markdown.Section{Level: 2, Body: markdown.Span{End: len(doc.Text)}}
		tail = append(tail, heading(record.Level, "Dev Agent Record"))
	}
	switch {
	case !hasRecord && rerun:
		return nil, errors.New("the record's block is under no Dev Agent Record; put that heading back above it")
	case !hasRecord:
		tail = append(tail, block)
	case !rerun:
		edits = append(edits, insertAtTop(doc, record, block))
	case old.In(doc.Text) != block:
		edits = append(edits, text.Edit{Start: old.Start, End: old.End, New: block})
	}
	if list, hasList := fileList(s, record); bullets != "" && hasList {
		edits = append(edits, extendList(doc, list, bullets))
	} else if bullets != "" {
		tail = append(tail, heading(record.Level+1, "File List"), bullets)
	}
	if len(tail) > 0 {
		edits = append(edits, insertAfter(doc, lastLine(doc, record.Body.End), strings.Join(tail, "\n\n")))
	}
	return edits, nil
}

// fileList returns the File List to add to. It prefers the one in use, as a new one in the record would supersede its claims.
func fileList(s *bmad.Story, record markdown.Section) (markdown.Section, bool) {
	if len(s.Files) > 0 {
		at := s.Doc.LineSpan(s.Files[0].Line).End
		if list, ok := findSection(s.Doc, "file list", func(body markdown.Span) bool { return body.Start <= at && at <= body.End }); ok {
			return list, true
		}
	}
	if list, ok := findSection(s.Doc, "file list", func(body markdown.Span) bool {
		return record.Body.Start <= body.Start && body.End <= record.Body.End
	}); ok || len(s.Files) > 0 {
		return list, ok
	}
	return findSection(s.Doc, "file list", func(markdown.Span) bool { return true })
}

// extendList appends to a plain list. In any other it puts the bullets first, where no label such as "Deleted:" covers them.
func extendList(doc *markdown.Document, list markdown.Section, bullets string) text.Edit {
	body := strings.TrimSpace(list.Body.In(doc.Text))
	if slices.ContainsFunc(strings.Split(body, "\n"), func(line string) bool { return !strings.HasPrefix(line, "- ") }) {
		return insertAtTop(doc, list, bullets)
	}
	end := doc.LineSpan(lastLine(doc, list.Body.End)).End
	return text.Edit{Start: end, End: end, New: "\n" + bullets}
}
