package spec

import (
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/gatepost-action/gatepost/internal/change"
)

// A dialect is one way of keeping specs. Its names are in lower case, and match
// paths in any case.
type dialect struct {
	paths func() change.Patterns
	// companions are the files that stand beside specs, without extension.
	companions []string
	// asides are the folders that hold no live specs.
	asides []string
	// tokens are the blanks of its templates.
	tokens []string
}

var plain = dialect{
	paths: lazyPatterns("/specs/**/*.md", "**/docs/specs/**/*.md", "*.spec.md"),
	companions: strings.Fields(`readme index _index specs-index toc summary changelog history contributing license agents claude
		plan tasks todo research quickstart data-model implementation implementation-plan checklist notes ideas`),
	asides: strings.Fields("archive archives archived done template templates checklists contracts node_modules vendor testdata .specify"),
	tokens: []string{
		"[NEEDS CLARIFICATION", "[PLACEHOLDER", "[INSERT ", "<PLACEHOLDER", "<INSERT ", "{{PLACEHOLDER}}",
		// spec-kit
		"[FEATURE NAME]", "[FEATURE]", "[###-feature-name]", "[DATE]", `"$ARGUMENTS"`, "[Brief Title]",
		"[initial state]", "[expected outcome]", "[specific capability", "[boundary condition]", "[error scenario]",
		"[Describe this user journey", "[Measurable metric",
		// Kiro
		"{{INTRODUCTION}}", "{{ROLE}}", "{{PROJECT_DESCRIPTION}}", "[response/action]",
		// BMAD
		"{{story_title}}", "{{epic_num}}", "{{story_num}}", "[Add acceptance criteria",
	},
}

func lazyPatterns(globs ...string) func() change.Patterns {
	return sync.OnceValue(func() change.Patterns { return change.MustPatterns(globs...) })
}

// holds reports whether a file is a spec of this dialect.
func (d *dialect) holds(name string) bool {
	return isMarkdown(name) && d.paths().Match(strings.ToLower(name)) && !d.setsAside(name)
}

// setsAside reports whether a file is a README, template, archive or companion.
func (d *dialect) setsAside(name string) bool {
	folder, file := path.Split(strings.ToLower(name))
	stem := strings.TrimSuffix(file, path.Ext(file))
	for segment := range strings.SplitSeq(folder, "/") {
		if slices.Contains(d.asides, strings.TrimLeft(segment, "_")) {
			return true
		}
	}
	return slices.Contains(d.companions, stem) || strings.HasPrefix(stem, "readme.") || isTemplate(stem)
}

// isTemplate tells "000-spec-template" from "email-template", which is a spec
// about one.
func isTemplate(stem string) bool {
	words := words(stem)
	return slices.Contains(words, "template") && !slices.ContainsFunc(words, func(word string) bool {
		return !isNumbering(word) && !slices.Contains(templateKinds, word)
	})
}

var templateKinds = strings.Fields("template spec specs specification feature story proposal rfc design plan tasks requirements prd bug tech new nnn nnnn")

func isMarkdown(name string) bool { return strings.EqualFold(path.Ext(name), ".md") }
