package guardrail

import (
	"strings"

	"github.com/gatepost-action/gatepost/internal/change"
	"github.com/gatepost-action/gatepost/internal/lazy"
	"github.com/gatepost-action/gatepost/internal/report"
)

// The vocabulary of a task that asks for a package. Only vagueWords may stand between the verb and the noun:
// "add the dayjs package" is not vague.
const (
	installVerbs = `install(?:s|ing)?|add(?:s|ing)?|introduc(?:e|es|ing)|(?:pull|bring)(?:s|ing)? in`
	vagueWords   = `an?|the|some|any|one|two|several|few|more|another|new|extra|additional|required|necessary|needed|missing|` +
		`suitable|appropriate|good|small|lightweight|popular|external|third[- ]party|open[- ]source|dev|development|runtime|` +
		`npm|node|pip|python|go|rust|cargo|date|time|http|json|yaml|csv|pdf|client|test|utility|helper|validation|[a-z]+ing`
	packageNouns = `packages?|librar(?:y|ies)|dependenc(?:y|ies)|deps?|crates?`
	// afterNoun keeps out compounds such as "dependency injection" and "package.json".
	afterNoun = `\s*$|\s*[,(]|\s+(?:for|to|that|which|and|or|if|as|when|so|from|with|needed|required)\b`
)

var (
	clauseEnd    = lazy.Regexp(`[.;!?](?:\s|$)|\n|,? but `)
	vagueInstall = lazy.Regexp(`(?i)\b(` + installVerbs + `)\s+((?:(?:` + vagueWords + `)\s+)*)(` + packageNouns + `)(?:` + afterNoun + `)`)
	negation     = lazy.Regexp(`(?i)\b(?:no|not|never|without|avoid\w*|instead of|rather than)\b|n['’]t\b`)
	// givesName matches a name that follows a package noun, or a command that installs one.
	givesName = lazy.Regexp(`(?i)\b(?:(?:npm|pnpm|yarn|bun|pip3?|uv|poetry|cargo|go) (?:install|add|get|i) +(?:-\S+ +)*[@\w]|` +
		`(?:such as|namely|called|named|e\.g\.) +\S|(?:` + packageNouns + `)\b[^.\n]*?(?::\s*\S|\(\S+\))|` +
		`(?:` + installVerbs + `|use|using|` + packageNouns + `),? +(?:the )?` + "`)")
	indefinite = lazy.Regexp(`(?i)\b(?:an?|some|another|new|extra|additional|external|third[- ]party)\b`)
)

// unnamedInstalls finds the tasks that speak of installing a package and name none.
func unnamedInstalls(tasks []change.Task) []report.Finding {
	var findings []report.Finding
	for _, task := range tasks {
		text := withoutComments(task.Text)
		if phrase := wantedPackage(text); phrase != "" && !givesName().MatchString(text) {
			findings = append(findings, report.Finding{
				Path:    task.Path,
				Line:    task.Line,
				Message: task.Name + " says " + report.Code(phrase) + " and names no package",
				Hint:    "name the package in the task, as in \"install `dayjs`\"",
			})
		}
	}
	return findings
}

// wantedPackage returns the first phrase of text that asks for some package, or "".
func wantedPackage(text string) string {
	for _, clause := range clauseEnd().Split(text, -1) {
		for _, m := range vagueInstall().FindAllStringSubmatchIndex(clause, -1) {
			verb, words, noun := clause[m[2]:m[3]], clause[m[4]:m[5]], clause[m[6]:m[7]]
			// "Install the dependencies" sets a project up, and adds nothing to it.
			setUp := strings.HasPrefix(strings.ToLower(verb), "install") && strings.HasSuffix(noun, "s") && !indefinite().MatchString(words)
			if !setUp && !negation().MatchString(clause[:m[0]]) {
				return verb + " " + words + noun
			}
		}
	}
	return ""
}
