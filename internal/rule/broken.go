package rule

import (
	"errors"
	"fmt"

	"github.com/gatepost-action/gatepost/internal/report"
)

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
