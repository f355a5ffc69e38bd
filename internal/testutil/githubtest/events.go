package githubtest

import (
	"strings"

	"github.com/google/go-github/v60/github"
)

// Event is what starts a job. Like a real payload, it does not follow later
// changes to the repository.
type Event struct {
	SHA string // the job's GITHUB_SHA

	name, ref string
	payload   payload
}

// payload has the fields of all the supported webhooks.
type payload struct {
	Action      string                    `json:"action,omitempty"`
	Repository  *github.Repository        `json:"repository"`
	Sender      *github.User              `json:"sender"`
	Number      int                       `json:"number,omitempty"`
	PullRequest *github.PullRequest       `json:"pull_request,omitempty"`
	Review      *github.PullRequestReview `json:"review,omitempty"`
	MergeGroup  *github.MergeGroup        `json:"merge_group,omitempty"`
	Ref         string                    `json:"ref,omitempty"`
	Before      string                    `json:"before,omitempty"`
	After       string                    `json:"after,omitempty"`
	Created     bool                      `json:"created,omitempty"`
	Deleted     bool                      `json:"deleted,omitempty"`
	Forced      bool                      `json:"forced,omitempty"`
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
	event := Event{
		SHA: strings.Repeat("f", 40), name: name, ref: "refs/pull/7/merge",
		payload: payload{Action: "synchronize", Number: 7, PullRequest: pull},
	}
	switch name {
	case "pull_request":
	case "pull_request_target":
		event.SHA, event.ref = s.repo.SHA("main"), "refs/heads/main"
	case "pull_request_review":
		// This payload's pull request has no counts.
		pull.Commits, pull.ChangedFiles, pull.Additions, pull.Deletions = nil, nil, nil, nil
		review := &github.PullRequestReview{User: user("maintainer"), State: new("approved"), CommitID: pull.Head.SHA}
		event.payload = payload{Action: "submitted", PullRequest: pull, Review: review}
	default:
		s.t.Fatalf("githubtest: %q is not a pull request event", name)
	}
	return event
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
	return Event{SHA: sha, name: "merge_group", ref: ref, payload: payload{Action: "checks_requested", MergeGroup: group}}
}

// PushEvent returns a push to ref, such as refs/heads/main. Forty zeros stand
// for before when it creates the ref, and for after when it deletes it.
func (s *Server) PushEvent(ref, before, after string) Event {
	s.t.Helper()
	none := strings.Repeat("0", 40)
	push := payload{Ref: ref, Before: before, After: after, Created: before == none, Deleted: after == none}
	if push.Deleted {
		return Event{SHA: s.repo.SHA("main"), name: "push", ref: ref, payload: push}
	}
	push.Forced = !push.Created && s.repo.Command("merge-base", "--is-ancestor", before, after).Run() != nil
	return Event{SHA: after, name: "push", ref: ref, payload: push}
}
