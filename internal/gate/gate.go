// Package gate defines the interface of a gate. The gates themselves are in its subpackages. They do no I/O of their
// own: they read a change and return results.
package gate

import (
	"github.com/gatepost-action/gatepost/internal/change"
	"github.com/gatepost-action/gatepost/internal/report"
	"github.com/gatepost-action/gatepost/internal/rule"
)

// A Gate is a family of rules. Its fields are its settings in the policy, and the zero value has the defaults.
type Gate interface {
	// Rules describes the built-in rules.
	Rules() []rule.Info
	// Check judges a change.
	Check(*change.Change, Env) *report.Report
	// Loosens lists what these settings let pass that old, a gate of the same type, may not. Each item continues the
	// sentence "this change …".
	Loosens(old Gate) Loosenings
}

// A Check is [Gate.Check], or anything else that judges a change.
type Check func(*change.Change, Env) *report.Report

// An Env is what every gate is given besides its own settings.
type Env struct {
	Levels rule.Levels
	// Policy is the tree at the policy's revision. Scripts, dialect markers and ignore files are read there, so that a
	// change cannot alter how it is judged.
	Policy change.Tree
	// SelfApproval makes the labels and approvals of the author count.
	SelfApproval bool
	// WarningsBlock says that warnings fail the run too.
	WarningsBlock bool
	Model         Model // nil unless the user has configured one
}

// A Model is a language model.
type Model interface {
	// Ask returns the model's whole answer, in a response format of the chat completions API.
	Ask(instructions, question, responseFormat string) (string, error)
	// Quote turns the model's text into one short code span for a report, with secrets removed.
	Quote(text string) string
	// SeesPatch reports whether the user lets the model see changed lines.
	SeesPatch() bool
}

// Loosenings are the ways in which a change relaxes the policy.
type Loosenings []string

// If appends what to the list if holds is true.
func (l *Loosenings) If(holds bool, what string) {
	if holds {
		*l = append(*l, what)
	}
}
