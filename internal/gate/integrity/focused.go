package integrity

import (
	"slices"

	"github.com/gatepost-action/gatepost/internal/change"
	"github.com/gatepost-action/gatepost/internal/report"
	"github.com/gatepost-action/gatepost/internal/rule"
)

var testsFocused = rule.Rule[*inquiry]{
	Info: rule.Info{
		ID: "tests_focused", Gate: Name, Default: report.Error,
		Summary: "No focus marker is added to a test.",
		Doc:     "Fails when a test or a suite, old or new, gains a marker such as `.only`, `fit`, `FIt` or `focus: true`.",
		Why:     "The runner then passes over the other tests, and still reports success.",
		Example: testExample(`it.only("adds prices", () => {`, `it("adds two prices", () => {`),
	},
	Check: findFocusedTests,
}

func findFocusedTests(q *inquiry) ([]report.Finding, error) {
	gaining := q.withCause(holdsTestsAtHead, func(f *file, hunks change.Hunks) bool { return f.head.language.focusCues.inAny(hunks.Added()) })
	if gaining == nil {
		return nil, nil
	}
	losing := q.withCause(holdsTestsAtBase, func(f *file, hunks change.Hunks) bool { return f.base.language.focusCues.inAny(hunks.Removed()) })
	var before, after []*test
	for _, f := range union(gaining, losing) {
		if base, head, ok := bothSides(q, f, f.inventory); ok {
			before, after = append(before, focusedIn(base)...), append(after, focusedIn(head)...)
		}
	}
	var findings []report.Finding
	for _, t := range pairTests(before, after).new {
		findings = append(findings, t.file.atHeadLine(t.focus.Line, t.title()+" is now focused, so the tests beside it do not run",
			"remove the focus marker; to run one test on your own machine, name it on the command line"))
	}
	return findings, nil
}

func focusedIn(suite *test) []*test {
	return slices.DeleteFunc(suite.all(), func(t *test) bool { return t.focus == nil })
}
