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

// Resume judges the completed tasks of a prompt. If they pass, the report says where to go on.
// Absence says why a commit does not count, or returns "".
func Resume(name, prompt string, absence func(commit string) (string, error), levels rule.Levels) (*report.Report, error) {
	tasks, err := ParseCompleted(name, prompt)
	if err != nil {
		return nil, err
	}
	findings, next, err := CheckCompleted(name, tasks, absence)
	if err != nil {
		return nil, err
	}
	r := report.New(completedCommitsExist.Report(levels, name, findings, nil))
	if r.Verdict == report.Pass {
		r.ResumeAt = next
	}
	return r, nil
}

// CheckCompleted looks for each task's commits with absence, which says why one does not
// count, or returns "". Next is the first task that is not shown to be done.
func CheckCompleted(name string, tasks []Task, absence func(commit string) (string, error)) (findings []report.Finding, next int, err error) {
	done := map[int]bool{}
	for _, t := range tasks {
		at := report.Finding{Path: name, Line: t.Line, Source: t.Source}
		done[t.Number] = true
		if t.Commits == nil {
			at.Severity, at.Message, at.Hint = report.Warning, fmt.Sprintf("task %d names no commit, so it is taken on trust", t.Number), "add its commit"
			findings = append(findings, at)
		}
		for _, commit := range t.Commits {
			why, err := absence(commit)
			if err != nil {
				return nil, 0, err
			}
			if why != "" {
				at.Message = fmt.Sprintf("task %d is listed as completed, but its commit %s %s", t.Number, report.Code(commit), why)
				at.Hint = "do the task again, or correct the commit"
				findings, done[t.Number] = append(findings, at), false
			}
		}
	}
	for next = 1; done[next]; {
		next++
	}
	return findings, next, nil
}
