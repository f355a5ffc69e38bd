package report

import (
	"fmt"
	"strings"
)

// A Severity says whether a fault blocks.
type Severity string

// An Error blocks; a Warning does not.
const (
	Error   Severity = "error"
	Warning Severity = "warning"
)

// UnmarshalText reads a severity as a policy spells it.
func (s *Severity) UnmarshalText(text []byte) error {
	switch severity := Severity(strings.ToLower(string(text))); severity {
	case Error, Warning:
		*s = severity
		return nil
	default:
		return fmt.Errorf("%q is not a severity; use error or warning", text)
	}
}

// A Level is a policy's setting for a built-in rule: a severity, or off.
type Level string

const off Level = "off"

// UnmarshalText reads a level as a policy spells it.
func (l *Level) UnmarshalText(text []byte) error {
	switch level := Level(strings.ToLower(string(text))); level {
	case Level(Error), Level(Warning), off:
		*l = level
		return nil
	default:
		return fmt.Errorf("%q is not a level; use error, warning or off", text)
	}
}

// Levels holds a policy's settings by rule id.
type Levels map[string]Level

// Of returns the severity of a rule whose default is usual, and whether it runs.
func (ls Levels) Of(rule string, usual Severity) (severity Severity, on bool) {
	switch level := ls[rule]; level {
	case "":
		return usual, true
	case off:
		return "", false
	default:
		return Severity(level), true
	}
}
