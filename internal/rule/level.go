package rule

import (
	"cmp"

	"github.com/gatepost-action/gatepost/internal/report"
)

// A Level is a policy's setting for a built-in rule: a severity, or off.
type Level string

const off Level = "off"

// Choices lists the levels.
func (Level) Choices() []string { return append(report.Error.Choices(), string(off)) }

// Levels holds a policy's "rules" key: levels by the id of a rule or the name of a gate.
type Levels map[string]Level

// Of returns a rule's severity under the policy, and whether the rule runs at all. Its own entry wins over its gate's.
func (ls Levels) Of(r Info) (severity report.Severity, on bool) {
	switch level := cmp.Or(ls[r.ID], ls[string(r.Gate)]); {
	case level == "" || r.Fixed:
		return r.Default, true
	case level == off:
		return "", false
	default:
		return report.Severity(level), true
	}
}
