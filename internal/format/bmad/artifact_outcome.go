package bmad

// An Outcome is what a status means, however it is spelled.
type Outcome int

// The outcomes. A status that is not known is Unclear, never a success.
const (
	Unclear Outcome = iota
	Succeeded
	Partial
	Failed
	IssuesFound
)

func outcomeOf(status string) Outcome {
	switch fold(status) {
	case "success", "successful", "succeeded", "complete", "completed", "done", "finished", "ok", "true",
		"pass", "passed", "passing", "passwithwarnings", "passedwithwarnings", "clean", "noissues", "noissuesfound",
		"approve", "approved", "verified", "implemented", "fixed", "resolved":
		return Succeeded
	case "partial", "partialsuccess", "partiallycomplete", "partiallycompleted", "incomplete", "inprogress":
		return Partial
	case "fail", "failed", "failing", "failure", "blocked", "error", "aborted", "cancelled", "canceled",
		"timeout", "timedout", "rejected", "false":
		return Failed
	case "issuesfound", "needsfix", "needsfixes", "needswork", "needschanges", "changesrequested", "requestchanges":
		return IssuesFound
	}
	return Unclear
}
