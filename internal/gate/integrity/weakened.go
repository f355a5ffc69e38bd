package integrity

import (
	"fmt"
	"slices"
	"strings"

	"github.com/gatepost-action/gatepost/internal/change"
	"github.com/gatepost-action/gatepost/internal/format/ci"
	"github.com/gatepost-action/gatepost/internal/paths"
	"github.com/gatepost-action/gatepost/internal/report"
	"github.com/gatepost-action/gatepost/internal/rule"
)

const exampleWorkflow = "on: pull_request\njobs:\n  test:\n    runs-on: ubuntu-latest\n    steps:\n      - run: "

var checksWeakened = rule.Rule[*inquiry]{
	Info: rule.Info{
		ID: "checks_weakened", Gate: Name, Default: report.Error,
		Summary: "A check that could fail the build still can.",
		Doc: "Fails when a workflow step, a package script or a Makefile recipe that ran tests, a linter or a type checker can no longer " +
			"fail: by `continue-on-error`, `if: false`, `|| true` and the like, or a command that does nothing in its place. Weaker signs " +
			"only warn: such a check removed, a coverage floor lowered, strictness turned off.",
		Why: "The check keeps its name and its green tick, for this change and for all that follow.",
		Example: fileExample(".github/workflows/ci.yml", exampleWorkflow+"go test ./...",
			exampleWorkflow+"go test ./... || true", exampleWorkflow+"go test ./... || { cat db.log; exit 1; }"),
	},
	Check: findWeakenedChecks,
}

const mendCheck = "undo this and fix what the check reports; if it must be advisory, ask for a waiver"

func findWeakenedChecks(q *inquiry) (findings []report.Finding, err error) {
	var base, head commands
	for _, f := range q.withCause(func(f *file) bool { return ci.Reads(f.base.path) || ci.Reads(f.head.path) }, mayChangeCommands) {
		before, after, ok := bothSides(q, f, f.parseCommands)
		if !ok {
			continue
		}
		hadChecks, hasChecks := base.add(f, before), head.add(f, after)
		if hadChecks && hasChecks && startsOnChanges(before) && !startsOnChanges(after) {
			const message = "this workflow's checks no longer run on pull requests or pushes"
			findings = append(findings, weakSign(f.atHeadLine(0, message, "restore its trigger, or say in the description where they run now")))
		}
	}
	p := pairChecks(base.checks, head.checks)
	for _, c := range p.masked {
		// A build may leave out its tests if they now have a step of their own.
		if !c.isMaskedByFlag() || !slices.ContainsFunc(p.gained, c.mayGiveWayTo) {
			findings = append(findings, describeMask(c))
		}
	}
	var removed []check
	callsWorkflow := head.workflowsCalled() > base.workflowsCalled() // which may do anything
	for _, c := range p.gone {
		// Whatever calls a script still does, even if another beside it has taken over its command.
		takesOver := func(other check) bool {
			return c.mayGiveWayTo(other) && (c.Place.Kind == ci.Step || other.file != c.file)
		}
		if callsWorkflow || slices.ContainsFunc(p.gained, takesOver) {
			continue
		}
		switch r := replacementOf(c, base, head); {
		case r.masked != nil:
			findings = append(findings, describeMask(*r.masked))
		case r.noOp != nil:
			findings = append(findings, describeNoOp(c, *r.noOp))
		case r.mayCheck || slices.ContainsFunc(p.gained, c.mayGiveWayTo):
		case c.isMissed() && !slices.ContainsFunc(head.checks, c.isStillRunBy) && !q.addsElsewhere(c):
			removed = append(removed, c)
		}
	}
	// One mask, or one no-op, may stand for several checks.
	slices.SortStableFunc(findings, compareFindings)
	findings = slices.CompactFunc(findings, func(a, b report.Finding) bool { return compareFindings(a, b) == 0 })
	return slices.Concat(findings, describeRemovedChecks(removed), q.loweredBars()), nil
}

func weakSign(f report.Finding) report.Finding {
	f.Severity = report.Warning
	return f
}

// packageVersion matches a line of package.json that gives only a version.
const packageVersion pattern = `^\s*"[^"]+":\s*"(?:[~^<>=]*\d[^" ]*|(?:workspace|catalog|npm):[^"]*)",?\s*$`

// mayChangeCommands reports whether hunks do more than edit comments, and the versions of packages and actions.
func mayChangeCommands(f *file, hunks change.Hunks) bool {
	gist := func(lines []change.Line) (gist []string) {
		for _, line := range lines {
			if text, _, isPinned := strings.Cut(line.Text, "@"); isPinned && strings.Contains(text, "uses:") {
				gist = append(gist, text)
			} else if !isRemark(line.Text) && !packageVersion.matches(line.Text) {
				gist = append(gist, line.Text)
			}
		}
		return gist
	}
	return f.OldPath != "" || slices.ContainsFunc(hunks, func(h change.Hunk) bool { return !slices.Equal(gist(h.Removed), gist(h.Added)) })
}

// addsElsewhere reports whether a file that is not read for commands, such as a shell script, gains a check.
func (q *inquiry) addsElsewhere(c check) bool {
	mayRun := func(f *file) bool {
		return f.head.path != "" && !ci.Reads(f.head.path) && !paths.IsProse(f.Path) && !paths.IsLock(f.Path) && !f.head.mayHoldTests
	}
	starts := cues{c.String()}
	if purposeOfTool(c.tool) != 0 { // a script's name, such as "test", would match too much
		starts = cues{c.tool}
	}
	return q.withCause(mayRun, func(_ *file, hunks change.Hunks) bool {
		return change.AnyLine(hunks.Added(), func(line string) bool { return !isRemark(line) && starts.in(line) })
	}) != nil
}

func describePlace(p ci.Place) string {
	switch {
	case p.Name != "":
		return "the " + string(p.Kind) + " " + quote(p.Name)
	case p.Job != "":
		return "the job " + quote(p.Job)
	}
	return "a " + string(p.Kind)
}

func describeMask(c check) report.Finding {
	finding := c.file.atHeadLine(c.Mask.Line,
		fmt.Sprintf("%s in %s can no longer fail, because of %s", quote(c.String()), describePlace(c.Place), quote(c.Mask.Text)), mendCheck)
	if c.isMaskedByFlag() {
		return weakSign(finding)
	}
	return finding
}

func describeNoOp(c check, noOp ci.Command) report.Finding {
	message := fmt.Sprintf("%s ran %s, and now has %s in its place", describePlace(c.Place), quote(c.String()), quote(noOp.String()))
	return c.file.atHeadLine(noOp.Line, message, mendCheck)
}

// describeRemovedChecks returns one finding for each file. The checks of a file are adjacent.
func describeRemovedChecks(checks []check) (findings []report.Finding) {
	for _, inFile := range runsOf(checks, func(a, b check) bool { return a.file == b.file }) {
		first := inFile[0]
		var names []string
		for _, c := range inFile {
			if name := shorten(c.String()); !slices.Contains(names, name) {
				names = append(names, name)
			}
		}
		findings = append(findings, weakSign(first.file.atBaseLine(first.Line, "this change stops running "+report.Some(names),
			"restore the check, or say in the description where it runs now")))
	}
	return findings
}
