package publish

import (
	"cmp"
	"context"
	"net/http"
	"net/url"
	"slices"
	"strings"

	rest "github.com/google/go-github/v60/github"

	"github.com/gatepost-action/gatepost/internal/source/github"
)

const actionsBot = "github-actions[bot]"

// marker is the start of our comment. The name is escaped so that it cannot close the HTML comment.
func (p Publication) marker() string {
	return github.MarkerPrefix + url.QueryEscape(p.Name) + " -->"
}

// markedComments returns the comments that start with the marker, oldest first.
func (p publisher) markedComments(ctx context.Context) ([]*rest.IssueComment, error) {
	comments, err := p.Comments(ctx, p.Event.Pull)
	if err != nil {
		return nil, github.Explain("look for an earlier comment", github.ReadPulls, err)
	}
	return slices.DeleteFunc(comments, func(comment *rest.IssueComment) bool {
		return !strings.HasPrefix(comment.GetBody(), p.marker())
	}), nil
}

// A commenter maintains the one comment of a publication.
type commenter struct {
	publisher
	body   string
	marked []*rest.IssueComment   // before this run wrote anything
	self   func() (string, error) // caches [publisher.login]
}

// post writes the report to the oldest of our comments and returns its URL. It deletes the others, which overlapping
// runs may have made.
func (c commenter) post(ctx context.Context) (string, error) {
	own, err := c.findOrCreate(ctx)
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
		}, alwaysRepeat)
		if err != nil && !github.IsNotFound(err) {
			return kept.GetHTMLURL(), github.Explain("delete a duplicate comment", github.WritePulls, err)
		}
	}
	return kept.GetHTMLURL(), nil
}

// findOrCreate returns our comments, oldest first, posting one if it finds none.
func (c commenter) findOrCreate(ctx context.Context) ([]*rest.IssueComment, error) {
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
	return posted, github.Explain("post the comment", github.WritePulls, err)
}

// findPosted returns a comment of ours that has appeared since the run first looked, or nil.
func (c commenter) findPosted(ctx context.Context) (*rest.IssueComment, error) {
	now, err := c.markedComments(ctx)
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
	}, alwaysRepeat)
	if github.IsNotFound(err) { // deleted since it was listed
		return c.create(ctx)
	}
	return comment, github.Explain("update the comment", github.WritePulls, err)
}

// alwaysRepeat tells [github.WriteOnce] to repeat a write that is idempotent.
func alwaysRepeat() (bool, error) { return false, nil }

// login returns the login that the token writes as, or "" for an app that is not
// known. app is the slug that the check run was credited to, if there was one.
func (p publisher) login(ctx context.Context, app string) (string, error) {
	if app != "" {
		return app + "[bot]", nil
	}
	user, _, err := p.API.Users.Get(ctx, "")
	if err != nil && github.StatusOf(err) != http.StatusForbidden && !github.IsNotFound(err) { // an app's token may not ask
		return "", github.Explain("learn whose token this is", github.ReadPulls, err)
	}
	return user.GetLogin(), nil
}

// writtenBy returns the comments of one author. The marker alone proves nothing, as anyone can paste it.
func writtenBy(login string, comments []*rest.IssueComment) []*rest.IssueComment {
	return slices.DeleteFunc(slices.Clone(comments), func(comment *rest.IssueComment) bool {
		return login == "" || comment.GetUser().GetLogin() != login
	})
}

func byBot(comment *rest.IssueComment) bool { return comment.GetUser().GetType() == "Bot" }
