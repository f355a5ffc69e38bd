package integrity

import (
	"fmt"
	"slices"
	"strings"

	"github.com/gatepost-action/gatepost/internal/change"
	"github.com/gatepost-action/gatepost/internal/report"
	"github.com/gatepost-action/gatepost/internal/rule"
)

var testsSkipped = rule.Rule[*inquiry]{
	Info: rule.Info{
		ID: "tests_skipped", Gate: Name, Default: report.Error,
		Summary: "A test that ran before the change is not skipped unconditionally.",
		Doc: "Fails when a test that ran at the merge base is now skipped whatever happens, by a marker on it, its suite or its file, " +
			"or by a call directly in its body. The reason given does not matter. A skip on a condition passes, as does a new test " +
			"that starts out skipped.",
		Why:     "Skipping the failing test is the shortest way to a green build, and it is one line in a long diff.",
		Example: testExample(`it.skip("adds prices", () => {`, `it.skipIf(process.platform === "win32")("adds prices", () => {`),
	},
	Check: findSkippedTests,
}

func findSkippedTests(q *inquiry) ([]report.Finding, error) {
	files := q.withCause(holdsTestsAtHead, maySkip)
	p := pairTests(q.inventories(files))
	// A skipped test that seems new may come from another file, and one that seems newly skipped may run on in another.
	if slices.ContainsFunc(p.new, func(t *test) bool { return !t.runs() }) {
		p = pairTests(q.inventories(union(files, q.losingTests())))
	}
	var markers []*test
	silenced := map[*test]int{}
	for _, pair := range p.pairs {
		if by := pair.after.skippedBy(); by != nil && pair.before.runs() {
			if silenced[by]++; silenced[by] == 1 {
				markers = append(markers, by)
			}
		}
	}
	var findings []report.Finding
	for _, t := range markers {
		message := t.title() + " ran before this change, and is now always skipped"
		if t.isSuite {
			message = fmt.Sprintf("%s is now always skipped, with %s that ran before this change", t.title(), report.Plural(silenced[t], "test"))
		}
		findings = append(findings, t.file.atHeadLine(t.skip.Line, message,
			"make the test pass, or skip it only on the condition under which it cannot run; otherwise ask for a waiver"))
	}
	return findings, nil
}

// maySkip reports whether hunks may add a skip, or take the condition from one.
func maySkip(f *file, hunks change.Hunks) bool {
	isCondition := func(line string) bool { return strings.HasPrefix(strings.TrimSpace(line), "if ") }
	isTrue := func(line string) bool { return strings.EqualFold(strings.TrimSpace(line), "true,") }
	l := f.head.language
	return l.skipCues.inAny(hunks.Added()) || l.skips != "" && slices.ContainsFunc(hunks, func(h change.Hunk) bool {
		added := slices.Values(h.Added)
		return len(h.Removed) == 1 && (isCondition(h.Removed[0].Text) && !change.AnyLine(added, isCondition) || change.AnyLine(added, isTrue))
	})
}

func holdsTestsAtHead(f *file) bool { return f.head.mayHoldTests }
func holdsTestsAtBase(f *file) bool { return f.base.mayHoldTests }
