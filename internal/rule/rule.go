// Package rule defines rules and their levels, and has the one loop that runs them.
package rule

import (
	"cmp"
	"fmt"
	"strings"
	"unicode"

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
	// FollowsHouse means that, unless the policy sets a level, the rule asks of a change only what the repository keeps to.
	FollowsHouse bool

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
	// Findings may come with a [NotDemandedError].
	Check func(S) ([]report.Finding, error)
}

func Infos[S any](rules []Rule[S]) (infos []Info) {
	for _, r := range rules {
		infos = append(infos, r.Info)
	}
	return infos
}

func IDs(rules []Info) (ids []string) {
	for _, r := range rules {
		ids = append(ids, r.ID)
	}
	return ids
}

// ValidateID refuses an id that could not be written as one word in a command. U+FFFD counts as a letter, so that a
// policy in another encoding loads.
func ValidateID(id string) error {
	const maxLength = 100
	odd := func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !strings.ContainsRune("-_.\ufffd", r)
	}
	if id == "" || len(id) > maxLength || strings.ContainsFunc(id, odd) {
		return fmt.Errorf(`%q is not an id; use up to %d letters, digits, "-", "_" and "."`, id, maxLength)
	}
	return nil
}

// A Level is a policy's setting for a rule: a severity, or off.
type Level string

// Off is the level of a rule that does not run.
const Off Level = "off"

func (Level) Choices() []string { return append(report.Error.Choices(), string(Off)) }

// Levels holds a policy's "rules" key: levels by the id of a rule or the name of a gate.
type Levels map[string]Level

// Sets reports whether the policy gives a rule a level, by its own id or by its gate's name.
func (ls Levels) Sets(r Info) bool { return !r.Fixed && cmp.Or(ls[r.ID], ls[string(r.Gate)]) != "" }

// Of returns a rule's severity under the policy, and whether the rule runs at all. Its own entry wins over its gate's.
func (ls Levels) Of(r Info) (severity report.Severity, on bool) {
	switch level := cmp.Or(ls[r.ID], ls[string(r.Gate)]); {
	case level == "" || r.Fixed:
		return r.Default, true
	case level == Off:
		return "", false
	default:
		return report.Severity(level), true
	}
}
