package github

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"strings"

	"github.com/google/go-github/v60/github"
)

// A permission is a line of a workflow's permissions block.
type permission string

const (
	readContents permission = "contents: read"
	readPulls    permission = "pull-requests: read"
	writePulls   permission = "pull-requests: write"
	writeChecks  permission = "checks: write"
)

// explain words a failed call as cause and remedy. It flattens err on purpose:
// a fault of the transport must never pass for fs.ErrNotExist.
func explain(doing string, needs permission, err error) error {
	cause, remedy := err.Error(), "re-run the job"
	status := 0
	if reply, ok := errors.AsType[*github.ErrorResponse](err); ok {
		status = reply.Response.StatusCode
		cause = fmt.Sprintf("GitHub answered %d (%s)", status, cmp.Or(reply.Message, http.StatusText(status)))
	}
	switch {
	case errors.Is(err, context.DeadlineExceeded):
		cause, remedy = "GitHub did not answer in time", "re-run the job, or raise the `timeout` input"
	case rateLimited(err):
		cause, remedy = "the token is over GitHub's rate limit", "re-run the job later"
	case status == http.StatusUnauthorized:
		remedy = "the token is wrong or has expired, so check the `github-token` input"
	case status == http.StatusForbidden && (needs == writePulls || needs == writeChecks):
		remedy = fmt.Sprintf("the token needs `%s`, which a fork's pull request never gets", needs)
	case status == http.StatusForbidden:
		remedy = fmt.Sprintf("give the job's token `%s`", needs)
	case status == http.StatusNotFound:
		remedy = fmt.Sprintf("check that it still exists and that the token has `%s`", needs)
	}
	return fmt.Errorf("could not %s: %s; %s", doing, cause, remedy)
}

// rateLimited also knows the forms that go-github takes for plain errors.
func rateLimited(err error) bool {
	if reply, ok := errors.AsType[*github.ErrorResponse](err); ok {
		return reply.Response.StatusCode == http.StatusTooManyRequests || strings.Contains(strings.ToLower(reply.Message), "rate limit")
	}
	return errors.As(err, new(*github.RateLimitError)) || errors.As(err, new(*github.AbuseRateLimitError))
}

func isNotFound(err error) bool {
	reply, ok := errors.AsType[*github.ErrorResponse](err)
	return ok && reply.Response.StatusCode == http.StatusNotFound
}

// errEmptyReply stands for a success that lacks what was asked for, which
// go-github would hand on as zero values.
var errEmptyReply = errors.New("GitHub's answer was incomplete")
