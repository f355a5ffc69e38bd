package plan

import (
	"fmt"
	"slices"

	"github.com/gatepost-action/gatepost/internal/change"
	"github.com/gatepost-action/gatepost/internal/report"
)

// A rule compares a real change with what a stage declared.
type rule struct {
	report.Rule
	check func(Stage, *change.Change) []report.Finding
}

var rules = []rule{
	{report.Rule{ID: "declared_files_changed", Doc: "A wave changes some of the files that its tasks declare.", Severity: report.Error}, Stage.untouched},
	{report.Rule{ID: "only_declared_files", Doc: "A wave changes only files that the plan declares.", Severity: report.Warning}, Stage.strays},
}

// Rules describes the rules that [Stage.Compare] applies.
func Rules() []report.Rule {
	var all []report.Rule
	for _, r := range rules {
		all = append(all, r.Rule)
	}
	return all
}

// Compare judges whether c is the work that the stage declared.
func (s Stage) Compare(c *change.Change, levels report.Levels) []report.Result {
	declares := slices.ContainsFunc(s.tasks, func(t *Task) bool { return len(t.Files) > 0 })
	var results []report.Result
	for _, rule := range rules {
		severity, on := levels.Of(rule.ID, rule.Severity)
		if !on {
			continue
		}
		r := report.Result{Gate: report.GuardrailGate, Rule: rule.ID, Severity: severity}
		if declares {
			results = append(results, r.With(rule.check(s, c), nil))
		} else {
			results = append(results, r.Skipped(report.NotEvaluated, s.name+" declares no files"))
		}
	}
	return results
}

func (s Stage) untouched(c *change.Change) []report.Finding {
	declared := newPathSet(s.tasks...)
	if slices.ContainsFunc(c.Files, func(f change.File) bool { return declared.covers(f.Path) || declared.covers(f.OldPath) }) {
		return nil
	}
	var paths []string
	for _, t := range s.tasks {
		paths = append(paths, t.paths()...)
	}
	slices.Sort(paths)
	f := report.Finding{
		Path:    s.plan.repositoryPath(),
		Message: fmt.Sprintf("none of the files that %s declares has changed: %s", s.name, report.Some(slices.Compact(paths))),
		Hint:    "do the wave's tasks, or check that `--base` is from before them and `--wave` is the right one",
	}
	if f.Path != "" {
		f.Line = s.tasks[0].Line
	}
	return []report.Finding{f}
}

func (s Stage) strays(c *change.Change) []report.Finding {
	// The diff holds earlier waves too, unless its base is the end of the last one.
	declared := newPathSet(slices.Concat(s.earlier, s.tasks)...)
	var findings []report.Finding
	for _, f := range c.Files {
		for _, name := range []string{f.OldPath, f.Path} {
			if name == "" || name == s.plan.Path || declared.covers(name) {
				continue
			}
			findings = append(findings, report.Finding{
				Path:    name,
				Message: fmt.Sprintf("%s changed, but no task up to %s declares it", report.Code(name), s.name),
				Hint:    "add it to a task's Files list, or take it out of this change",
				Gone:    name != f.PathAfter(),
			})
		}
	}
	return findings
}
