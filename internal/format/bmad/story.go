// Package bmad reads the files of the BMAD method: stories, sprint status and completion artifacts.
package bmad

import (
	"iter"
	"slices"
	"strings"

	"github.com/gatepost-action/gatepost/internal/format/markdown"
	"github.com/gatepost-action/gatepost/internal/lazy"
)

// A Story is a parsed story file.
type Story struct {
	Doc         *markdown.Document
	Status      Status
	StatusField markdown.Field // zero if the story states none
	Tasks       []Task
	TasksLine   int // of the Tasks section's title, or 0
	Record      Record
	Files       []Claim // as listed, absolute paths included; see Claims
	Template    Template
}

// ParseStory reads text whose lines end in "\n", as text.Decode returns it.
func ParseStory(text string) *Story {
	doc := markdown.ParseLenient(text)
	s := &Story{Doc: doc}
	s.StatusField, _ = doc.Field("status")
	s.Status = ParseStatus(s.StatusField.Value)
	var parts []markdown.Section
	s.Record, parts = readRecord(doc)
	s.Tasks, s.TasksLine = readTasks(doc, parts)
	s.Files = readFileLists(doc, parts, s.Status)
	s.Template = readTemplate(s)
	return s
}

var (
	// companionTitle matches the start of the title of a document about a story, such as its review.
	companionTitle = lazy.Regexp(`^(?:story |epic )?(?:(?:senior developer |code |qa |test quality )?review|validation|` +
		`retro(?:spective)?|context|(?:completion|implementation) summary|test design|gap analysis|atdd checklist)` +
		`(?: report| results| notes| findings)?(?:$| story| epic| for| of)`)
	reportTitle   = lazy.Regexp(`\b(?:code review|retro(?:spective)?|(?:validation|review|completion) (?:report|findings|summary))\b`)
	storyTitle    = lazy.Regexp(`(?i)^\W*(?:user )?story\W*\d[\w.-]*\s*(?::|[-–—] |$)`)
	storyWord     = lazy.Regexp(`^(?:user )?story\b`)
	criteriaTitle = lazy.Regexp(`^(?:acceptance criteria|acs?$|definition of done|dod$)`)
)

// IsReport tells a review, validation report, retrospective or context note from the story whose key it is filed under.
func (s *Story) IsReport() bool {
	if s.Template != Classic || s.Record.Section >= 0 && s.TasksLine > 0 {
		return false
	}
	kind, _, _ := strings.Cut(s.title(), ":")
	return companionTitle().MatchString(words(kind)) ||
		reportTitle().MatchString(words(s.title())) && (!storyTitle().MatchString(s.title()) || s.TasksLine == 0)
}

// IsStory reports whether a file that is named like a story is one.
func (s *Story) IsStory() bool {
	hasParts := len(s.Files) > 0 || len(s.Tasks) > 0 || len(sections(s.Doc, criteriaTitle().MatchString)) > 0
	return !s.IsReport() && (s.Template != Classic || s.Record.Section >= 0 || s.TasksLine > 0 ||
		s.StatusField.Line > 0 && hasParts || s.OpensAsStory())
}

// OpensAsStory reports whether a file has a status, and a title such as "Story 3.5: Cart".
func (s *Story) OpensAsStory() bool {
	return s.StatusField.Line > 0 && storyTitle().MatchString(s.title())
}

// IsSurelyStory reports whether a file is a story even if its name does not say so. Plans have tasks and a status too.
func (s *Story) IsSurelyStory() bool {
	return s.IsStory() && (s.Template != Classic || s.Record.Section >= 0 || storyWord().MatchString(words(s.title())))
}

func (s *Story) title() string {
	if len(s.Doc.Sections) == 0 {
		return ""
	}
	return s.Doc.Sections[0].Title
}

// sections returns the outermost sections whose title, as words, matches.
func sections(doc *markdown.Document, match func(title string) bool) []markdown.Section {
	var found []markdown.Section
	for _, s := range doc.Sections {
		if !within(found, s.Body.Start) && match(words(s.Title)) {
			found = append(found, s)
		}
	}
	return found
}

// preferHeadings drops the labels from a list that also holds a heading.
func preferHeadings(all []markdown.Section) []markdown.Section {
	if headings := slices.DeleteFunc(slices.Clone(all), markdown.Section.IsLabel); len(headings) > 0 {
		return headings
	}
	return all
}

// within reports whether an offset lies in one of the sections, which must be in order and not overlap.
func within(sections []markdown.Section, offset int) bool {
	i, _ := slices.BinarySearchFunc(sections, offset+1, func(s markdown.Section, at int) int { return s.Body.End - at })
	return i < len(sections) && sections[i].Body.Start <= offset
}

// visibleLines yields the number and extent of each line of a span, except blank lines, comments, fences and rules.
func visibleLines(doc *markdown.Document, span markdown.Span) iter.Seq2[int, markdown.Span] {
	return func(yield func(int, markdown.Span) bool) {
		for n, last := doc.LineAt(span.Start), doc.LineAt(span.End); n <= last; n++ {
			line := doc.LineSpan(n)
			line = markdown.Span{Start: max(line.Start, span.Start), End: min(line.End, span.End)}
			if strings.TrimSpace(line.In(doc.Prose)) != "" && !yield(n, line) {
				return
			}
		}
	}
}
