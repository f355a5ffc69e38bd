// Package report defines what gates produce and renderers consume. Its JSON
// form is a public contract: add fields, never rename or remove one.
package report

import "slices"

// Version is the version of the JSON form.
const Version = 1

// WaiveCommand begins a comment that waives a result.
const WaiveCommand = "/gatepost waive"

// A Report is the outcome of one run.
type Report struct {
	Version int      `json:"version"`
	Verdict Verdict  `json:"verdict"`
	Results []Result `json:"results"`
	Stories []Story  `json:"stories,omitempty"`
	// ResumeAt is the task at which a continued agent should go on.
	ResumeAt int `json:"resume_at,omitempty"`
	// Notes are remarks on the run that help to read the results. Like messages, they are plain text with [Code] spans.
	Notes []string `json:"notes,omitempty"`
	// Waivable reports that a comment on the pull request can waive what blocks.
	Waivable bool `json:"-"`
	// WarningsBlock reports that warnings fail the run too. That changes the [Report.Outcome], never the Verdict.
	WarningsBlock bool `json:"-"`
	// Glance is the size of the change by kind of file, if that was asked for.
	Glance []Share `json:"-"`
}

// New returns the report of results, which keep their order.
func New(results []Result, notes ...string) *Report {
	r := &Report{Version: Version, Verdict: Pass, Results: results, Notes: notes}
	if results == nil {
		r.Results = []Result{}
	}
	switch {
	case slices.ContainsFunc(results, Result.Fails):
		r.Verdict = Fail
	case r.Incomplete():
		r.Verdict = NoVerdict
	}
	return r
}

// Merge joins the results, stories and notes of reports, and computes the verdict again.
func Merge(reports ...*Report) *Report {
	var all Report
	for _, r := range reports {
		all.Results = append(all.Results, r.Results...)
		all.Stories = append(all.Stories, r.Stories...)
		all.Notes = append(all.Notes, r.Notes...)
	}
	merged := New(all.Results, all.Notes...)
	merged.Stories = all.Stories
	return merged
}

// Incomplete reports whether a rule that can block could not be evaluated.
func (r *Report) Incomplete() bool {
	return slices.ContainsFunc(r.Results, Result.Incomplete)
}

// Outcome is what becomes of the run: its verdict or, if warnings block, the verdict that it would have if they were errors.
func (r *Report) Outcome() Verdict {
	if !r.WarningsBlock || r.Verdict != Pass {
		return r.Verdict
	}
	switch t := r.Totals(); {
	case t.Warnings > 0:
		return Fail
	case t.Errored > 0:
		return NoVerdict
	}
	return Pass
}

// A Verdict is the answer for the whole run.
type Verdict string

// A run with both a blocking finding and an error is Fail.
const (
	Pass      Verdict = "pass"
	Fail      Verdict = "fail"
	NoVerdict Verdict = "error"
)

// The exit codes of every command.
const (
	ExitPass  = 0
	ExitError = 1
	ExitFail  = 2
)

func (v Verdict) ExitCode() int {
	switch v {
	case Pass:
		return ExitPass
	case Fail:
		return ExitFail
	default:
		return ExitError
	}
}

// LenientExitCode is the exit code when findings are not to fail the run. A rule that could not be evaluated still does.
func (r *Report) LenientExitCode() int {
	if r.Incomplete() {
		return ExitError
	}
	return ExitPass
}

// Totals are the figures of a headline.
type Totals struct {
	Errors, Warnings                                   int // findings of failed results
	Passed, NotEvaluated, Waived, NotDemanded, Errored int // results
}

func (r *Report) Totals() Totals {
	var t Totals
	for _, result := range r.Results {
		switch result.Status {
		case Passed:
			t.Passed++
		case NotEvaluated:
			t.NotEvaluated++
		case Waived:
			if result.NotDemanded() {
				t.NotDemanded++
			} else {
				t.Waived++
			}
		case Errored:
			t.Errored++
		case Failed:
			for _, f := range result.Findings {
				if f.Severity == Error {
					t.Errors++
				} else {
					t.Warnings++
				}
			}
		}
	}
	return t
}

// A Share is the part of a change that is in one kind of file.
type Share struct {
	Kind                        string
	Files, Additions, Deletions int
}

// A Story compares the files that were claimed for a story with those that changed.
type Story struct {
	Key   string      `json:"key"`
	Files []StoryFile `json:"files"`
}

// A StoryFile is a file that was claimed, or changed, or both.
type StoryFile struct {
	Path    string   `json:"path"`
	Claimed []string `json:"claimed,omitempty"` // each as "created (builder)"
	Actual  string   `json:"actual"`            // its status in the diff, or why it has none
}
