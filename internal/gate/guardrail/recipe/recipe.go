// Package recipe drafts guardrails from a team's written rules. It knows families of rule, not English: a recipe looks for its
// family's cues, and fills a check from the sentence and from the repository. A person reviews every draft, and a sentence
// with a condition that no check can hold is left alone.
package recipe

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/gatepost-action/gatepost/internal/format/instructions"
	"github.com/gatepost-action/gatepost/internal/format/text"
	"github.com/gatepost-action/gatepost/internal/gate/guardrail"
	"github.com/gatepost-action/gatepost/internal/report"
	"github.com/gatepost-action/gatepost/internal/rule"
)

// recipes has one entry for each family of rule. Every recipe sees every sentence.
var recipes = []func(*statement) []draft{
	bannedCode, impliedBans, protectedPaths, mergedMigrations, newDependencies,
	requiredContent, finalNewline, fileNames, fileKinds, testPlaces,
	companions, releaseNotes, requiredTests,
	conventionalTitles, titleForm, bannedMessages, requiredMessages,
	changeSize, fileSize, lineLength,
}

// A draft is what a recipe makes of a sentence.
type draft struct {
	name string // words for the id
	guardrail.Check
	unless []guardrail.Condition
}

// A Leftover is a sentence that looks like a rule, and that no recipe made a check of.
type Leftover struct {
	Source string `json:"source"`
	Text   string `json:"text"`
	Why    Reason `json:"why"`
	// Context is the rest of its paragraph, and the headings above it.
	Context string `json:"-"`
}

// Draft returns the guardrails that the files' sentences give, as warnings, and the rules that give none. A rule that is stated
// twice gives one guardrail. Ids may repeat.
func Draft(files []instructions.File, repo *Repository) (drafts []guardrail.Guardrail, left []Leftover) {
	seen := map[string]bool{}
	isNew := func(key string) bool { defer func() { seen[key] = true }(); return !seen[key] }
	for _, file := range files {
		for _, item := range file.Items {
			statements := statementsOf(file, item, repo)
			var remedies []string
			for _, s := range statements {
				source, made := fmt.Sprintf("%s:%d", file.Path, s.line), s.drafts()
				for _, d := range made {
					if remedies = append(remedies, s.remedy()); isNew(d.Words()) {
						drafts = append(drafts, d.guardrail(s, source))
					}
				}
				isRemedy := slices.ContainsFunc(remedies, func(remedy string) bool { return remedy != "" && strings.Contains(s.text, remedy) })
				if made == nil && !isRemedy && s.looksLikeRule() && isNew(s.text) {
					left = append(left, Leftover{source, s.text, s.whyLeft(), s.context()})
				}
			}
		}
	}
	return drafts, left
}

func (s *statement) drafts() (all []draft) {
	if s.isQuoted() || s.isLifted() || text.IsGarbled(strings.Join(s.spansIn(s.marked), "")) {
		return nil
	}
	for _, recipe := range recipes {
		all = append(all, recipe(s)...)
	}
	return slices.DeleteFunc(all, func(d draft) bool { return d.Slip() != "" })
}

func (d draft) guardrail(s *statement, source string) guardrail.Guardrail {
	const maxWords, maxLetters = 5, 16
	var id []string
	for _, word := range text.Words(d.name) {
		if len(id) < maxWords {
			id = append(id, fmt.Sprintf("%.*s", maxLetters, word))
		}
	}
	name := strings.Join(id, "-")
	if rule.ValidateID(name) != nil {
		name = ""
	}
	return guardrail.Guardrail{
		ID: guardrail.ID(cmp.Or(name, "house-rule")), Description: s.text, Severity: rule.Level(report.Warning),
		Hint: s.remedy(), Source: source, Check: d.Check, Unless: d.unless,
	}
}
