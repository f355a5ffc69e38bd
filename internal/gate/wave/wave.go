// Package wave compares the work of a wave with what the plan declared for it.
package wave

import (
	"fmt"
	"slices"

	"github.com/gatepost-action/gatepost/internal/change"
	"github.com/gatepost-action/gatepost/internal/format/plan"
	"github.com/gatepost-action/gatepost/internal/gate"
	"github.com/gatepost-action/gatepost/internal/report"
	"github.com/gatepost-action/gatepost/internal/rule"
)

// work is a change that is meant to carry out a stage of a plan.
type work struct {
	plan.Stage
	files []change.File
}

var rules = []rule.Rule[work]{declaredFilesChanged, onlyDeclaredFiles}

// Rules describes the rules that [Check] applies.
func Rules() []rule.Info { return rule.Infos(rules) }

// Check returns a check that compares a change's files with those that a stage declares.
func Check(s plan.Stage) gate.Check {
	return func(c *change.Change, env gate.Env) *report.Report {
		if !slices.ContainsFunc(s.Tasks, func(t *plan.Task) bool { return len(t.Files) > 0 }) {
			return report.New(rule.Unreadable(rules, env.Levels, "", change.UnavailableError(s.Name+" declares no files")))
		}
		return report.New(rule.Run(rules, env.Levels, "", work{s, c.Files}))
	}
}

var example = rule.Example{
	Run:   "wave post --base main --plan plan.md --wave 1",
	Given: rule.Files{"plan.md": "### Task 1: Add tax\n\n**Files:**\n- Create: `src/tax.py`"},
	Bad:   rule.Files{"src/cart.py": "TAX = 0.2"},
	Good:  rule.Files{"src/tax.py": "TAX = 0.2"},
}

var declaredFilesChanged = rule.Rule[work]{
	Info: rule.Info{
		ID: "declared_files_changed", Gate: report.GuardrailGate, Default: report.Error, Example: example,
		Summary: "A wave changes some of the files that its tasks declare.",
		Doc:     "`wave post` checks this when it is given a plan. One changed file is enough.",
		Why:     "An agent can report a wave as done without having done any of it.",
	},
	Check: func(w work) ([]report.Finding, error) {
		declared := plan.NewPathSet(w.Tasks...)
		if slices.ContainsFunc(w.files, func(f change.File) bool { return declared.Covers(f.Path) || declared.Covers(f.OldPath) }) {
			return nil, nil
		}
		f := report.Finding{
			Path:    w.Plan.RepositoryPath(),
			Message: fmt.Sprintf("none of the files that %s declares has changed: %s", w.Name, report.Some(declared.Sorted())),
			Hint:    "do the wave's tasks, or check that `--base` is from before them and `--wave` is the right one",
		}
		if f.Path != "" {
			f.Line = w.Tasks[0].Line
		}
		return []report.Finding{f}, nil
	},
}

var onlyDeclaredFiles = rule.Rule[work]{
	Info: rule.Info{
		ID: "only_declared_files", Gate: report.GuardrailGate, Default: report.Warning, Example: example,
		Summary: "A wave changes only files that the plan declares.",
		Doc:     "`wave post` checks this when it is given a plan. The files of earlier waves, and the plan itself, count as declared.",
		Why:     "Work outside the plan was not checked before the wave, and may clash with a task that runs beside it.",
	},
	Check: func(w work) (findings []report.Finding, _ error) {
		// Earlier waves count as declared, because the diff includes them unless its base is the end of the previous wave.
		declared := plan.NewPathSet(slices.Concat(w.Earlier, w.Tasks)...)
		for _, f := range w.files {
			for _, name := range []string{f.OldPath, f.Path} {
				if name != "" && name != w.Plan.Path && !declared.Covers(name) {
					findings = append(findings, report.Finding{
						Path: name, Gone: name != f.PathAfter(),
						Message: fmt.Sprintf("%s changed, but no task up to %s declares it", report.Code(name), w.Name),
						Hint:    "add it to a task's Files list, or take it out of this change",
					})
				}
			}
		}
		return findings, nil
	},
}
