package github

import (
	"context"
	"strings"

	"github.com/gatepost-action/gatepost/internal/engine"
	"github.com/gatepost-action/gatepost/internal/report"
)

// Waivers returns the conversation of the event's pull request, or nil if it has none.
func (c *Client) Waivers(ctx context.Context, e Event) engine.Source {
	if e.Pull == 0 {
		return nil
	}
	return &conversation{ctx: ctx, client: c, pull: e.Pull}
}

type conversation struct {
	ctx     context.Context
	client  *Client
	pull    int
	writers memo[string, bool]
}

func (v *conversation) Comments() ([]engine.Comment, error) {
	listed, err := v.client.Comments(v.ctx, v.pull)
	if err != nil {
		return nil, Explain("read the comments", ReadPulls, err)
	}
	var comments []engine.Comment
	for _, comment := range listed {
		// With a personal token our own report, which shows the commands, is a person's.
		if !strings.HasPrefix(comment.GetBody(), MarkerPrefix) {
			comments = append(comments, engine.Comment{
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
	return v.writers.get(login, func() (bool, error) {
		c := v.client
		level, _, err := c.API.Repositories.GetPermissionLevel(v.ctx, c.Owner, c.Repo, login)
		if err != nil && !IsNotFound(err) {
			return false, Explain("learn whether "+report.Code(login)+" has write access", ReadContents, err)
		}
		return level.GetPermission() == "admin" || level.GetPermission() == "write", nil // maintain is given as write
	})
}
