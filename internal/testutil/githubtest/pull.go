package githubtest

import (
	"cmp"
	"net/http"
	"slices"
	"time"

	"github.com/google/go-github/v60/github"
)

const pullURL = repoURL + "/pull/7"

// opened is when the pull request, its labels and its comments were made.
var opened = github.Timestamp{Time: time.Date(2026, time.January, 1, 0, 0, 0, 0, time.UTC)}

func repository(owner string) *github.Repository {
	return &github.Repository{
		ID:            user(owner).ID,
		Owner:         user(owner),
		Name:          new("shop"),
		FullName:      new(owner + "/shop"),
		HTMLURL:       new(serverURL + "/" + owner + "/shop"),
		DefaultBranch: new("main"),
	}
}

func (s *Server) listed() (*comparison, error) {
	return s.store.compare(cmp.Or(s.opts.ListedFrom, s.opts.Base), "feature")
}

func (s *Server) pull() (*github.PullRequest, error) {
	c, err := s.listed()
	if err != nil {
		return nil, err
	}
	var additions, deletions int
	for _, file := range c.files {
		additions += file.GetAdditions()
		deletions += file.GetDeletions()
	}
	pull := &github.PullRequest{
		Number:       new(7),
		State:        new("open"),
		HTMLURL:      new(pullURL),
		Title:        &s.opts.Title,
		User:         user("author"),
		Base:         &github.PullRequestBranch{Ref: &s.opts.Base, SHA: &c.base, Repo: repository("acme")},
		Head:         &github.PullRequestBranch{Ref: new("feature"), SHA: &c.head, Repo: repository("acme")},
		Commits:      new(len(c.commits)),
		ChangedFiles: new(len(c.files)),
		Additions:    &additions,
		Deletions:    &deletions,
	}
	if s.opts.Body != "" {
		pull.Body = &s.opts.Body
	}
	if s.opts.AskedBy != "" {
		pull.User = &github.User{Login: new("Copilot"), Type: new("Bot")}
	}
	if s.opts.Merged {
		pull.State, pull.Merged = new("closed"), new(true)
	}
	if s.opts.Fork {
		pull.Head.Repo = repository("author")
	}
	for _, name := range s.opts.Labels {
		pull.Labels = append(pull.Labels, &github.Label{Name: &name})
	}
	return pull, nil
}

func (s *Server) getPull(w http.ResponseWriter, _ *http.Request) error {
	pull, err := s.pull()
	if err != nil {
		return err
	}
	type stack struct {
		Base github.PullRequestBranch `json:"base"`
	}
	stacked := struct {
		*github.PullRequest
		Stack *stack `json:"stack"`
	}{PullRequest: pull}
	if s.opts.Trunk != "" {
		stacked.Stack = &stack{github.PullRequestBranch{Ref: &s.opts.Trunk}}
	}
	return reply(w, http.StatusOK, stacked)
}

func (s *Server) listPullFiles(w http.ResponseWriter, r *http.Request) error {
	c, err := s.listed()
	if err != nil {
		return err
	}
	if s.opts.DiffTooLarge {
		return reply(w, http.StatusUnprocessableEntity, apiError{Message: "Server Error: Sorry, this diff is taking too long to generate."})
	}
	return replyPage(w, r, atMost(c.files, maxFiles))
}

func (s *Server) listPullCommits(w http.ResponseWriter, r *http.Request) error {
	c, err := s.listed()
	if err != nil {
		return err
	}
	return replyPage(w, r, atMost(c.commits, maxCommits))
}

func (s *Server) listLabelEvents(w http.ResponseWriter, r *http.Request) error {
	var events []github.IssueEvent
	for i, name := range s.opts.Labels {
		events = append(events, github.IssueEvent{
			ID:        new(int64(i + 1)),
			Event:     new("labeled"),
			Label:     &github.Label{Name: &name},
			Actor:     user(s.opts.LabelledBy),
			CreatedAt: &opened,
		})
	}
	return replyPage(w, r, events)
}

func (s *Server) listTimeline(w http.ResponseWriter, r *http.Request) error {
	// A review by Copilot raises the event too, later.
	events := []github.Timeline{{Event: new("copilot_work_started"), Actor: user("maintainer")}}
	if s.opts.AskedBy != "" {
		events = slices.Insert(events, 0, github.Timeline{Event: new("copilot_work_started"), Actor: user(s.opts.AskedBy)})
	}
	return replyPage(w, r, events)
}
