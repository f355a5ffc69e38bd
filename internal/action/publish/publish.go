// Package publish posts a report to GitHub, as a check run and a comment.
package publish

import (
	"context"
	"sync"

	rest "github.com/google/go-github/v60/github"

	"github.com/gatepost-action/gatepost/internal/render"
	"github.com/gatepost-action/gatepost/internal/report"
	"github.com/gatepost-action/gatepost/internal/source/github"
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
	Event      github.Event
	Name       string // of the check run; each name has its own comment
	Conclusion Conclusion
	Comment    CommentMode
	FileURL    string // a link to a file is this, followed by its path
}

func (p Publication) markdown(maxBytes int) string {
	return render.Markdown(p.Report, render.MarkdownOptions{FileURL: p.FileURL, MaxBytes: maxBytes})
}

// A Result says what was posted. One post can fail and the other succeed, as
// with a personal token, which cannot create check runs.
type Result struct {
	CheckURL, CommentURL string
	CheckErr, CommentErr error
	Annotated            int // how many of the [Annotations] the check run has
}

type publisher struct {
	*github.Client
	Publication
}

// Post posts the check run and the comment. It writes serially, as GitHub
// asks, and looks for the earlier comment meanwhile.
func Post(ctx context.Context, client *github.Client, publication Publication) Result {
	client.ReleaseReserve()
	p := publisher{client, publication}

	var result Result
	var marked []*rest.IssueComment
	var search sync.WaitGroup
	comments := p.Comment != Never && p.Event.Pull != 0 // number 0 would list the whole repository's
	if comments {
		search.Go(func() { marked, result.CommentErr = p.markedComments(ctx) })
	}
	run, annotated, err := p.postCheckRun(ctx)
	search.Wait()
	result.CheckURL, result.Annotated, result.CheckErr = run.GetHTMLURL(), annotated, err

	if comments && result.CommentErr == nil {
		marker := p.marker() + "\n"
		result.CommentURL, result.CommentErr = commenter{
			publisher: p, marked: marked,
			body: marker + p.markdown(maxBodyBytes-len(marker)),
			self: sync.OnceValues(func() (string, error) { return p.login(ctx, run.GetApp().GetSlug()) }),
		}.post(ctx)
	}
	return result
}
