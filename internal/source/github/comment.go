package github

import (
	"cmp"
	"context"
	"net/url"
	"slices"
	"strings"

	"github.com/google/go-github/v60/github"
)

const MarkerPrefix = "<!-- gatepost:"

// marker opens our comment. Escaped, no name can close the HTML comment.
func (p Publication) marker() string {
	return MarkerPrefix + url.QueryEscape(p.Name) + " -->"
}

func (c *Client) Comments(ctx context.Context, pull int) ([]*github.IssueComment, error) {
	return AllPages(func(page github.ListOptions) ([]*github.IssueComment, *github.Response, error) {
		return c.API.Issues.ListComments(ctx, c.Owner, c.Repo, pull, &github.IssueListCommentsOptions{ListOptions: page})
	})
}

// markedComments returns the comments that open with the marker, oldest first.
func (c *Client) markedComments(ctx context.Context, p Publication) ([]*github.IssueComment, error) {
	comments, err := c.Comments(ctx, p.Event.Pull)
	if err != nil {
		return nil, Explain("look for an earlier comment", ReadPulls, err)
	}
	return slices.DeleteFunc(comments, func(comment *github.IssueComment) bool {
		return !strings.HasPrefix(comment.GetBody(), p.marker())
	}), nil
}

// A commenter keeps one publication's comment.
type commenter struct {
	*Client
	Publication
	body   string
	marked []*github.IssueComment // before this run wrote anything
	self   func() (string, error) // see [Client.self]
}

// keepOne leaves the report in the oldest of our comments and deletes the
// others, which runs that overlapped can have made. It returns its address.
func (c commenter) keepOne(ctx context.Context) (string, error) {
	own, err := c.ownOrNew(ctx)
	if err != nil || len(own) == 0 {
		return "", err
	}
	kept, err := c.update(ctx, own[0])
	if err != nil {
		return "", err
	}
	for _, duplicate := range own[1:] {
		err := WriteOnce(ctx, func() error {
			_, err := c.API.Issues.DeleteComment(ctx, c.Owner, c.Repo, duplicate.GetID())
			return err
		}, harmlessTwice)
		if err != nil && !IsNotFound(err) {
			return kept.GetHTMLURL(), Explain("delete a duplicate comment", WritePulls, err)
		}
	}
	return kept.GetHTMLURL(), nil
}

// ownOrNew returns our comments, oldest first, posting one if it finds none.
func (c commenter) ownOrNew(ctx context.Context) ([]*github.IssueComment, error) {
	mayHaveOne := false
	if len(c.marked) > 0 {
		login, err := c.self()
		if err != nil {
			return nil, err
		}
		if own := writtenBy(cmp.Or(login, actionsBot), c.marked); len(own) > 0 {
			return own, nil
		}
		mayHaveOne = login == "" && slices.ContainsFunc(c.marked, byBot)
	}
	if t := c.Report.Totals(); c.Comment == OnFindings && t.Errors+t.Warnings+t.Errored == 0 && !mayHaveOne {
		return nil, nil
	}
	posted, err := c.create(ctx)
	if err != nil {
		return nil, err
	}
	// An app that could not create the check run learns its name only now.
	return append(writtenBy(posted.GetUser().GetLogin(), c.marked), posted), nil
}

func (c commenter) create(ctx context.Context) (posted *github.IssueComment, err error) {
	err = WriteOnce(ctx, func() (err error) {
		posted, _, err = c.API.Issues.CreateComment(ctx, c.Owner, c.Repo, c.Event.Pull, &github.IssueComment{Body: &c.body})
		if err == nil && posted.GetID() == 0 {
			return ErrEmptyReply
		}
		return err
	}, func() (_ bool, err error) {
		posted, err = c.findPosted(ctx)
		return posted != nil, err
	})
	if err != nil {
		return nil, Explain("post the comment", WritePulls, err)
	}
	return posted, nil
}

// findPosted returns a comment of ours that has appeared since the run first looked, or nil.
func (c commenter) findPosted(ctx context.Context) (*github.IssueComment, error) {
	now, err := c.markedComments(ctx, c.Publication)
	if err != nil {
		return nil, err
	}
	for _, comment := range now {
		if slices.ContainsFunc(c.marked, func(old *github.IssueComment) bool { return old.GetID() == comment.GetID() }) {
			continue
		}
		login, err := c.self()
		if err != nil {
			return nil, err
		}
		if login == "" && byBot(comment) && c.isCurrent(comment) || login != "" && comment.GetUser().GetLogin() == login {
			return comment, nil
		}
	}
	return nil, nil
}

func (c commenter) isCurrent(comment *github.IssueComment) bool {
	return strings.TrimSpace(comment.GetBody()) == strings.TrimSpace(c.body)
}

func (c commenter) update(ctx context.Context, comment *github.IssueComment) (*github.IssueComment, error) {
	if c.isCurrent(comment) {
		return comment, nil
	}
	err := WriteOnce(ctx, func() error {
		_, _, err := c.API.Issues.EditComment(ctx, c.Owner, c.Repo, comment.GetID(), &github.IssueComment{Body: &c.body})
		return err
	}, harmlessTwice)
	if IsNotFound(err) { // deleted since it was listed
		return c.create(ctx)
	}
	if err != nil {
		return nil, Explain("update the comment", WritePulls, err)
	}
	return comment, nil
}
