package github

import (
	"encoding/json"

	"github.com/google/go-github/v60/github"
)

// ExpectsReadOnly reports whether GitHub gives this event's job a read-only
// token as a matter of course: for a fork's pull request, and for Dependabot.
// It explains a refusal and never replaces the attempt, as settings can lift both.
func ExpectsReadOnly(name string, payload []byte) bool {
	var event struct {
		Pull   *github.PullRequest `json:"pull_request"`
		Sender *github.User        `json:"sender"`
	}
	if json.Unmarshal(payload, &event) != nil {
		return false
	}
	const dependabot = "dependabot[bot]"
	fork := event.Pull.GetHead().GetRepo().GetID() != event.Pull.GetBase().GetRepo().GetID()
	return fork && name != "pull_request_target" || event.Sender.GetLogin() == dependabot || event.Pull.GetUser().GetLogin() == dependabot
}
