package recipe

import (
	"slices"
	"strings"

	"github.com/gatepost-action/gatepost/internal/change"
	"github.com/gatepost-action/gatepost/internal/paths"
)

var (
	// demandsText captures the files and the text in "Every new file in `jobs/` starts with `x`".
	demandsText = cue(`^(?:all|every|each|new)\b(.*?) (?:(?:must|should|always) )*(?:starts? with|begins? with|includes?|contains?|` +
		`ha(?:ve|s)|` +
		`needs?|requires?|declares?|uses?) (?:the |an? )?(SPAN)(?: (?:header|comment|tag|line|directive|pragma|at the top.*))*$`)
	// addsText captures them in "Add `x` to every new file".
	addsText = cue(`^(?:always )?(?:add|include|put|use|declare) (?:the |` +
		`an? )?(SPAN)(?: (?:header|comment|tags?|line|directive|pragma|docs))* ` +
		`(?:to|in|on|at the top of) (?:all|every|each|new(?:ly \w+)?)\b(.*)`)
	// pathNeeds captures them in "`e2e/`, requires `x`".
	pathNeeds = cue(`^(SPAN),? (?:requires?|needs?|must (?:have|include|start with)) (?:the |an? )?(SPAN)(?: (?:build )?(?:tag|header))?$`)
	fileNoun  = cue(`\b(?:files?|scripts?|modules?|classes|tests)\b`)
	fileWords = cue(`\b(?:new|source|public|files?|modules?|classes|by the user)\b`)
	licence   = cue(`\b(?:all|every|each|new)\b.*\bfiles?\b.*\b(?:licen[sc]e|copyright|spdx)\b.*\b(?:header|notice|identifier)|` +
		`\b(?:licen[sc]e|copyright|spdx) (?:header|notice)s?\b.*\b(?:all|every|each|new)\b.*\bfiles?\b`)
	denial = cue(`\b(?:NEVER|no|not|avoid|without)\b|n't\b`)
)

// preambles are lines that only make sense at the top of every file of a language.
var preambles = map[string]string{
	"from __future__ import annotations": python, "declare(strict_types=1)": "*.php", "frozen_string_literal: true": paths.Ruby.Source(),
	"set -euo pipefail": "*.sh", "//!": rust,
}

// requiredContent drafts "Every new file starts with `x`". Files that lack it already are not a change's fault.
func requiredContent(s *statement) (drafts []draft) {
	if s.says(denial) || s.says(hedge) {
		return nil
	}
	if s.says(licence) && s.spansIn(aside().ReplaceAllString(s.marked, "")) == nil {
		where, _ := s.inheritedScope()
		return s.requireText("licence header", where, s.repo.mainFiles, `(?i)copyright|licen[sc]e`)
	}
	for _, clause := range s.clauses {
		clause = aside().ReplaceAllString(clause, "")
		var files, text string
		if found := demandsText().FindStringSubmatch(clause); found != nil && fileNoun().MatchString(found[1]) {
			files, text = found[1], found[2]
		} else if found := addsText().FindStringSubmatch(clause); found != nil && fileNoun().MatchString(found[2]) {
			files, text = found[2], found[1]
		} else if found := pathNeeds().FindStringSubmatch(strings.Replace(clause, " like ", ": ", 1)); found != nil {
			files, text = found[1], found[2]
		} else {
			continue
		}
		drafts = append(drafts, s.requireSpan(files, s.spansIn(text)[0])...)
	}
	return drafts
}

func (s *statement) requireSpan(files, span string) []draft {
	where, ok := s.inheritedScope()
	kind, place, _ := strings.Cut(strings.ReplaceAll(files, " under ", " in "), " in ")
	kind = fileWords().ReplaceAllString(kind, "")
	expr, isCode := expressionFor(span, nil)
	if !ok || !isCode || isCommand(span) || s.repo.resolve(s.file.Folder, span) != nil ||
		!s.narrow(&where, "in "+kind) || place != "" && !s.narrow(&where, "in "+place) {
		return nil
	}
	kinds := s.repo.mainFiles
	for preamble, language := range preambles {
		if strings.Contains(span, preamble) {
			kinds = []string{language}
		}
	}
	if where.files != nil || slices.ContainsFunc(where.paths, func(p string) bool { return strings.Contains(p, "*.") }) {
		kinds = nil
	}
	return s.requireText("needs "+span, where, kinds, expr)
}

func (s *statement) requireText(name string, where scope, kinds []string, expr string) []draft {
	selector, ok := s.selector(where, kinds...)
	if !ok {
		return nil
	}
	selector.Status, selector.Contains, selector.Lacks = []change.Status{change.Added}, expression(`\S`), expression(expr)
	return []draft{forbid(name, selector)}
}

var endsInNewline = cue(`\bfiles?\b.*\b(?:end|ends|ending|with|have)\b.*\b(?:trailing |final |a |single )+new ?line|` +
	`\bnew ?line at (?:the )?(?:end of (?:\w+ )?files?|eof)`)

// finalNewline drafts "Files end with a newline".
func finalNewline(s *statement) []draft {
	if !s.says(endsInNewline) || s.says(denial) {
		return nil
	}
	selector, _ := s.selector(scope{except: slices.Concat(s.repo.Generated, []string{"*.svg"})})
	selector.Lacks = expression(`\n\z|\A\z`)
	return []draft{forbid("final newline", selector)}
}
