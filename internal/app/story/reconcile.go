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

// A Plan is how a story is brought up to date with its artifacts.
type Plan struct {
	Edits  []text.Edit // none if it is up to date
	Ticked []int       // indexes of the tasks that the edits tick
	story  *bmad.Story
}

// Reconcile plans to tick the tasks that artifacts give evidence for, to fill the
// Dev Agent Record and to complete the File List.
func Reconcile(s *bmad.Story, artifacts []*bmad.Artifact, locate Locator) (*Plan, error) {
	e, err := gather(artifacts, locate)
	if err != nil {
		return nil, err
	}
	p := &Plan{story: s}
	if p.Ticked, err = e.ticks(s.Tasks); err != nil {
		return nil, err
	}
	for _, i := range p.Ticked {
		p.Edits = append(p.Edits, text.Edit{Start: s.Tasks[i].Box, End: s.Tasks[i].Box + 1, New: "x"})
	}
	bullets, err := e.unlisted(s)
	if err != nil {
		return nil, err
	}
	edits, err := fillRecord(s, block(artifacts), bullets)
	if err != nil {
		return nil, err
	}
	p.Edits = inOrder(append(p.Edits, edits...))
	return p, nil
}

// Check verifies the story that the plan's edits gave. Markdown can swallow what
// is added to it, as a fence that is never closed does.
func (p *Plan) Check(result *bmad.Story, artifacts []*bmad.Artifact, locate Locator) error {
	again, err := Reconcile(result, artifacts, locate)
	sound := err == nil && len(again.Edits) == 0 && result.Record.Filled && result.Status == p.story.Status && len(result.Tasks) == len(p.story.Tasks)
	for i, task := range p.story.Tasks {
		sound = sound && result.Tasks[i].Done == (task.Done || slices.Contains(p.Ticked, i))
	}
	if !sound {
		return errors.New("the reconciled story does not read back as it was written; look for a code fence or a comment that is never closed")
	}
	return nil
}

// unlisted returns a bullet for each claimed file that the File List lacks.
func (e *evidence) unlisted(s *bmad.Story) (string, error) {
	listed := map[string]bool{}
	for _, claim := range s.Files {
		path, _, err := e.locate(claim.Path)
		if err != nil {
			return "", err
		}
		listed[path] = true
	}
	var bullets []string
	for _, file := range e.files {
		if bullet := "- " + report.Code(file); !listed[file] && readsBack(bullet, file) {
			bullets = append(bullets, bullet)
		}
	}
	return strings.Join(bullets, "\n"), nil
}

// readsBack reports whether a bullet claims the file and no other. One that did
// not would be added on every run; the record still names such a file.
func readsBack(bullet, file string) bool {
	files := bmad.ParseStory("## File List\n\n" + bullet + "\n").Files
	return oneLine(file) == file && len(files) == 1 && files[0].Path == file
}

func fillRecord(s *bmad.Story, block, bullets string) ([]text.Edit, error) {
	doc := s.Doc
	old, rerun, err := findBlock(doc)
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
		edits = append(edits, atTop(doc, record, block))
	case old.In(doc.Text) != block:
		edits = append(edits, text.Edit{Start: old.Start, End: old.End, New: block})
	}
	if list, hasList := fileList(s, record); bullets != "" && hasList {
		edits = append(edits, extendList(doc, list, bullets))
	} else if bullets != "" {
		tail = append(tail, heading(record.Level+1, "File List"), bullets)
	}
	if len(tail) > 0 {
		edits = append(edits, after(doc, lastLine(doc, record.Body.End), strings.Join(tail, "\n\n")))
	}
	return edits, nil
}

// fileList returns the list to add to. The one in use comes first, since a new
// one in the record would supersede its claims.
func fileList(s *bmad.Story, record markdown.Section) (markdown.Section, bool) {
	if len(s.Files) > 0 {
		at := s.Doc.LineSpan(s.Files[0].Line).End
		if list, ok := titled(s.Doc, "file list", func(body markdown.Span) bool { return body.Start <= at && at <= body.End }); ok {
			return list, true
		}
	}
	if list, ok := titled(s.Doc, "file list", func(body markdown.Span) bool {
		return record.Body.Start <= body.Start && body.End <= record.Body.End
	}); ok || len(s.Files) > 0 {
		return list, ok
	}
	return titled(s.Doc, "file list", func(markdown.Span) bool { return true })
}

// extendList continues a plain list. In any other the bullets go first, where no
// label such as "Deleted:" speaks of them.
func extendList(doc *markdown.Document, list markdown.Section, bullets string) text.Edit {
	body := strings.TrimSpace(list.Body.In(doc.Text))
	if slices.ContainsFunc(strings.Split(body, "\n"), func(line string) bool { return !strings.HasPrefix(line, "- ") }) {
		return atTop(doc, list, bullets)
	}
	end := doc.LineSpan(lastLine(doc, list.Body.End)).End
	return text.Edit{Start: end, End: end, New: "\n" + bullets}
}
