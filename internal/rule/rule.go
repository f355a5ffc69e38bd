// Package rule says what a rule is, and holds the one loop that runs rules.
package rule

import (
	"errors"
	"fmt"
	"strings"
	"unicode"

	"github.com/gatepost-action/gatepost/internal/change"
	"github.com/gatepost-action/gatepost/internal/report"
)

// Info is all that users are told about a rule. `gatepost rules`, the rule reference, the policy's JSON Schema and
// SARIF's metadata are made from it.
type Info struct {
	ID      string
	Gate    report.Gate
	Default report.Severity
	// Fixed means that a policy's "rules" key cannot change the level.
	Fixed bool

	Summary string // one sentence on what must hold
	Doc     string // what exactly is checked
	Why     string
	Example Example
}

// An Example is a change that breaks a rule, and its fix. A test runs both.
type Example struct {
	Run       string // the command line, without "gatepost"
	Given     Files  // what the base branch holds
	Bad, Good Files  // what the change writes
}

// Files maps paths to their text. A final newline is implied.
type Files map[string]string

// A Rule is one question asked of subjects of type S.
type Rule[S any] struct {
	Info
	// Check returns the subject's faults, or an error if it could not get the facts. [ErrNotApplicable] gives no
	// result, a [change.UnavailableError] gives one that is not evaluated, and a [*BrokenError] one that fails.
	Check func(S) ([]report.Finding, error)
}

// ErrNotApplicable is how a rule says that it has nothing to judge in a subject.
var ErrNotApplicable = errors.New("the rule does not apply")

// Run returns the result of each rule that is on. Results call the subject by name.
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
	known := Rule[error]{i, func(err error) ([]report.Finding, error) { return findings, err }}
	return Run([]Rule[error]{known}, levels, name, err)
}

// Unreadable returns the result of each rule that is on, for a subject that could not be loaded.
func Unreadable[S any](rules []Rule[S], levels Levels, name string, err error) (results []report.Result) {
	for _, r := range rules {
		results = append(results, r.Report(levels, name, nil, err)...)
	}
	return results
}

// Infos describes rules.
func Infos[S any](rules []Rule[S]) (infos []Info) {
	for _, r := range rules {
		infos = append(infos, r.Info)
	}
	return infos
}

// IDs returns the ids of rules.
func IDs(rules []Info) (ids []string) {
	for _, r := range rules {
		ids = append(ids, r.ID)
	}
	return ids
}

// ValidateID refuses an id that could not stand as one word in a command.
func ValidateID(id string) error {
	const maxLength = 100
	odd := func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !strings.ContainsRune("-_.", r)
	}
	if id == "" || len(id) > maxLength || strings.ContainsFunc(id, odd) {
		return fmt.Errorf(`%q is not an id; use up to %d letters, digits, "-", "_" and "."`, id, maxLength)
	}
	return nil
}
