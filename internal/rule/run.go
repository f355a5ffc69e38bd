package rule

import (
	"errors"
	"fmt"

	"github.com/gatepost-action/gatepost/internal/change"
	"github.com/gatepost-action/gatepost/internal/report"
)

// ErrNotApplicable is how a rule says that it has nothing to judge in a subject.
var ErrNotApplicable = errors.New("the rule does not apply")

// A NotDemandedError is how a rule says that it left out some faults. Without other findings, its result is waived.
type NotDemandedError report.Leniency

func (e NotDemandedError) Error() string { return "the policy does not ask about " + e.What }

// Run returns the result of each rule that is on. Name is the Subject of those results.
func Run[S any](rules []Rule[S], levels Levels, name string, subject S) []report.Result {
	results := make([]report.Result, 0, len(rules))
	for _, r := range rules {
		severity, on := levels.Of(r.Info)
		if !on {
			continue
		}
		result := report.Result{Gate: r.Gate, Rule: r.ID, Subject: name, Severity: severity}
		findings, err := ReportBroken(r.Apply(subject))
		if why, unavailable := errors.AsType[change.UnavailableError](err); unavailable {
			results = append(results, result.Skipped(report.NotEvaluated, string(why)))
		} else if lenient, ok := errors.AsType[NotDemandedError](err); ok {
			result.Leniency = (*report.Leniency)(&lenient)
			if result = result.With(findings, nil); len(findings) == 0 {
				result = result.Skipped(report.Waived, lenient.Error())
			}
			results = append(results, result)
		} else if !errors.Is(err, ErrNotApplicable) {
			results = append(results, result.With(findings, err))
		}
	}
	return results
}

// Apply calls Check. A panic becomes a [*BrokenError], so that the other rules still run.
func (r Rule[S]) Apply(subject S) (findings []report.Finding, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			findings, err = nil, &BrokenError{Message: fmt.Sprintf("the rule panicked: %v", cause)}
		}
	}()
	return r.Check(subject)
}

// Report is [Run] for an outcome that is already known. There is no result if the rule is off.
func (i Info) Report(levels Levels, name string, findings []report.Finding, err error) []report.Result {
	known := func(struct{}) ([]report.Finding, error) { return findings, err }
	return Run([]Rule[struct{}]{{i, known}}, levels, name, struct{}{})
}

// Unreadable returns the result of each rule that is on, for a subject that could not be loaded.
func Unreadable[S any](rules []Rule[S], levels Levels, name string, err error) (results []report.Result) {
	for _, r := range rules {
		results = append(results, r.Report(levels, name, nil, err)...)
	}
	return results
}

// A BrokenError is a fault of the rule itself, such as a script that crashes, as opposed to a fact that could not be fetched.
type BrokenError struct {
	Path    string // of the script, if there is one
	Line    int
	Message string
}

func (e *BrokenError) Error() string {
	if e.Path == "" {
		return e.Message
	}
	return fmt.Sprintf("%s:%d: %s", e.Path, max(e.Line, 1), e.Message)
}

// ReportBroken turns a [*BrokenError] into a finding that fails the rule. It returns any other outcome as it is.
func ReportBroken(findings []report.Finding, err error) ([]report.Finding, error) {
	if e, ok := errors.AsType[*BrokenError](err); ok {
		return append(findings, report.Finding{
			Path: e.Path, Line: e.Line, Message: "the rule is broken: " + e.Message, Hint: "repair the rule, or remove it from the policy",
		}), nil
	}
	return findings, err
}
