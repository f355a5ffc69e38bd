package guardrail

import (
	"slices"
	"strings"

	"github.com/gatepost-action/gatepost/internal/change"
	"github.com/gatepost-action/gatepost/internal/format/text"
	"github.com/gatepost-action/gatepost/internal/report"
	"github.com/gatepost-action/gatepost/internal/rule"
)

// A lintSubject is a guardrail with what the lints need to know of it.
type lintSubject struct {
	Guardrail
	words   string // of the description, between spaces
	Reading        // its own check, or its description as read
	plan    []Guardrail
}

// lints are the anti-patterns that `guardrails lint` warns of.
var lints = []rule.Rule[lintSubject]{vacuous, cannotFire, duplicatesPlan, needsContent, undecided}

// Rules describes the built-in rules, which judge guardrails themselves.
func Rules() []rule.Info { return append(rule.Infos(lints), examplesHold.Info) }

// policyExample runs a `guardrails` command on two policies.
func policyExample(command, bad, good string) rule.Example {
	const file, head = ".github/gatepost.yml", "execute:\n  guardrails:\n    - "
	return rule.Example{Run: "guardrails " + command, Bad: rule.Files{file: head + bad}, Good: rule.Files{file: head + good}}
}

var vacuous = rule.Rule[lintSubject]{
	Info: rule.Info{
		ID: "vacuous", Gate: report.GuardrailGate, Default: report.Warning,
		Summary: "Some change could break each guardrail.",
		Doc:     "`guardrails lint` warns of a description that holds for every change, and of a `require` that its own trigger meets.",
		Why:     "A guardrail that cannot fail looks like protection and gives none.",
		Example: policyExample(
			"lint",
			"{id: not-empty, description: The change must not be empty.}",
			"{id: frozen-vendor, forbid: {paths: vendor/}}",
		),
	},
	Check: func(g lintSubject) ([]report.Finding, error) {
		if g.Checks == nil && g.mentions(truisms) == "" || slices.ContainsFunc(g.Checks, Check.canFail) {
			return nil, nil
		}
		return g.warn("cannot usefully fail", "remove it, or state a constraint of this project that a change could break")
	},
}

var duplicatesPlan = rule.Rule[lintSubject]{
	Info: rule.Info{
		ID: "duplicates_plan", Gate: report.GuardrailGate, Default: report.Warning,
		Summary: "A guardrail does not merely repeat one of the plan.",
		Doc:     "`guardrails lint` warns of a guardrail without a check that has the id or the description of a plan guardrail.",
		Why:     "The plan was already held to it, and without a check it learns nothing more from the diff.",
		Example: policyExample(
			"lint",
			`{id: focus, description: Keep to one feature.}
plan:
  guardrails: [{id: focus, description: Keep to one feature.}]`,
			"{id: focus, limit: {files: 20}}\nplan:\n  guardrails: [{id: focus, description: Keep to one feature.}]",
		),
	},
	Check: func(g lintSubject) ([]report.Finding, error) {
		i := slices.IndexFunc(g.plan, func(p Guardrail) bool {
			return p.ID == g.ID || g.Description != "" && wordsOf(p.Description) == g.words
		})
		if i < 0 || g.Checks != nil { // a check sees the real diff, which the plan only predicts
			return nil, nil
		}
		return g.warn("repeats the plan guardrail "+report.Code(string(g.plan[i].ID)),
			"keep it under `plan` alone, or give it a check on the diff")
	},
}

var needsContent = rule.Rule[lintSubject]{
	Info: rule.Info{
		ID: "needs_content", Gate: report.GuardrailGate, Default: report.Warning,
		Summary: "A guardrail about what files hold has a check that reads them.",
		Doc:     "`guardrails lint` warns of a description that speaks of comments, secrets, imports or the like, and that no check enforces.",
		Why:     "Without a check, a guardrail is judged from file names and line counts, which do not show such things.",
		Example: policyExample("lint", "{id: no-fixme, description: Leave no FIXME comments behind.}", "{id: no-fixme, forbid: {adds: FIXME}}"),
	},
	Check: func(g lintSubject) ([]report.Finding, error) {
		word := g.mentions(contentWords)
		if word == "" || g.Checks != nil {
			return nil, nil
		}
		return g.warn("speaks of what files hold ("+report.Code(word)+"), which names and line counts do not show",
			"give it a `forbid` check with `adds`, or leave it to a linter")
	},
}

var undecided = rule.Rule[lintSubject]{
	Info: rule.Info{
		ID: "undecided", Gate: report.GuardrailGate, Default: report.Warning,
		Summary: "A guardrail has a check, or a description that Gatepost can read.",
		Doc:     "`guardrails lint` warns of any other guardrail, and names the word at which reading stopped.",
		Why:     "Unless a model is configured, such a guardrail is only shown to reviewers and blocks nothing.",
		Example: policyExample(
			"lint",
			"{id: frozen-vendor, description: Be careful with vendored code.}",
			"{id: frozen-vendor, forbid: {paths: vendor/}}",
		),
	},
	Check: func(g lintSubject) ([]report.Finding, error) {
		if g.Checks != nil || g.Why == text.GarbledPattern {
			return nil, nil
		}
		return g.warn("is left to reviewers or a model: "+g.Why, unreadRemedy)
	},
}

// Lint warns of guardrails that cannot fail, cannot be decided, or repeat one of the plan's.
func (k Checker) Lint(plan []Guardrail) (results []report.Result) {
	for _, g := range k.Guardrails {
		subject := lintSubject{Guardrail: g, words: wordsOf(g.Description), Reading: k.Checks(g), plan: plan}
		results = append(results, rule.Run(lints, k.Levels, string(g.ID), subject)...)
	}
	return results
}

func (g lintSubject) warn(message, hint string) ([]report.Finding, error) {
	return []report.Finding{{Path: g.File, Line: g.Line, Message: report.Code(string(g.ID)) + " " + message, Hint: hint}}, nil
}

var (
	// truisms hold of every change, or are checked by every build.
	truisms = []string{
		"contain changes", "contain a change", "contain some changes", "contain at least one change", "include changes", "have changes",
		"not be empty", "be non empty", "change something", "least one file must change", "change at least one file", "modify at least one file",
		"be valid json", "be valid yaml", "syntactically valid", "must compile", "should compile",
	}
	contentWords = []string{
		"todo", "fixme", "comment", "comments", "secret", "secrets", "password", "passwords", "credentials", "hardcoded", "hard coded",
		"jsdoc", "docstring", "docstrings", "function", "functions", "statement", "statements", "import", "imports", "variable", "variables",
		"class", "classes", "method", "methods", "header", "console log", "api key", "api keys",
	}
)

// wordsOf normalises content so that a phrase between spaces matches whole words only.
func wordsOf(content string) string { return " " + strings.Join(text.Words(content), " ") + " " }

// mentions returns the first of the phrases that the description holds.
func (g lintSubject) mentions(phrases []string) string {
	for _, phrase := range phrases {
		if strings.Contains(g.words, " "+phrase+" ") {
			return phrase
		}
	}
	return ""
}

// canFail is false for a requirement that its own trigger meets.
func (c Check) canFail() bool {
	within := func(paths, others change.Patterns) bool { return paths != nil && others.Includes(paths) }
	if r := c.Require; r != nil && !slices.ContainsFunc(r.Then, func(then change.Selector) bool {
		return then.Except != nil || then.Status != nil || then.ReadsContent() || then.Paths != nil && !within(r.When.Paths, then.Paths)
	}) {
		c.Require = nil
	}
	return c != Check{}
}
