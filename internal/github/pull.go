package github

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"sync"

	"github.com/google/go-github/v60/github"

	"github.com/gatepost-action/gatepost/internal/change"
	"github.com/gatepost-action/gatepost/internal/report"
)

// maxListedFiles is where the files endpoint stops, without saying so.
const maxListedFiles = 3000

// ErrSuperseded reports that the pull request has moved on from the event's commit.
var ErrSuperseded = errors.New("this run was superseded")

// A Source is a change, and the base that it was measured against.
type Source struct {
	Change           *change.Change
	BaseRef, BaseTip string
}

// Load builds the change that an event is about. Trees and contents are fetched
// later, as rules ask for them, under ctx. A file in workspace saves a request
// when its hash is the one wanted.
func (c *Client) Load(ctx context.Context, e Event, workspace fs.FS) (*Source, error) {
	objects := newStore(ctx, c, workspace)
	s, err := c.snapshot(ctx, e, objects)
	if err != nil {
		return nil, err
	}
	if len(s.files) >= maxListedFiles {
		return nil, fmt.Errorf("the pull request changes %d files and GitHub stops listing at %d; split it into smaller ones", s.pull.GetChangedFiles(), maxListedFiles)
	}

	ch := &change.Change{
		Head:   e.Head,
		Before: newTree(objects, func() (string, error) { return c.mergeBase(ctx, s.tip, e.Head) }),
		After:  newTree(objects, func() (string, error) { return e.Head, nil }),
		Base:   newTree(objects, func() (string, error) { return s.tip, nil }),

		History: newHistory(objects, e.Head),
	}
	ch.Context = c.contextOf(ctx, s.pull)
	if err := addFiles(ch, s.files, objects); err != nil {
		return nil, err
	}
	// A path whose type changed can be listed twice, and counted once or twice.
	if want := s.pull.GetChangedFiles(); len(ch.Files) != want && len(s.files) != want {
		return nil, fmt.Errorf("GitHub listed %d of the pull request's %s; re-run the job", len(s.files), report.Plural(want, "changed file"))
	}
	return &Source{Change: ch, BaseRef: s.pull.GetBase().GetRef(), BaseTip: s.tip}, nil
}

// A snapshot is a pull request, its files and its base's tip, known to agree.
type snapshot struct {
	pull  *github.PullRequest
	files []*github.CommitFile
	tip   string
}

// snapshot reads the pull request after its files. The files endpoint takes no
// commit, so its list is the event's only if the head and the base branch are
// still the event's once the last page is in.
func (c *Client) snapshot(ctx context.Context, e Event, objects *store) (*snapshot, error) {
	for range 2 {
		var s snapshot
		var filesErr, pullErr, tipErr error
		var base sync.WaitGroup
		base.Go(func() {
			if s.tip, tipErr = c.branchTip(ctx, e.BaseRef); tipErr == nil {
				// Every run reads the policy from here. The store keeps a failure for then.
				_, _ = objects.listing(s.tip, recursive)
			}
		})
		s.files, filesErr = c.pullFiles(ctx, e.Pull)
		s.pull, pullErr = c.pull(ctx, e.Pull)
		base.Wait()

		switch head := s.pull.GetHead().GetSHA(); {
		case pullErr != nil:
			return nil, pullErr
		case head != e.Head:
			return nil, fmt.Errorf("%w: the pull request's head moved from %.7s to %.7s; see the run for the newer commit", ErrSuperseded, e.Head, head)
		case s.pull.GetBase().GetRef() == e.BaseRef:
			return &s, cmp.Or(filesErr, tipErr)
		}
		e.BaseRef = s.pull.GetBase().GetRef() // a re-run replays an event from before a retargeting
	}
	return nil, errors.New("the pull request's base branch changed during the run; re-run the job")
}

func (c *Client) pull(ctx context.Context, number int) (*github.PullRequest, error) {
	pull, _, err := c.api.PullRequests.Get(ctx, c.owner, c.repo, number)
	if err == nil && (pull.GetHead().GetSHA() == "" || pull.ChangedFiles == nil) {
		err = errEmptyReply
	}
	if err != nil {
		return nil, explain(fmt.Sprintf("read pull request %d", number), readPulls, err)
	}
	return pull, nil
}

func (c *Client) pullFiles(ctx context.Context, number int) ([]*github.CommitFile, error) {
	files, err := allPages(func(page github.ListOptions) ([]*github.CommitFile, *github.Response, error) {
		return c.api.PullRequests.ListFiles(ctx, c.owner, c.repo, number, &page)
	})
	if err != nil {
		return nil, explain("list the changed files", readPulls, err)
	}
	return files, nil
}

// branchTip asks for the branch itself, since a pull request's base.sha lags behind it.
func (c *Client) branchTip(ctx context.Context, branch string) (string, error) {
	ref, _, err := c.api.Git.GetRef(ctx, c.owner, c.repo, "heads/"+branch)
	if err == nil && ref.GetObject().GetSHA() == "" {
		err = errEmptyReply
	}
	if err != nil {
		return "", explain("read the branch "+report.Code(branch), readContents, err)
	}
	return ref.GetObject().GetSHA(), nil
}

func (c *Client) mergeBase(ctx context.Context, base, head string) (string, error) {
	comparison, _, err := c.api.Repositories.CompareCommits(ctx, c.owner, c.repo, base, head, &github.ListOptions{PerPage: 1})
	if err == nil && comparison.GetMergeBaseCommit().GetSHA() == "" {
		err = errEmptyReply
	}
	if err != nil {
		return "", explain("find the merge base", readContents, err)
	}
	return comparison.GetMergeBaseCommit().GetSHA(), nil
}
