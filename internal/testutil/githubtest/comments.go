package githubtest

import (
	"cmp"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/google/go-github/v60/github"
)

// Comment is a comment on the pull request.
type Comment struct {
	ID               int64
	Login, Body, URL string
}

var editedAt = github.Timestamp{Time: opened.Add(time.Hour)}

// Comments returns the pull request's comments, oldest first.
func (s *Server) Comments() []Comment {
	s.mu.Lock()
	defer s.mu.Unlock()
	var comments []Comment
	for _, c := range s.comments {
		comments = append(comments, Comment{c.GetID(), c.GetUser().GetLogin(), c.GetBody(), c.GetHTMLURL()})
	}
	return comments
}

// AddComment comments as login, which is an app's if it ends in "[bot]".
func (s *Server) AddComment(login, body string, edited bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	comment := s.appendComment(login, body)
	if edited {
		comment.UpdatedAt = &editedAt
	}
}

// appendComment expects the caller to hold s.mu.
func (s *Server) appendComment(login, body string) *github.IssueComment {
	s.lastID++
	comment := &github.IssueComment{
		ID:        new(s.lastID),
		User:      user(login),
		Body:      &body,
		HTMLURL:   new(fmt.Sprintf("%s#issuecomment-%d", pullURL, s.lastID)),
		CreatedAt: &opened,
		UpdatedAt: &opened,
	}
	s.comments = append(s.comments, comment)
	return comment
}

func (s *Server) listComments(w http.ResponseWriter, r *http.Request) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	return replyPage(w, r, s.comments)
}

func (s *Server) createComment(w http.ResponseWriter, r *http.Request) error {
	body, err := commentBody(r)
	if err != nil {
		return err
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	return reply(w, http.StatusCreated, s.appendComment(cmp.Or(s.opts.User, s.opts.AppLogin), body))
}

func (s *Server) editComment(w http.ResponseWriter, r *http.Request) error {
	body, err := commentBody(r)
	if err != nil {
		return err
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, comment := range s.comments {
		if hasID(r, comment.GetID()) {
			comment.Body, comment.UpdatedAt = &body, &editedAt
			return reply(w, http.StatusOK, comment)
		}
	}
	return errNotFound
}

func (s *Server) deleteComment(w http.ResponseWriter, r *http.Request) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	for i, comment := range s.comments {
		if hasID(r, comment.GetID()) {
			s.comments = slices.Delete(s.comments, i, i+1)
			w.WriteHeader(http.StatusNoContent)
			return nil
		}
	}
	return errNotFound
}

func commentBody(r *http.Request) (string, error) {
	comment, err := decode[github.IssueComment](r)
	body := comment.GetBody()
	switch {
	case err != nil:
		return "", err
	case strings.TrimSpace(body) == "":
		return "", invalid("the comment is blank")
	case utf8.RuneCountInString(body) > maxCommentRunes:
		return "", invalid("the comment is over %d characters", maxCommentRunes)
	}
	return body, nil
}
