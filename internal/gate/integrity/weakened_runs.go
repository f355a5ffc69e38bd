package integrity

import (
	"cmp"
	"slices"
	"strings"

	"github.com/gatepost-action/gatepost/internal/format/ci"
	"github.com/gatepost-action/gatepost/internal/format/shell"
)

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

var eventsOfChanges = []string{"pull_request", "pull_request_target", "push", "merge_group", "workflow_call", "workflow_run"}

func runsOnChanges(f ci.File) bool {
	return slices.ContainsFunc(f.Events, func(event string) bool {
		return slices.Contains(eventsOfChanges, event)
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
var housekeeping = strings.Fields(`cd rm rimraf mkdir cp mv cat ls touch sleep kill pkill export set exit docker docker-compose
	grep tee tail head awk sed find open test [ command which false chmod`)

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
