// Package instructions reads the files in which a team writes its rules for agents and contributors, such as AGENTS.md.
package instructions

import (
	"path"
	"slices"
	"strings"

	"github.com/gatepost-action/gatepost/internal/format/markdown"
	"github.com/gatepost-action/gatepost/internal/lazy"
	"github.com/gatepost-action/gatepost/internal/paths"
)

// A File is an instruction file, less its code blocks, comments and tables.
type File struct {
	Path string
	// Folder is the part of the repository that the file speaks of, if not all of it.
	Folder string
	// Globs are the files to which the front matter confines the rules.
	Globs []string
	Items []Item
}

// An Item is a paragraph, a list item or a heading.
type Item struct {
	Sentences []Sentence
	IsHeading bool
	InList    bool
	// Intro is the last sentence before the item's list.
	Intro string
	// Headings are the headings and bold labels above the item, the nearest first.
	Headings []string
}

// A Sentence has its wrapped lines joined, its code in backticks, and no other markup.
type Sentence struct {
	Text string
	Line int
}

// Parse reads decoded text. Name is the file's path in the repository.
func Parse(name, content string) File {
	doc := markdown.ParseLenient(strings.ReplaceAll(content, "\u00a0", " ")) // pasted lists have no-break spaces after their bullets
	f := File{Path: name, Globs: globs(doc.FrontMatter)}
	if paths.IsNestedInstructions(name) {
		f.Folder = path.Dir(name)
	}
	intros := map[markdown.Span]string{}
	for _, block := range doc.Blocks {
		item := Item{Sentences: sentences(doc, block.Span), IsHeading: block.IsHeading, InList: block.InList, Intro: intros[block.Intro]}
		if item.Sentences == nil {
			continue
		}
		intros[block.Span] = item.Sentences[len(item.Sentences)-1].Text
		for i := block.Section; i >= 0; i = doc.Sections[i].Parent {
			// The block's own label may end the section.
			if s := doc.Sections[i]; doc.LineAt(s.Body.End) > doc.LineAt(block.Start) || s.Body.End >= block.End {
				item.Headings = append(item.Headings, s.Title)
			}
		}
		f.Items = append(f.Items, item)
	}
	return f
}

var (
	// The front matter of Cursor and Copilot is seldom valid YAML, since its globs begin with an unquoted "*".
	globsKey = lazy.Regexp(`(?mi)^(?:globs|applyTo|paths):(.*(?:\n\s*- .*)*)`)
	oneGlob  = lazy.Regexp(`(?:[^\s,"'\[\]{}]|\{[^}]*\})(?:[^\s,"'\[\]{}]|\{[^}]*\}|\[[\w!^-]+\])*`)
	remark   = lazy.Regexp(`\s#.*`)
	always   = lazy.Regexp(`(?mi)^alwaysApply:\s*true`)
)

func globs(frontMatter string) []string {
	value := globsKey().FindStringSubmatch(frontMatter)
	if value == nil || always().MatchString(frontMatter) {
		return nil
	}
	found := oneGlob().FindAllString(remark().ReplaceAllString(value[1], ""), -1)
	found = slices.DeleteFunc(found, func(word string) bool { return word == "-" || word == "null" })
	if slices.ContainsFunc(found, func(glob string) bool { return strings.Trim(glob, "*/.") == "" }) {
		return nil
	}
	return found
}
