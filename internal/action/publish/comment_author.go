package publish

import (
	"context"
	"net/http"
	"slices"

	rest "github.com/google/go-github/v60/github"

	"github.com/gatepost-action/gatepost/internal/source/github"
)

const actionsBot = "github-actions[bot]"

// self returns the login that the token writes as, or "" for an app that is not
// known. app is the slug that the check run was credited to, if there was one.
func (c client) self(ctx context.Context, app string) (string, error) {
	if app != "" {
		return app + "[bot]", nil
	}
	user, _, err := c.API.Users.Get(ctx, "")
	if err != nil && github.StatusOf(err) != http.StatusForbidden && !github.IsNotFound(err) { // an app's token may not ask
		return "", github.Explain("learn whose token this is", github.ReadPulls, err)
	}
	return user.GetLogin(), nil
}

// writtenBy keeps the comments of one author, as anyone can paste a marker.
func writtenBy(login string, comments []*rest.IssueComment) []*rest.IssueComment {
	return slices.DeleteFunc(slices.Clone(comments), func(comment *rest.IssueComment) bool {
		return login == "" || comment.GetUser().GetLogin() != login
	})
}

func byBot(comment *rest.IssueComment) bool { return comment.GetUser().GetType() == "Bot" }
