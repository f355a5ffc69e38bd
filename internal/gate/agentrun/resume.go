package agentrun

import (
	"fmt"

	"github.com/gatepost-action/gatepost/internal/gate/steps"
	"github.com/gatepost-action/gatepost/internal/report"
	"github.com/gatepost-action/gatepost/internal/rule"
)

var completedCommitsExist = rule.Info{
	ID: "completed_commits_exist", Gate: steps.Name, Default: report.Error,
	Summary: "The commits of a prompt's completed tasks are in the branch's history.",
	Doc:     "`agent resume` reads the table or list inside `<completed_tasks>`. A task that names no commit only warns.",
	Why:     "An agent that resumes after work that was lost builds on nothing.",
	Example: rule.Example{
		Run:  "agent resume prompt.md",
		Bad:  rule.Files{"prompt.md": "<completed_tasks>\n- Task 1: add tax (commit 0badc0de)\n</completed_tasks>"},
		Good: rule.Files{"prompt.md": "<completed_tasks>\n</completed_tasks>\nStart with task 1."},
	},
}

// Resume judges the completed tasks of a prompt. If they pass, the report gives the first task that is still to do.
// whyMissing returns why a commit is not in the branch's history, or "" if it is.
func Resume(name, prompt string, whyMissing func(commit string) (string, error), levels rule.Levels) (*report.Report, error) {
	tasks, err := parseCompleted(name, prompt)
	if err != nil {
		return nil, err
	}
	var findings []report.Finding
	done := map[int]bool{}
	for _, t := range tasks {
		f := report.Finding{Path: name, Line: t.line, Source: t.source}
		done[t.num] = true
		if t.commits == nil {
			f.Severity, f.Hint = report.Warning, "add its commit"
			f.Message = fmt.Sprintf("task %d names no commit, so it is taken on trust", t.num)
			findings = append(findings, f)
		}
		for _, commit := range t.commits {
			why, err := whyMissing(commit)
			if err != nil {
				return nil, err
			}
			if why != "" {
				f.Message = fmt.Sprintf("task %d is listed as completed, but its commit %s %s", t.num, report.Code(commit), why)
				f.Hint = "do the task again, or correct the commit"
				findings, done[t.num] = append(findings, f), false
			}
		}
	}
	r := report.New(completedCommitsExist.Report(levels, name, findings, nil))
	if r.Verdict == report.Pass {
		for r.ResumeAt = 1; done[r.ResumeAt]; {
			r.ResumeAt++
		}
	}
	return r, nil
}
