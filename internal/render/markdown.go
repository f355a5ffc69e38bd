package render

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"
	"unicode"

	"github.com/gatepost-action/gatepost/internal/report"
)

// MarkdownOptions fit the Markdown to the place where it is shown.
type MarkdownOptions struct {
	// FileURL is what a path is appended to, as in https://host/o/r/blob/SHA/. Without it there are no links.
	FileURL string
	// MaxBytes bounds the length; 0 means no limit. The headline and the count
	// of what was left out, some 300 bytes at most, are kept whatever it is.
	MaxBytes int
}

// Markdown returns the report as a pull request comment, most important part
// first. To fit, it drops whole items from the end and says how many.
func Markdown(r *report.Report, o MarkdownOptions) string {
	headline := "### " + icon(r) + " " + Headline(r) + "\n"
	findings := findingLists{fileURL: o.FileURL, described: map[ruleKey]bool{}}
	blocking, warnings := findings.of(r, report.Error), findings.of(r, report.Warning)
	if r.WarningsBlock {
		blocking, warnings = block{parts: []block{blocking, warnings}}, block{}
	}
	body := block{parts: []block{
		glance(r.Glance),
		section("Must be fixed", blocking),
		section("Could not be evaluated", errorList(r)),
		waiverCommands(r),
		section("Warnings", warnings),
		section("Waived", waivedList(r)),
		section("Left to reviewers", checklist(r)),
		storyTables(r.Stories),
		passedList(r),
		noteList(r.Notes),
	}}

	var p page
	p.write(body, math.MaxInt)
	if o.MaxBytes == 0 || len(headline)+p.Len() <= o.MaxBytes {
		return headline + p.String()
	}
	p.Reset()
	p.write(body, o.MaxBytes-len(headline)-len(leftOut(math.MaxInt32)))
	return headline + p.String() + leftOut(p.leftOut)
}

// icon is no green tick if nothing was checked, a check met an error, or any part of a rule that can block went unevaluated.
func icon(r *report.Report) string {
	unchecked := func(result report.Result) bool {
		return hadError(result) || result.Severity == report.Error && (result.Status == report.NotEvaluated || partlyRead(result))
	}
	if r.Outcome() == report.Pass && (len(r.Results) == 0 || slices.ContainsFunc(r.Results, unchecked)) {
		return "🟡"
	}
	return verdicts[r.Outcome()].icon
}

// glance gives the size of the change in one paragraph, which wraps on a phone where a table would not.
func glance(shares []report.Share) block {
	var parts []string
	for _, s := range shares {
		part := fmt.Sprintf("**%s** %s", strings.ToUpper(s.Kind[:1])+s.Kind[1:], report.Plural(s.Files, "file"))
		if s.Additions+s.Deletions > 0 {
			part += fmt.Sprintf(", +%d −%d", s.Additions, s.Deletions)
		}
		parts = append(parts, strings.ReplaceAll(part, " ", "\u00a0"))
	}
	if parts == nil {
		return block{}
	}
	return block{item: "\n" + strings.Join(parts, " · ") + "\n"}
}

func leftOut(n int) string {
	return fmt.Sprintf("\n> %s left out to fit. The JSON report has everything.\n", report.Plural(n, "more item"))
}

func section(title string, content block) block {
	return block{head: "\n#### " + title + "\n", parts: []block{content}}
}

// bullet returns a list item whose lines are already Markdown.
func bullet(lines ...string) block {
	return block{item: "- " + joinNonEmpty("<br>", lines...) + "\n"}
}

func strong(markdown string) string {
	if markdown == "" {
		return ""
	}
	return "**" + markdown + "**"
}

// title names a result's rule and subject, and gives the rule in its author's words.
func title(result report.Result) string {
	return described(joinNonEmpty(" in ", strong(code(result.Rule)), code(result.Subject)), result)
}

// described follows a rule's name with its author's words, and where they are written.
func described(name string, result report.Result) string {
	return joinNonEmpty(" — ", name, inline(unwrap(result.Description)), code(unwrap(result.Source)))
}

func errorList(r *report.Report) block {
	list := block{head: "\n"}
	for _, results := range errorGroups(r) {
		cause := joinNonEmpty(" — ", strong(code(results[0].Subject)), inline(results[0].Reason))
		list.add(bullet(cause, "_Affects:_ "+inline(report.Some(ruleIDs(results)))))
	}
	return list
}

func waivedList(r *report.Report) block {
	list := block{head: "\n"}
	for _, result := range waived(r) {
		list.add(bullet(title(result), "_Reason:_ "+inline(result.Reason)))
	}
	return list
}

// waiverCommands shows what to paste to waive each blocking result.
func waiverCommands(r *report.Report) block {
	list := block{
		head: "\n<details>\n<summary>How to waive</summary>\n\n" +
			"A person with write access, other than the author, can post the command as a new comment. " +
			"If the job does not start again by itself, re-run it. " +
			"The waiver lasts until the findings or their files change. " +
			"A maintainer who works alone can waive their own pull requests once the base branch's policy has `self_approval: true`.\n\n",
		tail: "\n</details>\n",
	}
	for _, result := range r.Results {
		if r.Waivable && result.Waivable() {
			command := code(fmt.Sprintf("%s %s@%s <reason>", report.WaiveCommand, result.Rule, result.Fingerprint))
			list.add(bullet(joinNonEmpty(" in ", command, code(result.Subject))))
		}
	}
	return list
}

func checklist(r *report.Report) block {
	list := block{head: "\n"}
	for _, result := range withStatus(r, report.NotEvaluated) {
		list.add(bullet("[ ] "+title(result), joinNonEmpty(" ", "_Not evaluated:_", inline(result.Reason))))
	}
	for _, result := range resultsWhere(r, partlyRead) {
		result.Description = strings.Join(result.Unread, " ")
		list.add(bullet("[ ] "+title(result), "_Not enforced,_ although the rest of the rule is"))
	}
	return list
}

func passedList(r *report.Report) block {
	passed := withStatus(r, report.Passed)
	list := block{
		head: "\n<details>\n<summary>" + report.Plural(len(passed), "check") + " passed</summary>\n\n",
		tail: "\n</details>\n",
	}
	for _, results := range groupBy(passed, func(r report.Result) string { return r.Subject }) {
		if subject := results[0].Subject; subject != "" {
			var rules []string
			for _, result := range results {
				rules = append(rules, code(result.Rule))
			}
			list.add(bullet(joinNonEmpty(" — ", strong(code(subject)), joinNonEmpty(", ", rules...))))
			continue
		}
		var builtIn []string
		for _, result := range results {
			if !result.IsGuardrail {
				builtIn = append(builtIn, code(result.Rule))
				continue
			}
			reading := inline(result.Reading)
			if result.DecidedBy == report.ByModel {
				reading = howDecided(result)
			}
			list.add(bullet(joinNonEmpty(" — ", strong(code(result.Rule)), reading)))
		}
		if builtIn != nil {
			list.add(bullet(strings.Join(builtIn, ", ")))
		}
	}
	return list
}

func noteList(notes []string) block {
	var list block
	for _, note := range notes {
		list.add(block{item: "\n<sub>" + inline(note) + "</sub>\n"})
	}
	return list
}

// storyTables shows each story's claims beside what changed.
func storyTables(stories []report.Story) block {
	var tables block
	for _, story := range stories {
		table := block{
			head: "\n<details>\n<summary>Claimed and changed: story " + plainKey(story.Key) + "</summary>\n\n" +
				"| File | Claimed | In this change |\n|---|---|---|\n",
			tail: "\n</details>\n",
		}
		for _, f := range story.Files {
			claimed := cmp.Or(strings.Join(f.Claimed, ", "), "not claimed")
			table.add(block{item: "| " + code(cell(f.Path)) + " | " + inline(cell(claimed)) + " | " + inline(f.Actual) + " |\n"})
		}
		tables.add(table)
	}
	return tables
}

// cell replaces the bars that would end a table cell, even in a code span.
func cell(text string) string { return strings.ReplaceAll(text, "|", "¦") }

// plainKey shows a story key without any character that could be markup, a mention or a reference.
func plainKey(key string) string {
	return "<code>" + strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) || r == '-' {
			return r
		}
		return '?'
	}, key) + "</code>"
}
