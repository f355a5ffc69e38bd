package github

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/google/go-github/v60/github"

	"github.com/gatepost-action/gatepost/internal/change"
	"github.com/gatepost-action/gatepost/internal/format/text"
	"github.com/gatepost-action/gatepost/internal/lazy"
	"github.com/gatepost-action/gatepost/internal/report"
)

// pullContext returns a pull request's current title, body and author, and the means to fetch the rest of its context.
func (c *Client) pullContext(ctx context.Context, number int, pull *github.PullRequest) change.Context {
	talk := &conversation{ctx: ctx, client: c, pull: number, author: pull.GetUser().GetLogin()}
	talk.requester = sync.OnceValues(talk.findRequester)
	title, body := pull.GetTitle(), text.Decode([]byte(pull.GetBody()))
	about := change.Context{
		Texts:   map[change.TextKind]string{change.TitleText: title, change.BodyText: body, change.TaskText: title + "\n\n" + body},
		Author:  pull.GetUser().GetLogin(),
		Labels:  sync.OnceValues(func() ([]change.Label, error) { return c.labels(ctx, pull, talk) }),
		Commits: sync.OnceValues(func() ([]change.Commit, error) { return c.pullCommits(ctx, pull) }),

		Conversation: talk,
		Reviews:      newReviews(talk, pull.GetHead().GetSHA()),
	}
	if id := pull.GetHead().GetRepo().GetID(); id != 0 && id == pull.GetBase().GetRepo().GetID() {
		about.Branch = pull.GetHead().GetRef
	}
	return about
}

// labels finds out who last applied each of the pull request's labels.
func (c *Client) labels(ctx context.Context, pull *github.PullRequest, talk *conversation) ([]change.Label, error) {
	if len(pull.Labels) == 0 {
		return nil, nil
	}
	fetch := func(page github.ListOptions) ([]*github.IssueEvent, *github.Response, error) {
		return c.API.Issues.ListIssueEvents(ctx, c.Owner, c.Repo, pull.GetNumber(), &page)
	}
	events, err := pagesInBudget(c, "learn who applied the labels", ReadPulls, fetch)
	if err != nil {
		return nil, err
	}
	slices.SortStableFunc(events, func(a, b *github.IssueEvent) int { // GitHub documents no order
		return cmp.Or(a.GetCreatedAt().Compare(b.GetCreatedAt().Time), cmp.Compare(a.GetID(), b.GetID()))
	})
	appliedBy := map[string]*github.User{}
	for _, e := range events {
		if e.GetEvent() == "labeled" {
			appliedBy[e.GetLabel().GetName()] = e.GetActor()
		}
	}
	labels := make([]change.Label, len(pull.Labels))
	for i, label := range pull.Labels {
		labels[i].Name = label.GetName()
		if labels[i].AppliedBy, err = talk.partyOf(appliedBy[label.GetName()]); err != nil {
			return nil, err
		}
	}
	return labels, nil
}

func (c *Client) pullCommits(ctx context.Context, pull *github.PullRequest) ([]change.Commit, error) {
	fetch := func(page github.ListOptions) ([]*github.RepositoryCommit, *github.Response, error) {
		return c.API.PullRequests.ListCommits(ctx, c.Owner, c.Repo, pull.GetNumber(), &page)
	}
	listed, err := pagesInBudget(c, "list the commits", ReadPulls, fetch)
	if err != nil {
		return nil, err
	}
	if len(listed) != pull.GetCommits() {
		return nil, fmt.Errorf("GitHub listed %d of the pull request's %d commits, and lists at most 250; squash some, or re-run the job",
			len(listed), pull.GetCommits())
	}
	// The endpoint takes no commit, so it may describe a newer head.
	head := pull.GetHead().GetSHA()
	if len(listed) > 0 && !slices.ContainsFunc(listed, func(commit *github.RepositoryCommit) bool { return commit.GetSHA() == head }) {
		return nil, headMoved(head, listed[len(listed)-1].GetSHA())
	}
	return commitsOf(listed), nil
}

func commitsOf(listed []*github.RepositoryCommit) []change.Commit {
	commits := make([]change.Commit, len(listed))
	for i, commit := range listed {
		message := strings.TrimSpace(commit.GetCommit().GetMessage())
		commits[i] = change.Commit{ID: commit.GetSHA(), Message: message, Merge: len(commit.Parents) > 1}
	}
	return commits
}

// conversation implements [change.Conversation].
type conversation struct {
	ctx     context.Context
	client  *Client
	pull    int
	writers lazy.Map[string, bool]

	author string
	// requester returns who asked Copilot for the pull request, or "".
	requester func() (string, error)
}

var copilotLogins = []string{"copilot", "copilot-swe-agent[bot]"}

// findRequester goes by who first set Copilot to work. Assignees prove nothing, as they can be edited.
func (v *conversation) findRequester() (string, error) {
	if !slices.Contains(copilotLogins, strings.ToLower(v.author)) {
		return "", nil
	}
	c := v.client
	fetch := func(page github.ListOptions) ([]*github.Timeline, *github.Response, error) {
		return c.API.Issues.ListIssueTimeline(v.ctx, c.Owner, c.Repo, v.pull, &page)
	}
	events, err := pagesInBudget(c, "learn who asked Copilot for the pull request", ReadPulls, fetch)
	if i := slices.IndexFunc(events, func(e *github.Timeline) bool { return e.GetEvent() == "copilot_work_started" }); i >= 0 {
		return events[i].GetActor().GetLogin(), nil
	}
	return "", err
}

func (v *conversation) IsAuthor(login string) (bool, error) {
	if strings.EqualFold(login, v.author) {
		return true, nil
	}
	requester, err := v.requester()
	return strings.EqualFold(login, requester), err
}

func (v *conversation) partyOf(user *github.User) (change.Party, error) {
	if user.GetLogin() == "" {
		return change.Author, nil
	}
	if user.GetType() != "User" {
		return change.Bot, nil
	}
	if isAuthor, err := v.IsAuthor(user.GetLogin()); isAuthor || err != nil {
		return change.Author, err
	}
	return change.SecondPerson, nil
}

func (v *conversation) Comments() ([]change.Comment, error) {
	listed, err := v.client.Comments(v.ctx, v.pull)
	if err != nil {
		return nil, Explain("read the comments", ReadPulls, err)
	}
	var comments []change.Comment
	for _, comment := range listed {
		// Skip our own report: it quotes waiver commands, and with a personal token its author is a person.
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
	return v.writers.Get(login, func() (bool, error) { return v.client.CanWrite(v.ctx, login) })
}

// CanWrite reports whether someone has write access to the repository.
func (c *Client) CanWrite(ctx context.Context, login string) (bool, error) {
	level, _, err := c.API.Repositories.GetPermissionLevel(ctx, c.Owner, c.Repo, login)
	if err != nil && !IsNotFound(err) {
		return false, Explain("learn whether "+report.Code(login)+" has write access", ReadContents, err)
	}
	return level.GetPermission() == "admin" || level.GetPermission() == "write", nil // GitHub reports maintain as write
}

// MarkerPrefix is the start of each comment that Gatepost posts.
const MarkerPrefix = "<!-- gatepost:"

// Comments returns a pull request's comments, oldest first.
func (c *Client) Comments(ctx context.Context, pull int) ([]*github.IssueComment, error) {
	return AllPages(func(page github.ListOptions) ([]*github.IssueComment, *github.Response, error) {
		return c.API.Issues.ListComments(ctx, c.Owner, c.Repo, pull, &github.IssueListCommentsOptions{ListOptions: page})
	})
}
