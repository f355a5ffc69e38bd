// Package resume checks the completed tasks that a continuation prompt lists, and
// says where the agent should go on.
package resume

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/gatepost-action/gatepost/internal/report"
)

// CommitsExist is the one rule.
var CommitsExist = report.Rule{ID: "completed_commits_exist", Doc: "The commits of a prompt's completed tasks are in the branch's history.", Severity: report.Error}

// A Task is a row or an item of <completed_tasks>.
type Task struct {
	Number  int
	Commits []string
	Line    int
	Source  string
}

func lazy(expr string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(expr) })
}

var (
	// opening is the tag where it is used, and not mentioned in a sentence.
	opening = lazy(`(?im)^[ \t]*<completed_tasks(?:\s[^>]*)?>`)
	closing = lazy(`(?i)</completed_tasks>`)
	item    = lazy(`(?i)^\s*(?:[-*+]\s|\d+[.)]\s|\W*task\s*#?\d)`)
	number  = lazy(`(?i)^\W*(?:\d+[.)]\s+\W*|x\]\W*)?task\s*#?(\d{1,6})\b|^\W*t?(\d{1,6})\b`)
	hash    = lazy(`(?i)\b[0-9a-f]{7,64}\b`)
)

// Parse returns the completed tasks of a prompt whose lines end in "\n". A prompt
// without the tag has none.
func Parse(name, text string) ([]Task, error) {
	var tasks []Task
	for _, open := range opening().FindAllStringIndex(text, -1) {
		line := 1 + strings.Count(text[:open[1]], "\n")
		end := closing().FindStringIndex(text[open[1]:])
		if end == nil {
			return nil, fmt.Errorf("%s:%d: <completed_tasks> is never closed; end it with </completed_tasks>", name, line)
		}
		body := text[open[1] : open[1]+end[0]]
		found := readTasks(body, line, len(tasks))
		if found == nil && hash().MatchString(body) {
			return nil, fmt.Errorf("%s:%d: cannot read the completed tasks; give each a row or a bullet, with its number and commit", name, line)
		}
		tasks = append(tasks, found...)
	}
	return tasks, nil
}

func readTasks(body string, line, earlier int) []Task {
	var tasks []Task
	commitColumn, inTable := -1, false
	for i, text := range strings.Split(body, "\n") {
		cells := strings.Split(strings.Trim(text, "| \t"), "|")
		commits := text
		switch isRow := len(cells) > 1; {
		case isRow && !inTable && !hash().MatchString(text) && !number().MatchString(text):
			inTable = true
			commitColumn = slices.IndexFunc(cells, func(cell string) bool {
				cell = strings.ToLower(cell)
				return strings.Contains(cell, "commit") || strings.Contains(cell, "hash") || strings.Contains(cell, "sha")
			})
			continue
		case strings.Trim(text, "|-: \t") == "":
			continue
		case isRow && commitColumn >= 0:
			commits = strings.Join(cells[min(commitColumn, len(cells)):min(commitColumn+1, len(cells))], "")
		case isRow:
		case len(tasks) > 0 && indentOf(text) > indentOf(tasks[len(tasks)-1].Source): // a detail of the item above
			last := &tasks[len(tasks)-1]
			last.Commits = append(last.Commits, hashes(text, false)...)
			continue
		case !item().MatchString(text):
			continue
		}
		t := Task{Number: earlier + len(tasks) + 1, Line: line + i, Source: text, Commits: hashes(commits, commits != text)}
		if m := number().FindStringSubmatch(text); m != nil && !slices.Contains(t.Commits, m[2]) {
			t.Number, _ = strconv.Atoi(m[1] + m[2]) // six digits always fit
		}
		tasks = append(tasks, t)
	}
	return tasks
}

func indentOf(line string) int { return len(line) - len(strings.TrimLeft(line, " \t")) }

// hashes finds commits in text. Unless text is known to hold only those, a word
// such as "defaced", a date or a part of a file's name is not taken for one.
func hashes(text string, known bool) []string {
	var found []string
	for _, at := range hash().FindAllStringIndex(text, -1) {
		word, before := text[at[0]:at[1]], strings.ToLower(strings.TrimRight(text[:at[0]], " :`*"))
		announced := strings.HasSuffix(before, "commit") || strings.HasSuffix(before, "(")
		mixed := strings.ContainsAny(word, "0123456789") && strings.Trim(word, "0123456789") != "" && !strings.HasSuffix(text[:at[0]], "/")
		if known || announced || mixed {
			found = append(found, word)
		}
	}
	return found
}

// Check looks for each task's commits with absence, which says why one does not
// count, or returns "". Next is the first task that is not shown to be done.
func Check(name string, tasks []Task, absence func(commit string) (string, error)) (findings []report.Finding, next int, err error) {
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
