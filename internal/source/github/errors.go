package github

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"strings"

	"github.com/google/go-github/v60/github"
)

// A Permission is a line of a workflow's permissions block.
type Permission string

const (
	ReadContents Permission = "contents: read"
	ReadPulls    Permission = "pull-requests: read"
	WritePulls   Permission = "pull-requests: write"
	WriteChecks  Permission = "checks: write"
	WriteActions Permission = "actions: write"
	// readTeams is a permission of an app or a personal token. No workflow can grant it.
	readTeams Permission = "Members: read"
)

// ErrReadOnly marks a write that the token has no permission for.
var ErrReadOnly = errors.New("the token may not write")

// ErrEmptyReply reports a successful reply that lacks what was asked for. go-github would return zero values instead.
var ErrEmptyReply = errors.New("GitHub's answer was incomplete")

// Explain describes a failed call by its cause and remedy. It does not wrap err, so that a network failure can never
// match fs.ErrNotExist. If err is nil, so is the result.
func Explain(doing string, needs Permission, err error) error {
	if err == nil {
		return nil
	}
	if call, ok := errors.AsType[*url.Error](err); ok {
		err = call.Err // drop the URL, since doing already says what was asked
	}
	cause, remedy := err.Error(), "re-run the job"
	status := StatusOf(err)
	if reply, ok := errors.AsType[*github.ErrorResponse](err); ok {
		cause = fmt.Sprintf("GitHub answered %d (%s)", status, cmp.Or(reply.Message, http.StatusText(status)))
	}
	switch {
	case errors.Is(err, context.DeadlineExceeded):
		cause, remedy = "GitHub did not answer in time", "re-run the job, or raise the `timeout` input"
	case errors.Is(err, errRateLimit):
		remedy = "re-run the job later, or raise the `timeout` input"
	case errors.Is(err, errTooLong):
		remedy = "open a new pull request for the same branch"
	case errors.Is(err, errTooManyRequests):
		remedy = "add a checkout step before this one, so that files need not be fetched"
	case needs == readTeams && status/100 == 4:
		remedy = fmt.Sprintf("check the team's name, and give the `policy-token` input a token with the organisation's `%s`", needs)
	case status == http.StatusUnauthorized:
		remedy = "the token is wrong or has expired, so check the `github-token` input"
	case status == http.StatusForbidden && needs == WritePulls && strings.Contains(cause, " locked"):
		remedy = "unlock the conversation, or set `comment: never`"
	case status == http.StatusForbidden && needs == WriteChecks && strings.Contains(cause, "GitHub App"):
		remedy = "a personal token cannot do that, so leave `github-token` out or pass an app's"
	case status == http.StatusForbidden && (needs == WritePulls || needs == WriteChecks):
		return fmt.Errorf("could not %s: %s; %w without `%s`", doing, cause, ErrReadOnly, needs)
	case status == http.StatusForbidden && needs == WriteActions && !strings.Contains(cause, "not accessible"):
		remedy = "push a commit or edit the description, which starts a new run"
	case status == http.StatusForbidden:
		remedy = fmt.Sprintf("give the job's token `%s`", needs)
	case status == http.StatusNotFound:
		remedy = fmt.Sprintf("check that it still exists and that the token has `%s`", needs)
	}
	return fmt.Errorf("could not %s: %s; %s", doing, cause, remedy)
}

// StatusOf returns the status with which GitHub refused a call, or 0.
func StatusOf(err error) int {
	if reply, ok := errors.AsType[*github.ErrorResponse](err); ok {
		return reply.Response.StatusCode
	}
	return 0
}

func IsNotFound(err error) bool { return StatusOf(err) == http.StatusNotFound }
