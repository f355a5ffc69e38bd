package render

import (
	"cmp"
	"net/url"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/gatepost-action/gatepost/internal/report"
)

// findingLists lists findings in Markdown, grouped by rule.
type findingLists struct {
	fileURL   string
	described map[ruleKey]bool // a rule can have both errors and warnings
}

type ruleKey struct {
	gate report.Gate
	rule string
}

// A finding is a [report.Finding] with the result that holds it.
type finding struct {
	report.Finding
	result *report.Result
}

func (f finding) rule() ruleKey { return ruleKey{f.result.Gate, f.result.Rule} }

// of lists the findings of one severity.
func (l findingLists) of(r *report.Report, severity report.Severity) block {
	var all []finding
	for _, result := range withStatus(r, report.Failed) {
		for _, f := range result.Findings {
			if f.Severity == severity {
				all = append(all, finding{f, &result})
			}
		}
	}
	list := block{tail: "\n"}
	for _, findings := range groupBy(all, finding.rule) {
		rule := block{head: "\n- " + l.heading(findings[0])}
		for _, alike := range groupBy(findings, func(f finding) string { return f.Hint }) {
			rule.add(l.withFix(alike))
		}
		list.add(rule)
	}
	return list
}

func (l findingLists) heading(f finding) string {
	name := strong(code(f.result.Rule))
	if l.described[f.rule()] {
		return name
	}
	l.described[f.rule()] = true
	return joinNonEmpty("<br>", described(name, *f.result), howDecided(*f.result))
}

// howDecided tells the reader when a guardrail's words were interpreted, and by what.
func howDecided(r report.Result) string {
	switch r.DecidedBy {
	case report.ByDescription:
		return "_Read as:_ " + inline(r.Reading)
	case report.ByModel:
		return "_Decided by a model._"
	default:
		return ""
	}
}

// withFix lists findings that share a hint, and then the hint.
func (l findingLists) withFix(findings []finding) block {
	var list block
	for _, f := range findings {
		// An empty item would underline the line above into a heading.
		text := cmp.Or(joinNonEmpty(" — ", l.link(f), inline(f.Message)), "failed")
		if rest, ok := strings.CutPrefix(f.Message, report.Code(f.Path)+" was "); ok && f.Line == 0 {
			text = l.link(f) + " " + inline("was "+rest) // the link can be the subject
		}
		if files := largest(f.Finding); files != "" {
			text += "<br>_Largest:_ " + inline(files)
		}
		list.add(block{item: "\n  - " + text})
	}
	if hint := inline(findings[0].Hint); hint != "" {
		label := "Fix:"
		if len(findings) > 1 {
			label = "Fix for each:"
		}
		// A newline is a break in a comment but not in a summary; <br> is one in both.
		list.tail = "<br>_" + label + "_ " + hint
	}
	return list
}

// markdownExtensions are those that GitHub renders, hiding the line numbers, unless it is asked for the plain file.
var markdownExtensions = []string{".md", ".markdown", ".mdx", ".mdown", ".mkd", ".mkdn"}

// link says where a finding is, as a link if there is something to open.
func (l findingLists) link(f finding) string {
	label := code(location(f.Finding, f.result.Subject))
	// Even in a code span, "]:" would make a link definition of the line.
	if l.fileURL == "" || f.Path == "" || f.Gone || strings.Contains(label, "]:") {
		return label
	}
	segments := strings.Split(f.Path, "/")
	for i, segment := range segments {
		// Unlike PathEscape, this leaves nothing that Markdown reads, such as "&".
		segments[i] = strings.ReplaceAll(url.QueryEscape(segment), "+", "%20")
	}
	target := l.fileURL + strings.Join(segments, "/")
	if f.Line > 0 {
		if slices.Contains(markdownExtensions, strings.ToLower(path.Ext(f.Path))) {
			target += "?plain=1"
		}
		target += "#L" + strconv.Itoa(f.Line)
	}
	return "[" + label + "](" + target + ")"
}
