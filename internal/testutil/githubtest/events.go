package githubtest

import (
	"strings"

	"github.com/google/go-github/v60/github"
)

// Event is what starts a job. Like a real payload, it does not follow later
// changes to the repository.
type Event struct {
	SHA string // the job's GITHUB_SHA

	name    string
	payload payload
}

// payload has the fields that Gatepost reads, of all the supported webhooks.
type payload struct {
	Repository  *github.Repository   `json:"repository"`
	Sender      *github.User         `json:"sender"`
	PullRequest *github.PullRequest  `json:"pull_request,omitempty"`
	MergeGroup  *github.MergeGroup   `json:"merge_group,omitempty"`
	Action      string               `json:"action,omitempty"`
	Issue       *github.Issue        `json:"issue,omitempty"`
	Comment     *github.IssueComment `json:"comment,omitempty"`
	Ref         string               `json:"ref,omitempty"`
	Before      string               `json:"before,omitempty"`
	After       string               `json:"after,omitempty"`
}

// PullRequestEvent returns a pull_request, pull_request_target or
// pull_request_review event for the pull request as it is now.
func (s *Server) PullRequestEvent(name string) Event {
	s.t.Helper()
	pull, err := s.pull()
	if err != nil {
		s.t.Fatalf("githubtest: comparing main and feature: %v", err)
	}
	// The test merge commit is not in the repository, so posting on it is rejected.
	event := Event{SHA: strings.Repeat("f", 40), name: name, payload: payload{PullRequest: pull}}
	switch name {
	case "pull_request":
	case "pull_request_target":
		event.SHA = s.repo.SHA("main")
	case "pull_request_review":
		// This payload's pull request has no counts.
		pull.Commits, pull.ChangedFiles, pull.Additions, pull.Deletions = nil, nil, nil, nil
	default:
		s.t.Fatalf("githubtest: %q is not a pull request event", name)
	}
	return event
}

// CommentEvent returns an issue_comment event for a comment on the pull request. The action is such as "created".
func (s *Server) CommentEvent(action, login, body string) Event {
	s.t.Helper()
	issue := &github.Issue{Number: new(7), State: new("open"), PullRequestLinks: &github.PullRequestLinks{HTMLURL: new(pullURL)}}
	comment := &github.IssueComment{User: user(login), Body: &body}
	return Event{SHA: s.repo.SHA("main"), name: "issue_comment", payload: payload{Action: action, Issue: issue, Comment: comment}}
}

// MergeGroupEvent queues the pull request: it merges feature and main on a
// queue branch, whose commit is the event's SHA.
func (s *Server) MergeGroupEvent() Event {
	s.t.Helper()
	base := s.repo.SHA("main")
	tree := s.repo.Git("merge-tree", "--write-tree", base, "feature")
	sha := s.repo.Git("commit-tree", tree, "-p", base, "-p", "feature", "-m", "Merge pull request #7 from acme/feature")
	ref := "refs/heads/gh-readonly-queue/main/pr-7-" + base
	s.repo.Git("update-ref", ref, sha)

	group := &github.MergeGroup{HeadSHA: &sha, HeadRef: &ref, BaseSHA: &base, BaseRef: new("refs/heads/main")}
	return Event{SHA: sha, name: "merge_group", payload: payload{MergeGroup: group}}
}

// PushEvent returns a push to ref, such as refs/heads/main. Forty zeros stand
// for before when it creates the ref, and for after when it deletes it.
func (s *Server) PushEvent(ref, before, after string) Event {
	s.t.Helper()
	event := Event{SHA: after, name: "push", payload: payload{Ref: ref, Before: before, After: after}}
	if after == strings.Repeat("0", 40) {
		event.SHA = s.repo.SHA("main")
	}
	return event
}
