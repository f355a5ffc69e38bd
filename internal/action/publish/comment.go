package publish

import (
	"cmp"
	"context"
	"net/url"
	"slices"
	"strings"

	rest "github.com/google/go-github/v60/github"

	"github.com/gatepost-action/gatepost/internal/source/github"
)

// marker opens our comment. Escaped, no name can close the HTML comment.
func (p Publication) marker() string {
	return github.MarkerPrefix + url.QueryEscape(p.Name) + " -->"
}

// markedComments returns the comments that open with the marker, oldest first.
func (c client) markedComments(ctx context.Context, p Publication) ([]*rest.IssueComment, error) {
	comments, err := c.Comments(ctx, p.Event.Pull)
	if err != nil {
		return nil, github.Explain("look for an earlier comment", github.ReadPulls, err)
	}
	return slices.DeleteFunc(comments, func(comment *rest.IssueComment) bool {
		return !strings.HasPrefix(comment.GetBody(), p.marker())
	}), nil
}

// A commenter keeps one publication's comment.
type commenter struct {
	client
	Publication
	body   string
	marked []*rest.IssueComment   // before this run wrote anything
	self   func() (string, error) // see [client.self]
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
		err := github.WriteOnce(ctx, func() error {
			_, err := c.API.Issues.DeleteComment(ctx, c.Owner, c.Repo, duplicate.GetID())
			return err
		}, harmlessTwice)
		if err != nil && !github.IsNotFound(err) {
			return kept.GetHTMLURL(), github.Explain("delete a duplicate comment", github.WritePulls, err)
		}
	}
	return kept.GetHTMLURL(), nil
}

// ownOrNew returns our comments, oldest first, posting one if it finds none.
func (c commenter) ownOrNew(ctx context.Context) ([]*rest.IssueComment, error) {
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

func (c commenter) create(ctx context.Context) (posted *rest.IssueComment, err error) {
	err = github.WriteOnce(ctx, func() (err error) {
		posted, _, err = c.API.Issues.CreateComment(ctx, c.Owner, c.Repo, c.Event.Pull, &rest.IssueComment{Body: &c.body})
		if err == nil && posted.GetID() == 0 {
			return github.ErrEmptyReply
		}
		return err
	}, func() (_ bool, err error) {
		posted, err = c.findPosted(ctx)
		return posted != nil, err
	})
	if err != nil {
		return nil, github.Explain("post the comment", github.WritePulls, err)
	}
	return posted, nil
}

// findPosted returns a comment of ours that has appeared since the run first looked, or nil.
func (c commenter) findPosted(ctx context.Context) (*rest.IssueComment, error) {
	now, err := c.markedComments(ctx, c.Publication)
	if err != nil {
		return nil, err
	}
	for _, comment := range now {
		if slices.ContainsFunc(c.marked, func(old *rest.IssueComment) bool { return old.GetID() == comment.GetID() }) {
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

func (c commenter) isCurrent(comment *rest.IssueComment) bool {
	return strings.TrimSpace(comment.GetBody()) == strings.TrimSpace(c.body)
}

func (c commenter) update(ctx context.Context, comment *rest.IssueComment) (*rest.IssueComment, error) {
	if c.isCurrent(comment) {
		return comment, nil
	}
	err := github.WriteOnce(ctx, func() error {
		_, _, err := c.API.Issues.EditComment(ctx, c.Owner, c.Repo, comment.GetID(), &rest.IssueComment{Body: &c.body})
		return err
	}, harmlessTwice)
	if github.IsNotFound(err) { // deleted since it was listed
		return c.create(ctx)
	}
	if err != nil {
		return nil, github.Explain("update the comment", github.WritePulls, err)
	}
	return comment, nil
}

// harmlessTwice stands in for the look of a [github.WriteOnce] that needs none.
func harmlessTwice() (bool, error) { return false, nil }
