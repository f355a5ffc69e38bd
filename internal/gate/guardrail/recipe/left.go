package recipe

import (
	"slices"
	"strings"
)

// A Reason is why a rule was left over.
type Reason string

// The reasons.
const (
	Conduct   Reason = "conduct"
	Judgement Reason = "judgement"
	NoRecipe  Reason = "no_recipe"
)

var (
	directive = cue(`\b(?:NEVER|always|must|should|avoid|prefer|instead of|forbidden|prohibited|required|needs?)\b|` +
		`(?:^|: |; )(?:no|use|keep|add|write|include|follow|name|put|place|update|make|ensure|run|only|all|every|each)\b`)
	conduct = cue(`\b(?:run(?:ning)?|ask|push|amend|rebase|merge|branch|read|install|confirm|respon(?:d|ses?)|the user|context)\b`)
	// hedge matches the words that leave a rule to the writer's judgement.
	hedge = cue(`\b(?:unless|(?:when|where|if)(?:ever)? (?:at all )?(?:possible|practical|feasible|appropriate|applicable|necessary|needed)|` +
		`as (?:needed|appropriate)|without (?:a )?(?:good|clear|strong)|ideally|preferably|generally|usually|try to|consider|sparingly|` +
		`optional)\b`)
	taste = cue(`\b(?:when|if|small|simple|clear|concise|focused|minimal|relevant|unnecessary|unrelated|meaningful|descriptive|readable|` +
		`well)\b`)
)

// looksLikeRule tells an instruction from a description of the project.
func (s *statement) looksLikeRule() bool {
	return !s.IsHeading && !s.isQuoted() && !strings.HasSuffix(s.text, ":") && s.says(directive)
}

func (s *statement) whyLeft() Reason {
	switch {
	case s.says(conduct) || slices.ContainsFunc(s.spansIn(s.marked), isCommand):
		return Conduct
	case s.says(hedge) || s.says(taste):
		return Judgement
	}
	return NoRecipe
}

// context returns the headings above the sentence, its lead-in and its paragraph.
func (s *statement) context() string {
	var paragraph []string
	for _, sentence := range s.Sentences {
		paragraph = append(paragraph, sentence.Text)
	}
	parts := slices.Clone(s.Headings)
	slices.Reverse(parts)
	parts = append(parts, s.Intro, strings.Join(paragraph, " "))
	return strings.Join(slices.DeleteFunc(parts, func(part string) bool { return part == "" }), " > ")
}
