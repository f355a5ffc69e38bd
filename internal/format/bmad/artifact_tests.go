package bmad

import (
	"math"
	"strconv"

	"github.com/gatepost-action/gatepost/internal/format/data"
)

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
		value := count(child)
		switch fold(child.Key) {
		case "passing", "passed":
			if value != nil {
				t.Passing = value
			}
		case "failing", "failed", "failures":
			switch {
			case value != nil:
				t.Failing = value
			case child.Kind == data.List:
				t.Failing = new(len(child.Items()))
			case child.Kind == data.Bool:
				t.Failed = t.Failed || child.Text == "true"
			case size(child) > 0:
				return &Invalid{child.Line, "`" + child.Key + "` must be a number of tests"}
			}
		case "skipped":
			t.Skipped = value
		case "total":
			t.Total = value
		default:
			if child.Kind == data.Table && fold(child.Key) != "coverage" { // a suite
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
	if files := field(n, "files"); count(files) == nil { // under "tests" it is a count, and agents mix the two up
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
		if passed := scalar(n, "passed", "passing"); passed != nil && count(passed) == nil {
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

// count returns the whole number that n holds, as a number or a string, or nil.
func count(n *data.Node) *int {
	f, err := strconv.ParseFloat(textOf(n), 64)
	if err != nil || f != math.Trunc(f) || math.Abs(f) > math.MaxInt32 {
		return nil
	}
	return new(int(f))
}
