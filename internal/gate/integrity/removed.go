package integrity

import (
	"fmt"
	"slices"
	"strings"

	"github.com/gatepost-action/gatepost/internal/change"
	"github.com/gatepost-action/gatepost/internal/format/code"
	"github.com/gatepost-action/gatepost/internal/paths"
	"github.com/gatepost-action/gatepost/internal/report"
	"github.com/gatepost-action/gatepost/internal/rule"
)

var testsRemoved = rule.Rule[*inquiry]{
	Info: rule.Info{
		ID: "tests_removed", Gate: Name, Default: report.Warning,
		Summary: "A test disappears only with the code that it tested.",
		Doc: "Warns when a test that ran is deleted, commented out or moved to where it no longer runs. It passes if the test turns up " +
			"elsewhere in the change, by its name or its body, or a new test takes its place. It also passes if the file that it tested " +
			"is deleted or shrinks, or a declaration that it names is removed.",
		Why: "A deleted test cannot fail, and reviewers read what a diff adds more closely than what it removes.",
		Example: rule.Example{
			Run:   "check",
			Given: rule.Files{exampleTestFile: exampleTest, "src/cart.ts": "export const total = (a, b) => a + b;"},
			Bad:   rule.Files{exampleTestFile: "// " + strings.ReplaceAll(exampleTest, "\n", "\n// ")},
			Good:  rule.Files{exampleTestFile: strings.Replace(exampleTest, "adds prices", "sums two prices", 1)},
		},
	},
	Check: findRemovedTests,
}

func findRemovedTests(q *inquiry) ([]report.Finding, error) {
	losing := q.losingTests()
	gone := pairTests(q.inventories(losing)).gone
	if len(gone) == 0 {
		return nil, nil
	}
	subjects := q.subjects(losing) // if these explain all, no other file need be read
	if !slices.ContainsFunc(gone, func(t *test) bool { return t.runs() && !subjects.wentWith(t) }) {
		return nil, nil
	}
	gaining := q.withCause(holdsTestsAtHead, mayGainTests)
	before, after := q.inventories(union(losing, gaining))
	p := pairTests(before, after)
	successors, subjects := findSuccessors(p, after, gaining), q.subjects(union(losing, gaining))

	var findings []report.Finding
	removed := map[*file][]*test{}
	isGone := map[*test]bool{}
	for _, t := range p.gone {
		isGone[t] = true
		if t.runs() && !isGone[t.parent] && !successors.include(t) && !subjects.wentWith(t) {
			removed[t.file] = append(removed[t.file], t)
		}
	}
	for f, tests := range removed {
		findings = append(findings, f.atBaseLine(tests[0].Line, describeRemoval(f, tests),
			"restore what was removed and make it pass; if it is obsolete or tested elsewhere, say so in the description"))
	}
	return findings, nil
}

func describeRemoval(f *file, tests []*test) string {
	what, verb, pronoun := tests[0].title(), "was", "it"
	if len(tests) > 1 {
		var names []string
		for _, t := range tests {
			if t.name != "" {
				names = append(names, shorten(t.name))
			}
		}
		if what, verb, pronoun = report.Plural(len(tests), "test"), "were", "them"; names != nil {
			what += " (" + report.Some(names) + ")"
		}
	}
	if f.OldPath != "" && !f.head.mayHoldTests {
		return fmt.Sprintf("%s %s moved from %s to where no runner looks", what, verb, report.Code(f.OldPath))
	}
	return fmt.Sprintf("%s %s removed, and nothing in this change stands in for %s", what, verb, pronoun)
}

// mayGainTests needs no cue, since a diff may keep the first line of one test for another.
func mayGainTests(f *file, hunks change.Hunks) bool {
	l := f.head.language
	return change.AnyLine(hunks.Added(), func(line string) bool {
		return paths.IsTest(f.Path) || l.testCues.in(line) || l.function.matches(code.Squeeze(line))
	})
}

// losingTests returns the files whose patch may remove a test, or hide one.
func (q *inquiry) losingTests() []*file {
	return q.withCause(holdsTestsAtBase, func(f *file, hunks change.Hunks) bool {
		l := f.base.language
		return l.testCues.inAny(hunks.Removed()) || f.OldPath != "" && !f.head.mayHoldTests ||
			slices.ContainsFunc(hunks, func(h change.Hunk) bool { return l.mayHide(h.Added) })
	})
}

// mayHide reports whether added lines may open a comment or a string that they do not close.
func (l *language) mayHide(added []change.Line) bool {
	if !l.hidingCues.inAny(slices.Values(added)) {
		return false
	}
	var all strings.Builder
	for _, line := range added {
		all.WriteString(line.Text + "\n")
	}
	text := all.String()
	closesComments := strings.Contains(text, "/*") && strings.Count(text, "/*") == strings.Count(text, "*/")
	quotes := strings.Count(text, `"""`) + strings.Count(text, "'''")
	return !closesComments && (quotes == 0 || quotes%2 == 1)
}
