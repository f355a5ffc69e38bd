// Package publish posts a report to GitHub, as a check run and a comment.
package publish

import (
	"context"
	"sync"
	"time"

	rest "github.com/google/go-github/v60/github"

	"github.com/gatepost-action/gatepost/internal/render"
	"github.com/gatepost-action/gatepost/internal/report"
	"github.com/gatepost-action/gatepost/internal/source/github"
)

// maxBodyBytes is under the limits of both a comment and a check run's summary.
const maxBodyBytes = 65_000

// publishGrace is the least time that publishing gets, so that a run that ran
// out of time can still say so.
const publishGrace = 10 * time.Second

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
	Event      github.Event
	Name       string // of the check run; each name has its own comment
	Conclusion Conclusion
	Comment    CommentMode
	FileURL    string        // what a path is appended to for a link
	Timeout    time.Duration // of the whole run, counted from [github.NewClient]
}

func (p Publication) markdown(maxBytes int) string {
	return render.Markdown(p.Report, render.MarkdownOptions{FileURL: p.FileURL, MaxBytes: maxBytes})
}

// A Receipt says what was posted. One post can fail and the other succeed, as
// with a personal token, which cannot create check runs.
type Receipt struct {
	CheckURL, CommentURL string
	CheckErr, CommentErr error
	Annotated            int // how many of the [Annotations] the check run has
}

// client adds the requests that publishing makes to a GitHub client.
type client struct{ *github.Client }

// Post posts the check run and the comment. It writes serially, as GitHub
// asks, and looks for the earlier comment meanwhile.
func Post(ctx context.Context, api *github.Client, p Publication) Receipt {
	c := client{api}
	ctx, cancel := context.WithTimeout(ctx, max(p.Timeout-time.Since(c.Started), publishGrace))
	defer cancel()
	c.ReleaseReserve()

	var receipt Receipt
	var marked []*rest.IssueComment
	var search sync.WaitGroup
	comments := p.Comment != Never && p.Event.Pull != 0 // number 0 would list the whole repository's
	if comments {
		search.Go(func() { marked, receipt.CommentErr = c.markedComments(ctx, p) })
	}
	run, annotated, err := c.postCheckRun(ctx, p)
	search.Wait()
	receipt.CheckURL, receipt.Annotated, receipt.CheckErr = run.GetHTMLURL(), annotated, err

	if comments && receipt.CommentErr == nil {
		marker := p.marker() + "\n"
		receipt.CommentURL, receipt.CommentErr = commenter{
			client: c, Publication: p, marked: marked,
			body: marker + p.markdown(maxBodyBytes-len(marker)),
			self: sync.OnceValues(func() (string, error) { return c.self(ctx, run.GetApp().GetSlug()) }),
		}.keepOne(ctx)
	}
	return receipt
}
