package github

import (
	"context"
	"errors"
	"io/fs"
	"net/http"
	"net/url"
	"strings"
	"testing"

	"github.com/google/go-github/v60/github"
)

func TestExplain(t *testing.T) {
	refusal := func(status int, message string) error {
		return &github.ErrorResponse{Response: &http.Response{StatusCode: status}, Message: message}
	}
	tests := []struct {
		err      error
		needs    Permission
		want     string
		readOnly bool
	}{
		{refusal(502, ""), ReadPulls, "could not ask: GitHub answered 502 (Bad Gateway); re-run the job", false},
		{refusal(401, ""), ReadPulls, "check the `github-token` input", false},
		{refusal(403, ""), ReadContents, "give the job's token `contents: read`", false},
		{refusal(403, ""), WriteChecks, "may not write without `checks: write`", true},
		{refusal(403, "Use a GitHub App."), WriteChecks, "a personal token cannot", false},
		{refusal(403, "It is locked."), WritePulls, "unlock the conversation", false},
		{refusal(404, ""), ReadPulls, "check that it still exists", false},
		{context.DeadlineExceeded, ReadPulls, "did not answer in time", false},
		{errRateLimit, ReadPulls, "re-run the job later", false},
		{errTooManyRequests, ReadPulls, "add a checkout step", false},
		{&url.Error{Op: "Get", URL: "address", Err: fs.ErrNotExist}, ReadPulls, "could not ask: file does not exist;", false},
	}
	for _, test := range tests {
		got := Explain("ask", test.needs, test.err)
		if !strings.Contains(got.Error(), test.want) || errors.Is(got, ErrReadOnly) != test.readOnly || errors.Is(got, fs.ErrNotExist) {
			t.Errorf("got %q, want %q", got, test.want)
		}
	}
	if err := Explain("ask", ReadPulls, nil); err != nil {
		t.Errorf("a success was explained as %q", err)
	}
}
