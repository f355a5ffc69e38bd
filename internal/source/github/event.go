package github

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"path"
	"strconv"
	"strings"

	"github.com/google/go-github/v60/github"

	"github.com/gatepost-action/gatepost/internal/change"
)

// An EventKind is a family of events that are judged alike.
type EventKind int

// Only a PullEvent has a conversation to comment in.
const (
	PullEvent  EventKind = iota
	QueueEvent           // a pull request entered the merge queue
	PushEvent
	TagEvent     // a tag was pushed
	DeleteEvent  // a branch or tag was deleted, which leaves nothing to judge
	CommentEvent // someone commented, which judges nothing but may call for a re-run
)

// An Event is what a job was started for.
type Event struct {
	Kind EventKind
	Pull int // the pull request's number; 0 if there is none
	// Head is the commit to post the check run on. It is also the one to judge,
	// except in a merge queue.
	Head    string
	BaseRef string // the branch whose policy applies

	Ref    string // the branch or tag that was pushed
	Before string // the pushed branch's previous tip; empty if it is new

	// Comment is the one that a person has just posted on an open pull request. Any other comment leaves it empty.
	Comment change.Comment

	// UsuallyReadOnly reports that GitHub gives the job a read-only token by default: for a fork's pull request, and
	// for Dependabot. Settings can change both, so it only explains a refused write and is no reason to skip one.
	UsuallyReadOnly bool
}

// ParseEvent reads the payload of the event with this name. The job's commit is
// needed for a pushed tag, whose payload may name the tag's own object instead.
func ParseEvent(name string, payload []byte, commit string) (Event, error) {
	var body eventBody
	var parse func() (Event, error)
	switch name {
	case "pull_request", "pull_request_target", "pull_request_review":
		parse = body.pull
	case "merge_group":
		parse = body.queue
	case "issue_comment":
		parse = body.comment
	case "push":
		parse = func() (Event, error) { return body.push(commit) }
	default:
		return Event{}, fmt.Errorf("the %q event is not supported; run the workflow on "+
			"`pull_request`, `pull_request_target`, `pull_request_review`, `merge_group` or `push`", name)
	}
	if err := json.Unmarshal(payload, &body); err != nil {
		return Event{}, fmt.Errorf("the %s event in GITHUB_EVENT_PATH is not valid: %w", name, err)
	}
	e, err := parse()
	if err != nil {
		return Event{}, fmt.Errorf("the %s event in GITHUB_EVENT_PATH %w", name, err)
	}
	const dependabot = "dependabot[bot]"
	fork := body.Pull.GetHead().GetRepo().GetID() != body.Pull.GetBase().GetRepo().GetID()
	e.UsuallyReadOnly = fork && name != "pull_request_target" ||
		body.Sender.GetLogin() == dependabot || body.Pull.GetUser().GetLogin() == dependabot
	return e, nil
}

// eventBody has the fields that are read, of all the supported events.
type eventBody struct {
	Pull       *github.PullRequest  `json:"pull_request"`
	Group      *github.MergeGroup   `json:"merge_group"`
	Sender     *github.User         `json:"sender"`
	Action     string               `json:"action"`
	Issue      *github.Issue        `json:"issue"`
	Comment    *github.IssueComment `json:"comment"`
	Ref        string               `json:"ref"`
	Before     string               `json:"before"`
	After      string               `json:"after"`
	Repository struct {
		DefaultBranch string `json:"default_branch"`
	} `json:"repository"`
}

func (b *eventBody) pull() (Event, error) {
	e := Event{Pull: b.Pull.GetNumber(), Head: b.Pull.GetHead().GetSHA(), BaseRef: b.Pull.GetBase().GetRef()}
	if e.Pull <= 0 || e.Head == "" || e.BaseRef == "" {
		return e, errors.New("lacks the pull request's number, head or base")
	}
	return e, nil
}

func (b *eventBody) comment() (Event, error) {
	e, user, body := Event{Kind: CommentEvent}, b.Comment.GetUser(), b.Comment.GetBody()
	onOpenPull := b.Issue.GetPullRequestLinks() != nil && b.Issue.GetState() == "open"
	// With a personal token, our own report is a person's comment too.
	if onOpenPull && b.Action == "created" && user.GetType() == "User" && !strings.HasPrefix(body, MarkerPrefix) {
		e.Pull, e.Comment = b.Issue.GetNumber(), change.Comment{Login: user.GetLogin(), Body: body}
	}
	return e, nil
}

// queue finds the pull request in the name of the queue's branch, which ends in
// pr-NUMBER-SHA: the payload has it nowhere else.
func (b *eventBody) queue() (Event, error) {
	e := Event{Kind: QueueEvent, Head: b.Group.GetHeadSHA(), BaseRef: strings.TrimPrefix(b.Group.GetBaseRef(), "refs/heads/")}
	if e.Head == "" || e.BaseRef == "" {
		return e, errors.New("lacks the group's head or base")
	}
	if parts := strings.Split(path.Base(b.Group.GetHeadRef()), "-"); len(parts) == 3 && parts[0] == "pr" {
		if number, err := strconv.Atoi(parts[1]); err == nil && number > 0 {
			e.Pull = number
			return e, nil
		}
	}
	return e, fmt.Errorf("has the head_ref %q, which does not end in pr-NUMBER-SHA, "+
		"so the queued pull request is unknown; queue it again, or update Gatepost", b.Group.GetHeadRef())
}

func (b *eventBody) push(commit string) (Event, error) {
	e := Event{Kind: PushEvent, Head: b.After, BaseRef: b.Repository.DefaultBranch, Ref: strings.TrimPrefix(b.Ref, "refs/heads/")}
	if e.Head == "" || e.BaseRef == "" || e.Ref == "" {
		return e, errors.New("lacks the ref, the pushed commit or the default branch")
	}
	if tag, ok := strings.CutPrefix(b.Ref, "refs/tags/"); ok {
		e.Kind, e.Ref, e.Head = TagEvent, tag, cmp.Or(commit, b.After)
	} else if !isZero(b.Before) {
		e.Before = b.Before
	}
	if isZero(b.After) {
		return Event{Kind: DeleteEvent, Ref: e.Ref}, nil
	}
	return e, nil
}

// isZero reports whether id is all zeros, which means no commit.
func isZero(id string) bool { return strings.Trim(id, "0") == "" }
