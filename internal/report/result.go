package report

import "slices"

// A Gate is a family of rules.
type Gate string

// GuardrailGate is the gate whose rules a repository writes for itself.
const GuardrailGate Gate = "guardrail"

// A Severity says whether a fault blocks.
type Severity string

// An Error blocks; a Warning does not.
const (
	Error   Severity = "error"
	Warning Severity = "warning"
)

func (Severity) Choices() []string { return []string{string(Error), string(Warning)} }

// A Status is what became of one rule on one subject.
type Status string

// NotEvaluated means that the rule cannot be decided here, which is expected. Errored means that deciding it failed.
const (
	Passed       Status = "passed"
	Failed       Status = "failed"
	NotEvaluated Status = "not_evaluated"
	Waived       Status = "waived"
	Errored      Status = "error"
)

// A Result is the outcome of one rule on one subject.
type Result struct {
	Gate     Gate      `json:"gate"`
	Rule     string    `json:"rule"`
	Subject  string    `json:"subject,omitempty"`
	Severity Severity  `json:"severity"`
	Status   Status    `json:"status"`
	Findings []Finding `json:"findings"`
	// Reason explains a result that is not evaluated, waived or an error.
	Reason string `json:"reason,omitempty"`
	// Fingerprint identifies a blocking result, its findings and the content at fault. A waiver quotes it.
	Fingerprint string `json:"fingerprint,omitempty"`
	// FormerFingerprint is what the first release printed, which left out the findings. Waivers that quote it still count.
	FormerFingerprint string `json:"-"`
	// Final reports that the policy allows no waiver of the result.
	Final bool `json:"-"`
	// WaivedBy is the login of the person whose comment waived the result.
	WaivedBy string `json:"waived_by,omitempty"`

	// Leniency, if set, is a kind of fault that the rule found and left out of Findings.
	Leniency *Leniency `json:"-"`
	// IsGuardrail tells a repository's own guardrail from the built-in rules of the same gate.
	IsGuardrail bool `json:"-"`
	// Description is a guardrail in its author's words.
	Description string `json:"description,omitempty"`
	// Source says where a guardrail is written for people.
	Source string `json:"source,omitempty"`
	// DecidedBy says how a guardrail was decided.
	DecidedBy Decider `json:"decided_by,omitempty"`
	// Reading is the guardrail as it was enforced, in words.
	Reading string `json:"reading,omitempty"`
	// Unread are the sentences of its description that are not enforced.
	Unread []string `json:"unread,omitempty"`
}

// A Leniency is a kind of fault that draws no finding unless the policy asks for it.
type Leniency struct {
	What   string   // a plural noun phrase: "faults that a spec already had"
	Policy []string // the lines that ask for it, if any can
}

// A Decider is a way to decide a guardrail.
type Decider string

// The ways, in the order in which they are tried.
const (
	ByCheck       Decider = "check"
	ByDescription Decider = "description"
	ByModel       Decider = "model"
)

// A Finding is one fault: where it is, what it is and how to fix it. Message
// and Hint are plain text in which names stand in [Code] spans.
type Finding struct {
	Severity Severity `json:"severity"`
	Path     string   `json:"path,omitempty"` // empty when no one file is at fault
	Line     int      `json:"line,omitempty"` // from 1; 0 for the file as a whole
	Message  string   `json:"message"`
	Hint     string   `json:"hint,omitempty"`
	// Largest lists the files that add most to a size that is over its limit, largest first.
	Largest []FileSize `json:"largest,omitempty"`

	// Source is the text of the line, for renderers to show.
	Source string `json:"-"`
	// Involves lists the files at fault where they are more than Path.
	Involves []string `json:"-"`
	// Gone marks a path that the change deleted: there is nothing to link to.
	Gone bool `json:"-"`
}

// A FileSize is the number of a file's lines that count towards a limit.
type FileSize struct {
	Path  string `json:"path"`
	Lines int    `json:"lines"`
}

// With completes r with the outcome of running its rule. A finding without a severity takes the rule's, and every
// finding of a warning rule is a warning.
//
// An error makes the result Errored unless a finding blocks: then the rule fails whatever else it would have found.
func (r Result) With(findings []Finding, err error) Result {
	r.Status, r.Findings = Passed, make([]Finding, len(findings))
	for i, f := range findings {
		if f.Severity == "" || r.Severity == Warning {
			f.Severity = r.Severity
		}
		r.Status, r.Findings[i] = Failed, f
	}
	if err == nil {
		return r
	}
	r.Reason = err.Error()
	if !r.Fails() {
		r.Status, r.Findings = Errored, []Finding{}
	}
	return r
}

// Skipped completes r as a rule that was not run, for a reason.
func (r Result) Skipped(status Status, reason string) Result {
	r.Status, r.Reason, r.Findings = status, reason, []Finding{}
	return r
}

// Fails reports whether the result holds a blocking finding.
func (r Result) Fails() bool {
	return r.Status == Failed && slices.ContainsFunc(r.Findings, func(f Finding) bool { return f.Severity == Error })
}

// Incomplete reports whether the rule can block and could not be evaluated.
func (r Result) Incomplete() bool {
	return r.Status == Errored && r.Severity == Error
}

// NotDemanded reports whether the result was waived by a leniency, and not by a person. One note stands for all such results.
func (r Result) NotDemanded() bool {
	return r.Status == Waived && r.Leniency != nil && len(r.Findings) == 0
}

// Waivable reports whether the result keeps a change from merging, and a waiver could change that.
func (r Result) Waivable() bool { return r.Fingerprint != "" && r.Status != Waived && !r.Final }
