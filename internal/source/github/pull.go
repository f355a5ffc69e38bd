package github

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"sync"

	"github.com/google/go-github/v60/github"

	"github.com/gatepost-action/gatepost/internal/report"
)

// maxListedFiles is where the files endpoint stops, without saying so.
const maxListedFiles = 3000

// ErrSuperseded reports that the pull request has moved on from the event's commit.
var ErrSuperseded = errors.New("this run was superseded")

// loadPull builds a pull request's change. A queued one is also loaded from its own head and files, because the
// queue's commit includes the changes of the entries ahead of it.
func (c *Client) loadPull(ctx context.Context, e Event, objects *store) (*Source, error) {
	if e.Kind == QueueEvent {
		queued, err := c.pull(ctx, e.Pull)
		if err != nil {
			return nil, err
		}
		group := e.Head
		e.Head = queued.GetHead().GetSHA()
		// If the queue merges, its commit's second parent is the head that was queued. If it squashes or rebases, we
		// must rely on GitHub to dequeue a pull request that is pushed to.
		commit, _, err := c.API.Repositories.GetCommit(ctx, c.Owner, c.Repo, group, &github.ListOptions{PerPage: 1})
		if err == nil && len(commit.Parents) == 2 && commit.Parents[1].GetSHA() != e.Head && commit.GetSHA() != e.Head {
			return nil, headMoved(commit.Parents[1].GetSHA(), e.Head)
		}
	}
	now, err := c.snapshot(ctx, e, objects)
	if err != nil {
		return nil, err
	}
	base := now.pull.GetBase().GetRef()
	if e.Kind == QueueEvent && base != e.BaseRef {
		return nil, fmt.Errorf("%w: the pull request was queued for %s and is now meant for %s; queue it again",
			ErrSuperseded, report.Code(e.BaseRef), report.Code(base))
	}

	before := newTree(objects, func() (string, error) {
		comparison, err := c.compare(ctx, now.tip, e.Head, &github.ListOptions{PerPage: 1})
		return comparison.GetMergeBaseCommit().GetSHA(), Explain("find the merge base", ReadContents, err)
	})
	s := &Source{Change: newChange(objects, before, e.Head, now.tip)}
	s.Change.Context = c.pullContext(ctx, e.Pull, now.pull)
	// Two pull requests can share a head commit, and so its checks.
	note := fmt.Sprintf("Pull request %d at `%.7s`, into %s, under the policy at `%.7s`.", e.Pull, e.Head, report.Code(base), now.tip)
	s.Notes = []string{note}
	if e.Kind == QueueEvent {
		s.Notes = append(s.Notes, "No comment is posted from the merge queue.")
	}
	return s, s.addFiles(fileList{
		entries:   now.files,
		truncated: len(now.files) >= maxListedFiles,
		files:     now.pull.GetChangedFiles(),
		lines:     now.pull.GetAdditions() + now.pull.GetDeletions(),
	}, before)
}

// Superseded returns [ErrSuperseded] if the event's pull request now has another head than the one that was judged.
// A failed request is no error, since the verdict holds for that head either way.
func (c *Client) Superseded(ctx context.Context, e Event, head string) error {
	if e.Pull == 0 {
		return nil
	}
	if pull, err := c.pull(ctx, e.Pull); err == nil && pull.GetHead().GetSHA() != head {
		return headMoved(head, pull.GetHead().GetSHA())
	}
	return nil
}

func headMoved(from, to string) error {
	return fmt.Errorf("%w: the pull request's head moved from %.7s to %.7s; see the run for the newer commit", ErrSuperseded, from, to)
}

// A snapshot is a pull request, its files and its base branch's tip, all of the same head and base.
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
				// Every run reads the policy from here. The store remembers a failure and returns it then.
				_, _ = objects.listing(s.tip, recursive)
			}
		})
		s.files, filesErr = AllPages(func(page github.ListOptions) ([]*github.CommitFile, *github.Response, error) {
			return c.API.PullRequests.ListFiles(ctx, c.Owner, c.Repo, e.Pull, &page)
		})
		s.pull, pullErr = c.pull(ctx, e.Pull)
		base.Wait()

		switch head := s.pull.GetHead().GetSHA(); {
		case pullErr != nil:
			return nil, pullErr
		case head != e.Head:
			return nil, headMoved(e.Head, head)
		case s.pull.GetBase().GetRef() == e.BaseRef:
			return &s, cmp.Or(Explain("list the changed files", ReadPulls, filesErr), tipErr)
		}
		e.BaseRef = s.pull.GetBase().GetRef() // a re-run replays an event from before a retargeting
	}
	return nil, errors.New("the pull request's base branch changed during the run; re-run the job")
}

func (c *Client) pull(ctx context.Context, number int) (*github.PullRequest, error) {
	pull, _, err := c.API.PullRequests.Get(ctx, c.Owner, c.Repo, number)
	if err == nil && (pull.GetHead().GetSHA() == "" || pull.ChangedFiles == nil) {
		err = ErrEmptyReply
	}
	return pull, Explain(fmt.Sprintf("read pull request %d", number), ReadPulls, err)
}

// branchTip asks for the branch itself, since a pull request's base.sha lags behind it.
func (c *Client) branchTip(ctx context.Context, branch string) (string, error) {
	ref, _, err := c.API.Git.GetRef(ctx, c.Owner, c.Repo, "heads/"+branch)
	if err == nil && ref.GetObject().GetSHA() == "" {
		err = ErrEmptyReply
	}
	return ref.GetObject().GetSHA(), Explain("read the branch "+report.Code(branch), ReadContents, err)
}
