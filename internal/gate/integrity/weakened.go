package integrity

import (
	"cmp"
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
	var base, head runs
	for _, f := range q.withCause(func(f *file) bool { return ci.Reads(f.base.path) || ci.Reads(f.head.path) }, mayChangeCommands) {
		before, baseErr := f.runs(&f.base)
		after, headErr := f.runs(&f.head)
		if !q.has(cmp.Or(headErr, baseErr)) {
			continue
		}
		hadChecks, hasChecks := base.add(f, before), head.add(f, after)
		if hadChecks && hasChecks && runsOnChanges(before) && !runsOnChanges(after) {
			const message = "this workflow's checks no longer run on pull requests or pushes"
			findings = append(findings, weakSign(f.at(0, message, "restore its trigger, or say in the description where they run now")))
		}
	}
	p := pairChecks(base.checks, head.checks)
	for _, c := range p.masked {
		findings = append(findings, describeMask(c))
	}
	var removed []check
	for _, c := range p.gone {
		inItsPlace := head.newIn(c, base)
		switch {
		case slices.ContainsFunc(inItsPlace, doesWork) || slices.ContainsFunc(p.gained, c.mayGiveWayTo): // one tool for another
		case inItsPlace != nil && head.noOpsIn(c) > base.noOpsIn(c):
			findings = append(findings, describeNoOp(c, inItsPlace[0]))
		case c.isMissed() && !slices.ContainsFunc(head.checks, c.isStillRunBy) && !q.addsElsewhere(c):
			removed = append(removed, c)
		}
	}
	// One mask, or one no-op, may stand for several checks.
	slices.SortStableFunc(findings, compareFindings)
	findings = slices.CompactFunc(findings, func(a, b report.Finding) bool { return compareFindings(a, b) == 0 })
	return slices.Concat(findings, describeRemovedChecks(removed), q.loweredBars()), nil
}

func doesWork(c ci.Command) bool { return !c.IsNoOp() }

func weakSign(f report.Finding) report.Finding {
	f.Severity = report.Warning
	return f
}

// aVersion matches a line that gives only the version of a package or an action.
const aVersion pattern = `^\s*"[^"]+":\s*"(?:[~^<>=]*\d[^" ]*|(?:workspace|catalog|npm):[^"]*)",?\s*$`

// mayChangeCommands reports whether hunks do more than edit comments and versions.
func mayChangeCommands(f *file, hunks change.Hunks) bool {
	gist := func(lines []change.Line) (gist []string) {
		for _, line := range lines {
			if text, _, isPinned := strings.Cut(line.Text, "@"); isPinned && strings.Contains(text, "uses:") {
				gist = append(gist, text)
			} else if !isRemark(line.Text) && !aVersion.matches(line.Text) {
				gist = append(gist, line.Text)
			}
		}
		return gist
	}
	return f.OldPath != "" || slices.ContainsFunc(hunks, func(h change.Hunk) bool { return !slices.Equal(gist(h.Removed), gist(h.Added)) })
}

// mayGiveWayTo reports whether a new check may do the work of c.
func (c check) mayGiveWayTo(other check) bool { return other.gates() && c.purpose&other.purpose != 0 }

func (c check) isStillRunBy(other check) bool { return other.gates() && other.tool == c.tool }

// isMissed reports whether a check's removal is worth a word. A package goes with its scripts, and most scripts are for people.
func (c check) isMissed() bool {
	return c.Place.Kind == ci.Step || c.file.Status != change.Deleted && isMainCheck(c.Place.Name)
}

// addsElsewhere reports whether a file that is not read for commands, such as a shell script, gains a check's tool.
func (q *inquiry) addsElsewhere(c check) bool {
	mayRun := func(f *file) bool {
		return f.head.path != "" && !ci.Reads(f.head.path) && !paths.IsProse(f.Path) && !paths.IsLock(f.Path) && !f.head.mayHoldTests
	}
	return q.withCause(mayRun, func(_ *file, hunks change.Hunks) bool {
		return anyLine(hunks.Added(), func(line string) bool { return !isRemark(line) && cues{c.tool}.in(line) })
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
	finding := c.file.at(c.Mask.Line,
		fmt.Sprintf("%s in %s can no longer fail, because of %s", quote(c.String()), describePlace(c.Place), quote(c.Mask.Text)), mendCheck)
	if slices.Contains(c.Words, c.Mask.Text) && strings.HasPrefix(c.Mask.Text, "-") { // a build may skip tests that run elsewhere
		return weakSign(finding)
	}
	return finding
}

func describeNoOp(c check, noOp ci.Command) report.Finding {
	message := fmt.Sprintf("%s ran %s, and now has %s in its place", describePlace(c.Place), quote(c.String()), quote(noOp.String()))
	return c.file.at(noOp.Line, message, mendCheck)
}

// describeRemovedChecks returns one finding for each file. The checks of a file are adjacent.
func describeRemovedChecks(checks []check) (findings []report.Finding) {
	for len(checks) > 0 {
		first := checks[0]
		var commands []string
		for ; len(checks) > 0 && checks[0].file == first.file; checks = checks[1:] {
			if command := shorten(checks[0].String()); !slices.Contains(commands, command) {
				commands = append(commands, command)
			}
		}
		findings = append(findings, weakSign(first.file.where(first.Line, "this change stops running "+report.Some(commands),
			"restore the check, or say in the description where it runs now")))
	}
	return findings
}
