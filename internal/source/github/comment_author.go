package github

import (
	"context"
	"net/http"
	"slices"

	"github.com/google/go-github/v60/github"
)

const actionsBot = "github-actions[bot]"

// self returns the login that the token writes as, or "" for an app that is not
// known. app is the slug that the check run was credited to, if there was one.
func (c *Client) self(ctx context.Context, app string) (string, error) {
	if app != "" {
		return app + "[bot]", nil
	}
	user, _, err := c.API.Users.Get(ctx, "")
	if err != nil && StatusOf(err) != http.StatusForbidden && !IsNotFound(err) { // an app's token may not ask
		return "", Explain("learn whose token this is", ReadPulls, err)
	}
	return user.GetLogin(), nil
}

// writtenBy keeps the comments of one author, as anyone can paste a marker.
func writtenBy(login string, comments []*github.IssueComment) []*github.IssueComment {
	return slices.DeleteFunc(slices.Clone(comments), func(comment *github.IssueComment) bool {
		return login == "" || comment.GetUser().GetLogin() != login
	})
}

func byBot(comment *github.IssueComment) bool { return comment.GetUser().GetType() == "Bot" }
