package bmad

import (
	"cmp"

	"github.com/gatepost-action/gatepost/internal/format/data"
)

func (a *Artifact) readFiles(n *data.Node, action Action) error {
	for _, item := range list(n) {
		name := item
		if item.Kind == data.Table {
			name = field(item, "path", "file")
		}
		if name == nil || name.Kind != data.String {
			return item.Errorf("`%s` must be a list of paths", n.Key)
		}
		if file := cleanArtifactPath(name.Text); file != "" {
			a.Files = append(a.Files, Claim{Path: file, Line: name.Line, Action: action})
		}
	}
	return nil
}

// readTasks reads a list of tasks. A task without a status of its own counts as done only if claimed is true.
func (a *Artifact) readTasks(n *data.Node, claimed bool) error {
	for _, item := range list(n) {
		done, refuted := claimed, false
		if status := scalar(item, "implemented", "status"); status != nil {
			done = outcomeOf(status.Text) == Succeeded
			refuted = !done
		}
		switch task := textOrField(item, "task", "description", "title", "name"); {
		case task == "": // a bare count of tasks is evidence for none
		case done:
			a.Tasks = append(a.Tasks, task)
		case refuted:
			a.Refuted = append(a.Refuted, task)
		}
		if done && claimed {
			if err := a.readFiles(field(item, "files"), Listed); err != nil {
				return err
			}
		}
	}
	return nil
}

// readIssues counts the must-fix issues in a list or a table of counts. Reviews
// state the same issues in several fields, so the largest count is kept.
func (a *Artifact) readIssues(n *data.Node) {
	if a.Role == Builder || a.Role == Fixer { // they list issues that they have dealt with
		return
	}
	listed := normalize(n.Key) == "mustfix"
	var total int
	switch {
	case listed && n.Kind == data.Table && scalar(n, "description", "severity") != nil:
		total = 1
	case listed:
		total = itemCount(n)
	case n.Kind == data.Table:
		total = max(itemCount(field(n, "critical"))+itemCount(field(n, "high")), itemCount(field(n, "mustfix")))
	default:
		for _, issue := range n.Items() {
			switch normalize(textOf(scalar(issue, "classification", "severity"))) {
			case "mustfix", "critical", "high":
				total++
			}
		}
	}
	if total > a.MustFix {
		a.MustFix, a.MustFixLine = total, n.Line
	}
}

// Tests is one report of a test run. A count that it does not give is nil.
type Tests struct {
	Passing, Failing, Skipped, Total *int
	Coverage                         string // as written: "95" or "95%"
	Failed                           bool   // it says that the run did not pass
	Line                             int
}

// A Check is the result of a tool such as a linter.
type Check struct{ Name, Result string }

func (a *Artifact) readTests(n *data.Node) error {
	t := Tests{Coverage: textOf(scalar(n, "coverage")), Failed: outcomeOf(result(n)) == Failed}
	for _, child := range n.Items() {
		value := wholeNumber(child)
		switch normalize(child.Key) {
		case "passing", "passed":
			t.Passing = cmp.Or(value, t.Passing)
		case "failing", "failed", "failures":
			switch {
			case value != nil:
				t.Failing = value
			case child.Kind == data.List:
				t.Failing = new(len(child.Items()))
			case child.Kind == data.Bool:
				t.Failed = t.Failed || child.Text == "true"
			case itemCount(child) > 0:
				return child.Errorf("`%s` must be a number of tests", child.Key)
			}
		case "skipped":
			t.Skipped = value
		case "total":
			t.Total = value
		default:
			if child.Kind == data.Table && normalize(child.Key) != "coverage" { // a suite
				if err := a.readTests(child); err != nil {
					return err
				}
			}
		}
	}
	if t != (Tests{}) {
		t.Line = n.Line
		a.Tests = append(a.Tests, t)
	}
	return nil
}

func (a *Artifact) readTestsAdded(n *data.Node) error {
	if files := field(n, "files"); wholeNumber(files) == nil { // under "tests" it is a count, and agents mix the two up
		if err := a.readFiles(files, Listed); err != nil {
			return err
		}
	}
	return a.readTests(n)
}

func (a *Artifact) readChecks(n *data.Node) error {
	for _, check := range n.Items() {
		if r := result(check); r != "" && check.Key != "" {
			a.Checks = append(a.Checks, Check{check.Key, r})
		}
	}
	if tests := field(n, "tests"); tests != nil {
		return a.readTests(tests)
	}
	return nil
}

// result returns how a check ended, with PASS and FAIL for true and false.
func result(n *data.Node) string {
	if n.Kind == data.Table {
		if passed := scalar(n, "passed", "passing"); passed != nil && wholeNumber(passed) == nil {
			n = passed
		} else {
			n = scalar(n, "status", "result")
		}
	}
	switch textOf(n) {
	case "true":
		return "PASS"
	case "false":
		return "FAIL"
	}
	return textOf(n)
}
