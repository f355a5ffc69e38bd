package github

import (
	"context"
	"net/url"
	"slices"
	"strings"

	"github.com/google/go-github/v60/github"
)

const actionsBot = "github-actions[bot]"

// marker opens our comment. Escaped, no name can close the HTML comment.
func (p Publication) marker() string {
	return "<!-- gatepost:" + url.QueryEscape(p.Name) + " -->"
}

// markedComments returns the comments that open with the marker, oldest first.
func (c *Client) markedComments(ctx context.Context, p Publication) ([]*github.IssueComment, error) {
	comments, err := allPages(func(page github.ListOptions) ([]*github.IssueComment, *github.Response, error) {
		return c.api.Issues.ListComments(ctx, c.owner, c.repo, p.Event.Pull, &github.IssueListCommentsOptions{ListOptions: page})
	})
	if err != nil {
		return nil, explain("look for an earlier comment", readPulls, err)
	}
	return slices.DeleteFunc(comments, func(comment *github.IssueComment) bool {
		return !strings.HasPrefix(comment.GetBody(), p.marker())
	}), nil
}

// ownComments keeps the marked comments that are ours, as anyone can paste a marker.
func (c *Client) ownComments(ctx context.Context, marked []*github.IssueComment, app string) []*github.IssueComment {
	login := c.author(ctx, marked, app)
	return slices.DeleteFunc(marked, func(comment *github.IssueComment) bool {
		return login == "" || comment.GetUser().GetLogin() != login
	})
}

// author works out whose marked comments are ours, if anyone's. app is the slug
// of the app that the check run was credited to, if there was one.
func (c *Client) author(ctx context.Context, marked []*github.IssueComment, app string) string {
	var bots []string
	usual := true
	for _, comment := range marked {
		user := comment.GetUser()
		usual = usual && user.GetLogin() == actionsBot
		if user.GetType() == "Bot" {
			bots = append(bots, user.GetLogin())
		}
	}
	if usual {
		return actionsBot
	}
	if user, _, err := c.api.Users.Get(ctx, ""); err == nil {
		return user.GetLogin()
	}
	// An app's token may not ask who it is.
	switch {
	case app != "":
		return app + "[bot]"
	case len(bots) == 0 || slices.Contains(bots, actionsBot):
		return actionsBot
	default:
		return bots[0]
	}
}

// keepOneComment leaves the report in the oldest of our comments and deletes
// the others, which runs that overlapped can have made. It returns its address.
func (c *Client) keepOneComment(ctx context.Context, p Publication, own []*github.IssueComment) (string, error) {
	marker := p.marker() + "\n"
	body := marker + p.markdown(maxBodyBytes-len(marker))
	if len(own) == 0 {
		if t := p.Report.Totals(); p.Comment == OnFindings && t.Errors+t.Warnings+t.Errored == 0 {
			return "", nil
		}
		return c.createComment(ctx, p.Event.Pull, body)
	}
	address, err := c.updateComment(ctx, p.Event.Pull, own[0], body)
	if err != nil {
		return "", err
	}
	for _, duplicate := range own[1:] {
		if _, err := c.api.Issues.DeleteComment(ctx, c.owner, c.repo, duplicate.GetID()); err != nil && !isNotFound(err) {
			return address, explain("delete a duplicate comment", writePulls, err)
		}
	}
	return address, nil
}

func (c *Client) createComment(ctx context.Context, pull int, body string) (string, error) {
	comment, _, err := c.api.Issues.CreateComment(ctx, c.owner, c.repo, pull, &github.IssueComment{Body: &body})
	if err != nil {
		return "", explain("post the comment", writePulls, err)
	}
	return comment.GetHTMLURL(), nil
}

func (c *Client) updateComment(ctx context.Context, pull int, comment *github.IssueComment, body string) (string, error) {
	if strings.TrimSpace(comment.GetBody()) == strings.TrimSpace(body) {
		return comment.GetHTMLURL(), nil
	}
	_, _, err := c.api.Issues.EditComment(ctx, c.owner, c.repo, comment.GetID(), &github.IssueComment{Body: &body})
	if isNotFound(err) { // deleted since it was listed
		return c.createComment(ctx, pull, body)
	}
	if err != nil {
		return "", explain("update the comment", writePulls, err)
	}
	return comment.GetHTMLURL(), nil
}
