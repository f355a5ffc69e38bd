package action

import (
	"github.com/gatepost-action/gatepost/internal/action/publish"
	"github.com/gatepost-action/gatepost/internal/report"
)

// failOn is the lowest severity that fails the job.
type failOn string

const (
	failOnError   failOn = "error"
	failOnWarning failOn = "warning"
	failNever     failOn = "never"
)

// exitCode is what branch protection sees. Whatever the setting, it is not 0 if a blocking rule
// could not be evaluated.
func (f failOn) exitCode(r *report.Report) int {
	if f == failNever {
		return r.LenientExitCode()
	}
	return r.Outcome().ExitCode()
}

// conclusion follows the exit code, but never shows a failed report as a success.
func (f failOn) conclusion(r *report.Report) publish.Conclusion {
	switch {
	case f.exitCode(r) != report.ExitPass:
		return publish.Failure
	case r.Verdict != report.Pass:
		return publish.Neutral
	default:
		return publish.Success
	}
}
