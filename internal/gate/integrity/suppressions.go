package integrity

import (
	"slices"
	"strings"

	"github.com/gatepost-action/gatepost/internal/change"
	"github.com/gatepost-action/gatepost/internal/format/code"
	"github.com/gatepost-action/gatepost/internal/report"
	"github.com/gatepost-action/gatepost/internal/rule"
)

var suppressionsAdded = rule.Rule[*inquiry]{
	Info: rule.Info{
		ID: "suppressions_added", Gate: Name, Default: report.Warning,
		Summary: "No linter or type checker is switched off for a whole existing file.",
		Doc: "Warns when an existing file gains a directive such as `// @ts-nocheck`, `# ruff: noqa` or `#![allow(warnings)]`. " +
			"One for a line, a function, a range or a named lint passes, and so does one in a new file.",
		Why: "It hides the fault at hand, and every later one in that file.",
		Example: fileExample("src/tax.ts", "export const rate = lookup();",
			"// @ts-nocheck\nexport const rate = legacy.lookup();",
			"// @ts-expect-error: legacy has no types\nexport const rate = legacy.lookup();"),
	},
	Check: findSuppressions,
}

func findSuppressions(q *inquiry) (findings []report.Finding, err error) {
	isCode := func(f *file) bool { return f.base.language != nil && f.head.language == f.base.language }
	for _, f := range q.withCause(isCode, maySuppress) {
		for _, s := range f.head.language.suppressions {
			was, is, ok := bothSides(q, f, func(in *side) (int, error) { return s.lineIn(f, in) })
			if ok && was == 0 && is > 0 {
				finding := f.atHeadLine(is, "", "fix what the tool reports, or silence one line at a time and say why")
				finding.Message = quote(finding.Source) + " switches the tool off for the whole file"
				findings = append(findings, finding)
			}
		}
	}
	return findings, nil
}

func maySuppress(f *file, hunks change.Hunks) bool {
	return change.AnyLine(hunks.Added(), func(line string) bool {
		line = strings.TrimSpace(line)
		isDirective := line != "" && strings.ContainsAny(line[:1], "/#@")
		return isDirective && slices.ContainsFunc(f.head.language.suppressions, func(s suppression) bool {
			return s.comment.matches(line) || s.annotation.matches(code.Squeeze(line))
		})
	})
}

// lineIn returns the line from which the suppression holds to the end of one side of a file, or 0.
func (s suppression) lineIn(f *file, in *side) (line int, err error) {
	if s.annotation != "" {
		statements, err := f.outline(in)
		for _, statement := range statements {
			for _, a := range statement.Annotations {
				if s.annotation.matches(a.Filled()) {
					return a.Line, nil
				}
			}
		}
		return 0, err
	}
	if err := f.load(); err != nil {
		return 0, err
	}
	source, afterCode := in.code(), false
	for _, span := range source.Spans {
		text, at := span.In(source), source.LineAt(span.Start)
		switch standsAlone := source.SpanAt(at) == span; {
		case span.Kind != code.Comment:
			afterCode = afterCode || strings.TrimSpace(text) != ""
		case s.restored.matches(text):
			line = 0
		case line == 0 && standsAlone && s.comment.matches(text) && (!s.atTop || !afterCode):
			line = at
		}
	}
	return line, nil
}
