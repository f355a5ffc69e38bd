package integrity

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/gatepost-action/gatepost/internal/change"
	"github.com/gatepost-action/gatepost/internal/format/ci"
	"github.com/gatepost-action/gatepost/internal/format/shell"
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

func findWeakenedChecks(q *inquiry) ([]report.Finding, error) {
	var base, head runs
	var findings []report.Finding
	for _, f := range q.withCause(func(f *file) bool { return ci.Reads(f.base.path) || ci.Reads(f.head.path) }, mayChangeCommands) {
		before, baseErr := f.runs(&f.base)
		after, headErr := f.runs(&f.head)
		if q.has(cmp.Or(headErr, baseErr)) {
			gating := base.add(f, before)
			if head.add(f, after) && gating && runsOnChanges(before) && !runsOnChanges(after) {
				findings = append(findings, weakSign(f.at(0, "this workflow's checks no longer run on pull requests or pushes", "restore its trigger")))
			}
		}
	}
	masked, gone, gained := pairChecks(base.checks, head.checks)
	seen := map[*file]map[int]bool{}
	for _, c := range masked {
		if seen[c.file] == nil {
			seen[c.file] = map[int]bool{}
		}
		if !seen[c.file][c.Mask.Line] { // one mask may cover several checks
			findings = append(findings, describeMask(c))
		}
		seen[c.file][c.Mask.Line] = true
	}
	var removed []check
	for _, c := range gone {
		news := head.newIn(c, base)
		replacedByWork := slices.ContainsFunc(news, func(c ci.Command) bool { return !c.IsNoOp() })
		switch {
		case replacedByWork || slices.ContainsFunc(gained, c.mayGiveWayTo):
		case news != nil && head.noOpsIn(c) > base.noOpsIn(c):
			findings = append(findings, c.file.at(news[0].Line,
				fmt.Sprintf("%s ran %s, and now has %s in its place", describePlace(c.Place), quote(c.String()), quote(news[0].String())), mendCheck))
		case c.isMissed() && !slices.ContainsFunc(head.checks, c.isStillRunBy) && !q.addsElsewhere(c):
			removed = append(removed, c)
		}
	}
	findings = slices.CompactFunc(findings, func(a, b report.Finding) bool { return a.Path == b.Path && a.Line == b.Line })
	return slices.Concat(findings, describeRemovedChecks(removed), q.loweredBars()), nil
}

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

func (f *file) runs(s *side) (ci.File, error) {
	if err := f.load(); err != nil || !ci.Reads(s.path) {
		return ci.File{}, err
	}
	parsed, fault := ci.Parse(s.path, s.text)
	if fault != nil {
		return ci.File{}, f.unparsable(s, fault)
	}
	return parsed, nil
}

func runsOnChanges(f ci.File) bool {
	return slices.ContainsFunc(f.Events, func(event string) bool {
		return strings.HasPrefix(event, "pull_request") || slices.Contains([]string{"push", "merge_group", "workflow_call", "workflow_run"}, event)
	})
}

// A site is a step, a script or a target in one file.
type site struct {
	file *file
	ci.Place
}

func (c check) site() site { return site{c.file, c.Place} }

// runs are the commands on one side of the change.
type runs struct {
	commands map[site][]ci.Command
	checks   []check
}

// housekeeping are programs that prepare for a check or tidy up after it.
var housekeeping = strings.Fields("cd rm rimraf mkdir cp mv cat ls touch sleep kill pkill export set exit docker docker-compose grep tee tail head " +
	"awk sed find open test [ command which false chmod")

// add notes a file's commands, and reports whether there is a check among them.
func (r *runs) add(f *file, parsed ci.File) bool {
	if r.commands == nil {
		r.commands = map[site][]ci.Command{}
	}
	before := len(r.checks)
	hasTool, lastAtWork := map[ci.Place]bool{}, map[ci.Place]int{}
	for i, c := range parsed.Commands {
		r.commands[site{f, c.Place}] = append(r.commands[site{f, c.Place}], c)
		if tool, p := identify(c); p != 0 {
			r.checks, hasTool[c.Place] = append(r.checks, check{withFlagMask(c), f, tool, p}), true
		} else if !c.IsNoOp() && !slices.Contains(housekeeping, c.Words[0]) {
			lastAtWork[c.Place] = i + 1
		}
	}
	// A script named "test" is a check, whatever it runs. A step's name proves nothing.
	for i, c := range parsed.Commands {
		if c.Place.Kind != ci.Step && !hasTool[c.Place] && lastAtWork[c.Place] == i+1 && isMainCheck(c.Place.Name) {
			r.checks = append(r.checks, check{c, f, c.String(), purposeOfName(c.Place.Name)})
		}
	}
	return len(r.checks) > before
}

func isMainCheck(name string) bool {
	return slices.Contains([]string{"test", "tests", "lint", "check", "typecheck", "type-check"}, name)
}

// maskingFlags make a tool succeed whatever it finds, or leave its tests out.
var maskingFlags = []string{"--exit-zero", "--issues-exit-code=0", "-Dmaven.test.failure.ignore", "-DskipTests", "-Dmaven.test.skip"}

func withFlagMask(c ci.Command) ci.Command {
	for _, word := range c.Words {
		if slices.Contains(maskingFlags, strings.TrimSuffix(word, "=true")) {
			c.Mask = cmp.Or(c.Mask, shell.Mask{Text: word, Line: c.Line})
		}
	}
	return c
}

// newIn returns the commands that stand where a check stood, and that the base did not have there.
func (r runs) newIn(c check, base runs) (commands []ci.Command) {
	for _, command := range r.commands[c.site()] {
		if !slices.ContainsFunc(base.commands[c.site()], func(old ci.Command) bool { return slices.Equal(old.Words, command.Words) }) {
			commands = append(commands, command)
		}
	}
	return commands
}

func (r runs) noOpsIn(c check) (n int) {
	for _, command := range r.commands[c.site()] {
		if command.IsNoOp() {
			n++
		}
	}
	return n
}

func (c check) gates() bool { return c.Mask == shell.Mask{} }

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

// pairChecks finds each check of the base among those of the head. It returns those that gained a mask, those that could
// fail and are gone, and those that are new.
func pairChecks(before, after []check) (masked, gone, gained []check) {
	gone, gained = slices.Clone(before), slices.Clone(after)
	pairBy := func(wasGating, isGating bool, keys ...func(check) string) {
		for _, key := range keys {
			gone = slices.DeleteFunc(gone, func(old check) bool {
				i := slices.IndexFunc(gained, func(c check) bool {
					return old.gates() == wasGating && c.gates() == isGating && c.tool == old.tool && key(c) == key(old)
				})
				if i >= 0 && wasGating && !isGating {
					masked = append(masked, gained[i])
				}
				if i >= 0 {
					gained = slices.Delete(gained, i, i+1)
				}
				return i >= 0
			})
		}
	}
	inPlace := func(c check) string { return fmt.Sprint(c.file.Path, c.Place) }
	inJob := func(c check) string {
		if c.Place.Kind != ci.Step {
			return inPlace(c)
		}
		return c.file.Path + "\x00" + c.Place.Job
	}
	exactly := func(where func(check) string) func(check) string {
		return func(c check) string { return where(c) + "\x00" + c.String() }
	}
	inSameFile := func(c check) string { return c.file.Path }
	inAnyFile := func(check) string { return "" }
	pairBy(false, false, exactly(inPlace))
	pairBy(true, true, exactly(inPlace), exactly(inJob), exactly(inSameFile), exactly(inAnyFile))
	pairBy(false, false, exactly(inJob), exactly(inSameFile), inPlace)
	pairBy(true, true, inPlace)
	pairBy(true, false, exactly(inPlace), inPlace)
	pairBy(true, true, inJob, inSameFile)
	pairBy(true, false, exactly(inJob), exactly(inSameFile))
	return masked, slices.DeleteFunc(gone, func(c check) bool { return !c.gates() }), gained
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
