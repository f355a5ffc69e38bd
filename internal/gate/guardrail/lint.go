package guardrail

import (
	"slices"
	"strings"

	"github.com/gatepost-action/gatepost/internal/change"
	"github.com/gatepost-action/gatepost/internal/format/text"
	"github.com/gatepost-action/gatepost/internal/report"
)

// A linted is a guardrail with what the lints need to know of it.
type linted struct {
	Guardrail
	words  string  // of the description, between spaces
	checks []Check // its own, or as read
	why    string  // why there are none
	plan   []Guardrail
}

// lints are the anti-patterns. Each returns its message and hint, or "".
var lints = []struct {
	id    string
	check func(g linted) (message, hint string)
}{
	{"vacuous", func(g linted) (string, string) {
		if g.checks == nil && g.mentions(truisms) == "" || slices.ContainsFunc(g.checks, Check.canFail) {
			return "", ""
		}
		return "cannot usefully fail", "remove it, or state a constraint of this project that a change could break"
	}},
	{"duplicates_plan", func(g linted) (string, string) {
		i := slices.IndexFunc(g.plan, func(p Guardrail) bool {
			return p.ID == g.ID || g.Description != "" && wordsOf(p.Description) == g.words
		})
		if i < 0 || g.checks != nil { // a check sees the real diff, which the plan only predicts
			return "", ""
		}
		return "repeats the plan guardrail " + report.Code(string(g.plan[i].ID)), "keep it under `plan` alone, or give it a check on the diff"
	}},
	{"needs_content", func(g linted) (string, string) {
		if word := g.mentions(contentWords); word != "" && g.checks == nil {
			return "speaks of what files hold (" + report.Code(word) + "), which names and line counts do not show",
				"give it a `forbid` check with `adds`, or leave it to a linter"
		}
		return "", ""
	}},
	{"undecided", func(g linted) (string, string) {
		if g.checks != nil {
			return "", ""
		}
		return "is left to reviewers or a model: " + g.why, "reword it around paths and counts, or give it a check"
	}},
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

// Lint warns of execute guardrails that will not do what their authors hope.
func (gate Gate) Lint(plan []Guardrail) []report.Result {
	var results []report.Result
	for _, g := range gate.Settings.Guardrails {
		reading := gate.Checks(g)
		subject := linted{Guardrail: g, words: wordsOf(g.Description), checks: reading.Checks, why: reading.Why, plan: plan}
		for _, lint := range lints {
			var findings []report.Finding
			if message, hint := lint.check(subject); message != "" {
				findings = []report.Finding{{Path: g.File, Line: g.Line, Message: report.Code(string(g.ID)) + " " + message, Hint: hint}}
			}
			r := report.Result{Gate: report.GuardrailGate, Rule: lint.id, Subject: string(g.ID), Severity: report.Warning}
			results = append(results, r.With(findings, nil))
		}
	}
	return results
}

func wordsOf(content string) string {
	words := text.Words(content)
	return " " + strings.Join(words, " ") + " "
}

// mentions returns the first of the phrases that the description holds.
func (g linted) mentions(phrases []string) string {
	for _, phrase := range phrases {
		if strings.Contains(g.words, " "+phrase+" ") {
			return phrase
		}
	}
	return ""
}

// canFail is false for the checks that plainly cannot: a selector that excepts
// all its paths, and a requirement that its own trigger meets.
func (c Check) canFail() bool {
	within := func(paths, others change.Patterns) bool {
		return paths != nil && others.Includes(paths)
	}
	if c.Forbid != nil && within(c.Forbid.Paths, c.Forbid.Except) {
		c.Forbid = nil
	}
	if c.Limit != nil && within(c.Limit.Paths, c.Limit.Except) {
		c.Limit = nil
	}
	if r := c.Require; r != nil && !slices.ContainsFunc(r.Then, func(then change.Selector) bool {
		return then.Except != nil || then.Status != nil || then.Adds != nil || then.Paths != nil && !within(r.When.Paths, then.Paths)
	}) {
		c.Require = nil
	}
	return c != Check{}
}
