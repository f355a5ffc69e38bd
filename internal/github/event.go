package github

import (
	"encoding/json"
	"fmt"

	"github.com/google/go-github/v60/github"
)

// An Event is what a job was started for.
type Event struct {
	Pull    int    // the pull request's number
	Head    string // the commit to judge and to post the check run on
	BaseRef string // the branch that it is meant for
}

// ParseEvent reads the payload of the event with this name.
func ParseEvent(name string, payload []byte) (Event, error) {
	switch name {
	case "pull_request", "pull_request_target", "pull_request_review":
		return parsePullEvent(name, payload)
	default:
		return Event{}, fmt.Errorf("the %q event is not supported; run the workflow on `pull_request`, `pull_request_target` or `pull_request_review`", name)
	}
}

func parsePullEvent(name string, payload []byte) (Event, error) {
	var body struct {
		Pull *github.PullRequest `json:"pull_request"`
	}
	if err := json.Unmarshal(payload, &body); err != nil {
		return Event{}, fmt.Errorf("the %s event in GITHUB_EVENT_PATH is not valid: %w", name, err)
	}
	e := Event{Pull: body.Pull.GetNumber(), Head: body.Pull.GetHead().GetSHA(), BaseRef: body.Pull.GetBase().GetRef()}
	if e.Pull <= 0 || e.Head == "" || e.BaseRef == "" {
		return Event{}, fmt.Errorf("the %s event in GITHUB_EVENT_PATH lacks the pull request's number, head or base", name)
	}
	return e, nil
}
