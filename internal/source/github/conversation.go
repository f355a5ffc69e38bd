package github

import (
	"context"
	"strings"

	"github.com/google/go-github/v60/github"

	"github.com/gatepost-action/gatepost/internal/change"
	"github.com/gatepost-action/gatepost/internal/lazy"
	"github.com/gatepost-action/gatepost/internal/report"
)

type conversation struct {
	ctx     context.Context
	client  *Client
	pull    int
	writers lazy.Map[string, bool]
}

func (v *conversation) Comments() ([]change.Comment, error) {
	listed, err := v.client.Comments(v.ctx, v.pull)
	if err != nil {
		return nil, Explain("read the comments", ReadPulls, err)
	}
	var comments []change.Comment
	for _, comment := range listed {
		// With a personal token our own report, which shows the commands, is a person's.
		if !strings.HasPrefix(comment.GetBody(), MarkerPrefix) {
			comments = append(comments, change.Comment{
				Login:  comment.GetUser().GetLogin(),
				Body:   comment.GetBody(),
				Bot:    comment.GetUser().GetType() != "User",
				Edited: !comment.GetUpdatedAt().Equal(comment.GetCreatedAt()),
			})
		}
	}
	return comments, nil
}

func (v *conversation) CanWrite(login string) (bool, error) {
	return v.writers.Get(login, func() (bool, error) {
		c := v.client
		level, _, err := c.API.Repositories.GetPermissionLevel(v.ctx, c.Owner, c.Repo, login)
		if err != nil && !IsNotFound(err) {
			return false, Explain("learn whether "+report.Code(login)+" has write access", ReadContents, err)
		}
		return level.GetPermission() == "admin" || level.GetPermission() == "write", nil // maintain is given as write
	})
}

// MarkerPrefix opens each comment that Gatepost posts.
const MarkerPrefix = "<!-- gatepost:"

// Comments returns a pull request's comments, oldest first.
func (c *Client) Comments(ctx context.Context, pull int) ([]*github.IssueComment, error) {
	return AllPages(func(page github.ListOptions) ([]*github.IssueComment, *github.Response, error) {
		return c.API.Issues.ListComments(ctx, c.Owner, c.Repo, pull, &github.IssueListCommentsOptions{ListOptions: page})
	})
}
