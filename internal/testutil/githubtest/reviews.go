package githubtest

import (
	"cmp"
	"net/http"
	"time"

	"github.com/google/go-github/v60/github"
)

// A Review is a review of the pull request.
type Review struct {
	Login string
	State string // such as APPROVED
	Of    string // the commit; default "feature"
	Hour  int    // when it was submitted
}

func (s *Server) listReviews(w http.ResponseWriter, r *http.Request) error {
	var reviews []github.PullRequestReview
	for _, review := range s.opts.Reviews {
		commit := s.repo.SHA(cmp.Or(review.Of, "feature"))
		when := github.Timestamp{Time: time.Date(2026, time.January, 1, review.Hour, 0, 0, 0, time.UTC)}
		reviews = append(reviews, github.PullRequestReview{User: user(review.Login), State: &review.State, CommitID: &commit, SubmittedAt: &when})
	}
	return replyPage(w, r, reviews)
}

func (s *Server) getTeam(w http.ResponseWriter, r *http.Request) error {
	if s.opts.Teams[r.PathValue("team")] == nil {
		return errNotFound
	}
	return reply(w, http.StatusOK, github.Team{Slug: new(r.PathValue("team"))})
}

func (s *Server) getMembership(w http.ResponseWriter, r *http.Request) error {
	state, ok := s.opts.Teams[r.PathValue("team")][r.PathValue("login")]
	if !ok {
		return errNotFound
	}
	return reply(w, http.StatusOK, github.Membership{State: &state})
}
