package integrity

import (
	"cmp"
	"slices"
	"strings"

	"github.com/gatepost-action/gatepost/internal/change"
	"github.com/gatepost-action/gatepost/internal/format/ci"
	"github.com/gatepost-action/gatepost/internal/format/shell"
)

// A check is a command that runs tests, a linter or a type checker.
type check struct {
	ci.Command
	file *file
	// tool is the same however it is started: "pytest", "go test", or a script's name.
	tool    string
	purpose purpose
}

// canFail reports whether the check can fail the build.
func (c check) canFail() bool { return c.Mask == shell.Mask{} }

// maskingFlags make a tool succeed whatever it finds, or leave its tests out.
var maskingFlags = []string{
	"--exit-zero", "--issues-exit-code=0", "--ignore-errors", "-Dmaven.test.failure.ignore", "-DskipTests", "-Dmaven.test.skip",
}

func isMaskingFlag(word string) bool {
	return slices.Contains(maskingFlags, strings.TrimSuffix(word, "=true"))
}

func (c check) isMaskedByFlag() bool { return isMaskingFlag(c.Mask.Text) }

// mayGiveWayTo reports whether a new check may do the work of c.
func (c check) mayGiveWayTo(other check) bool { return other.canFail() && c.purpose&other.purpose != 0 }

func (c check) isStillRunBy(other check) bool { return other.canFail() && other.tool == c.tool }

// isMissed reports whether a check's removal is worth a word. A package goes with its scripts, and most scripts are for people.
func (c check) isMissed() bool {
	return c.Place.Kind == ci.Step || c.file.Status != change.Deleted && slices.Contains(mainChecks, c.Place.Name)
}

// mainChecks are the scripts and targets that are checks, whatever they run.
var mainChecks = []string{"test", "tests", "lint", "check", "typecheck", "type-check"}

func (f *file) parseCommands(s *side) (ci.File, error) {
	if err := f.load(); err != nil || !ci.Reads(s.path) {
		return ci.File{}, err
	}
	parsed, fault := ci.Parse(s.path, s.text)
	if fault != nil {
		return ci.File{}, f.unparsable(s, fault)
	}
	return parsed, nil
}

var eventsOfChanges = []string{"pull_request", "pull_request_target", "push", "merge_group", "workflow_call", "workflow_run"}

func startsOnChanges(f ci.File) bool {
	return slices.ContainsFunc(f.Events, func(event string) bool { return slices.Contains(eventsOfChanges, event) })
}

// commands are what the changed files run, on one side of the change.
type commands struct {
	// byPlace holds, for each file, the commands of each step, script or target.
	byPlace map[*file][][]ci.Command
	checks  []check
}

// add notes a file's commands, and reports whether there is a check among them.
func (cs *commands) add(f *file, parsed ci.File) bool {
	if cs.byPlace == nil {
		cs.byPlace = map[*file][][]ci.Command{}
	}
	before := len(cs.checks)
	for _, place := range runsOf(parsed.Commands, func(a, b ci.Command) bool { return a.Place == b.Place }) {
		cs.byPlace[f], cs.checks = append(cs.byPlace[f], place), append(cs.checks, checksAmong(f, place)...)
	}
	return len(cs.checks) > before
}

// workflowsCalled counts the calls of other workflows.
func (cs commands) workflowsCalled() (n int) {
	for _, places := range cs.byPlace {
		for _, place := range places {
			if place[0].IsAction && strings.Contains(place[0].Words[0], ".github/workflows/") && place[0].Mask == (shell.Mask{}) {
				n++
			}
		}
	}
	return n
}

// checksAmong returns the checks among the commands of one place.
func checksAmong(f *file, place []ci.Command) (checks []check) {
	var unknown []ci.Command
	for _, c := range place {
		if i := slices.IndexFunc(c.Words, isMaskingFlag); i >= 0 {
			c.Mask = cmp.Or(c.Mask, shell.Mask{Text: c.Words[i], Line: c.Line})
		}
		if tool, p := identify(c); p != 0 {
			checks = append(checks, check{c, f, tool, p})
		} else if mayCheck(c) {
			unknown = append(unknown, c)
		}
	}
	// If all that a script named "test" does is one command, that is the check. A step's name proves nothing.
	if at := place[0].Place; checks == nil && len(unknown) == 1 && at.Kind != ci.Step && slices.Contains(mainChecks, at.Name) {
		return []check{{unknown[0], f, unknown[0].String(), purposeOfName(at.Name)}}
	}
	return checks
}

// A replacement is what stands where a check stood.
type replacement struct {
	// masked is another check that cannot fail, and noOp a command that does nothing.
	masked *check
	noOp   *ci.Command
	// mayCheck reports a new command of which nothing is known.
	mayCheck bool
}

func replacementOf(c check, base, head commands) (r replacement) {
	old := base.byPlace[c.file][slices.IndexFunc(base.byPlace[c.file], func(place []ci.Command) bool { return place[0].Place == c.Place })]
	isNew := func(command ci.Command) bool {
		return !slices.ContainsFunc(old, func(o ci.Command) bool { return slices.Equal(o.Words, command.Words) })
	}
	for _, place := range head.byPlace[c.file] {
		if slices.ContainsFunc(place, func(o ci.Command) bool { return isNew(o) && isUnknownWork(o) && c.file.replaces(c.Line, o.Line) }) {
			return replacement{mayCheck: true}
		}
	}
	for _, place := range head.succeeding(c) {
		checks := checksAmong(c.file, place)
		if i := slices.IndexFunc(checks, func(o check) bool { return isNew(o.Command) && o.purpose&c.purpose != 0 }); i >= 0 {
			if checks[i].canFail() {
				return replacement{mayCheck: true}
			}
			r.masked = &checks[i]
		}
		news := slices.DeleteFunc(slices.Clone(place), func(command ci.Command) bool { return !isNew(command) })
		if slices.ContainsFunc(news, isUnknownWork) {
			return replacement{mayCheck: true}
		}
		// An echo is also how a script says what it is doing. It stands for the check if it has the check's position, or
		// if it is all that is new and no check is left.
		i := slices.IndexFunc(old, func(o ci.Command) bool { return slices.Equal(o.Words, c.Words) })
		switch {
		case c.Place.Name == "build": // a project may stop needing its compiler
		case len(place) == len(old) && place[i].IsNoOp() && isNew(place[i]):
			r.noOp = &place[i]
		case checks == nil && countNoOps(news) == len(news) && countNoOps(place) > countNoOps(old) && len(news) > 0:
			r.noOp = &news[0]
		}
	}
	return r
}

func isUnknownWork(c ci.Command) bool {
	_, p := identify(c)
	return p == 0 && mayCheck(c)
}

// succeeding returns the place that has the name of a check's own. Without one, it returns the steps that a hunk puts
// where the check stood.
func (cs commands) succeeding(c check) (places [][]ci.Command) {
	for _, place := range cs.byPlace[c.file] {
		at := place[0].Place
		if at.Name != "" && at.Name == c.Place.Name && at.Job == c.Place.Job {
			return [][]ci.Command{place}
		}
		isInItsPlace := func(command ci.Command) bool { return c.file.replaces(c.Line, command.Line) }
		if at.Kind == ci.Step && at.Job == c.Place.Job && (at.Name == "") == (c.Place.Name == "") && slices.ContainsFunc(place, isInItsPlace) {
			places = append(places, place)
		}
	}
	return places
}

func countNoOps(commands []ci.Command) (n int) {
	for _, c := range commands {
		if c.IsNoOp() {
			n++
		}
	}
	return n
}
