package github

import (
	"context"
	"sync"

	"github.com/google/go-github/v60/github"

	"github.com/gatepost-action/gatepost/internal/render"
	"github.com/gatepost-action/gatepost/internal/report"
)

// maxBodyBytes is under the limits of both a comment and a check run's summary.
const maxBodyBytes = 65_000

// A Conclusion is the outcome that a check run shows.
type Conclusion string

// Success and Neutral both satisfy branch protection.
const (
	Success Conclusion = "success"
	Neutral Conclusion = "neutral"
	Failure Conclusion = "failure"
)

// A CommentMode says when a report goes into a comment.
type CommentMode string

// OnFindings starts no comment for a clean report, but updates an earlier one.
const (
	Always     CommentMode = "always"
	OnFindings CommentMode = "on-findings"
	Never      CommentMode = "never"
)

// A Publication is a report and how to present it.
type Publication struct {
	Report     *report.Report
	Event      Event
	Name       string // of the check run; each name has its own comment
	Conclusion Conclusion
	Comment    CommentMode
	FileURL    string // what a path is appended to for a link
}

func (p Publication) markdown(maxBytes int) string {
	return render.Markdown(p.Report, render.MarkdownOptions{FileURL: p.FileURL, MaxBytes: maxBytes})
}

// A Receipt says what was posted. One post can fail and the other succeed, as
// with a personal token, which cannot create check runs.
type Receipt struct {
	CheckURL, CommentURL string
	CheckErr, CommentErr error
}

// Publish posts the check run and the comment. It writes serially, as GitHub
// asks, and looks for the earlier comment meanwhile.
func (c *Client) Publish(ctx context.Context, p Publication) Receipt {
	var receipt Receipt
	var marked []*github.IssueComment
	var search sync.WaitGroup
	if p.Comment != Never {
		search.Go(func() { marked, receipt.CommentErr = c.markedComments(ctx, p) })
	}
	run, err := c.createCheckRun(ctx, p)
	search.Wait()
	receipt.CheckURL, receipt.CheckErr = run.GetHTMLURL(), err

	if p.Comment != Never && receipt.CommentErr == nil {
		own := c.ownComments(ctx, marked, run.GetApp().GetSlug())
		receipt.CommentURL, receipt.CommentErr = c.keepOneComment(ctx, p, own)
	}
	return receipt
}
