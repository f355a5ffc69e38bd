package bmad

import (
	"strings"
	"unicode"

	"github.com/gatepost-action/gatepost/internal/lazy"
)

// A Status is how far a story has come.
type Status int

// The statuses, in the order that a story passes through them.
const (
	Unknown Status = iota
	Planned
	InProgress
	Review
	Done
)

// Finished reports whether the status claims that the work is done.
func (s Status) Finished() bool { return s == Review || s == Done }

// statusPhrases lists the phrases that each status may start with. The first match wins.
var statusPhrases = []struct {
	status  Status
	phrases string
}{
	{Review, "review,in review,under review,code review,in code review,ready for review,ready for code review,needs review," +
		"awaiting review,pending review,ready for qa,in qa,ready for done,dev complete,dev done,development complete,code complete," +
		"implementation complete,implemented"},
	{Done, "done,complete,completed,finished,merged,shipped"},
	{InProgress, "in progress,inprogress,in dev,in development,wip,doing,started,partial,partially"},
	{Planned, "backlog,draft,drafted,approved,ready,planned,todo,to do,not started,contexted"},
}

// ParseStatus reads a status from its opening words, so that neither "not done"
// nor "blocked until 2-1 is done" is Done.
func ParseStatus(text string) Status {
	if _, latest, ok := strings.Cut(text, "~~ "); ok && strings.HasPrefix(text, "~~") {
		text = latest
	}
	opening := words(text)
	if opening == "" && strings.Contains(text, "✅") {
		return Done
	}
	if strings.Contains(text, "[ ]") || statusChoices().MatchString(text) {
		return Unknown
	}
	for _, row := range statusPhrases {
		for phrase := range strings.SplitSeq(row.phrases, ",") {
			if strings.HasPrefix(opening+" ", phrase+" ") && (row.status != Done || !percentDone().MatchString(text)) {
				return row.status
			}
		}
	}
	return Unknown
}

var (
	statusChoices = lazy.Regexp(`^[^(]*[a-z] ?[/|] ?[A-Za-z][^(]*[/|]`) // a template's "Done / Review / Draft"
	percentDone   = lazy.Regexp(`^\W*\d\d?\s*%`)
)

// words returns the words of text in lower case, a space between each two.
func words(text string) string {
	return strings.Join(strings.FieldsFunc(strings.ToLower(text), func(r rune) bool { return !unicode.IsLetter(r) }), " ")
}

// An Outcome is what an artifact's status means, however it is spelled.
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
	switch normalize(status) {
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
