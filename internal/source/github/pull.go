package github

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"sync"

	"github.com/google/go-github/v60/github"

	"github.com/gatepost-action/gatepost/internal/change"
	"github.com/gatepost-action/gatepost/internal/report"
)

// maxListedFiles is where the files endpoint stops, without saying so.
const maxListedFiles = 3000

// ErrSuperseded reports that the pull request has moved on from the event's commit.
var ErrSuperseded = errors.New("this run was superseded")

// loadPull builds a pull request's change. A queued one is also loaded from its own head and files, because the
// queue's commit includes the changes of the entries ahead of it.
func (c *Client) loadPull(ctx context.Context, e Event, objects *store) (*change.Change, error) {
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
	trunk := now.pull.trunk()
	if e.Kind == QueueEvent && trunk != e.BaseRef {
		return nil, fmt.Errorf("%w: the pull request was queued for %s and is now meant for %s; queue it again",
			ErrSuperseded, report.Code(e.BaseRef), report.Code(trunk))
	}

	compare := func(base string) func() (*github.CommitsComparison, error) {
		return sync.OnceValues(func() (*github.CommitsComparison, error) {
			comparison, err := c.compare(ctx, base, e.Head, &github.ListOptions{PerPage: 1})
			return comparison, Explain("find the merge base", ReadContents, err)
		})
	}
	withTip := compare(now.tip)
	before := newTree(objects, func() (string, error) {
		comparison, err := withTip()
		return comparison.GetMergeBaseCommit().GetSHA(), err
	})
	loaded := newChange(objects, before, e.Head, now.trunkTip)
	loaded.Context = c.pullContext(ctx, e.Pull, &now.pull.PullRequest)
	loaded.Notes = now.notes(e)

	list := now.files
	// GitHub lists the files from where the base stood when it last looked. If the base has since taken some of the pull
	// request's commits, that list holds what has landed, and hides a change that undoes it.
	if listedFrom := now.pull.GetBase().GetSHA(); listedFrom != now.tip {
		bases := []func() (*github.CommitsComparison, error){withTip, compare(listedFrom)}
		both, err := inParallel(len(bases), func(i int) (*github.CommitsComparison, error) { return bases[i]() })
		if err != nil {
			return nil, err
		}
		current, listed := both[0], both[1]
		if current.GetMergeBaseCommit().GetSHA() != listed.GetMergeBaseCommit().GetSHA() {
			list = comparedFiles(current)
		}
		if current.GetTotalCommits() != listed.GetTotalCommits() {
			loaded.Commits = sync.OnceValues(func() ([]change.Commit, error) { return c.pushedCommits(ctx, current, e.Head) })
		}
	}
	return loaded, addFiles(loaded, list, before)
}

func (s *snapshot) notes(e Event) []string {
	policy := "the policy"
	if s.pull.Stack != nil {
		policy += " of " + report.Code(s.pull.trunk())
	}
	// Two pull requests can share a head commit, and so its checks.
	notes := []string{fmt.Sprintf("Pull request %d at `%.7s`, into %s, under %s at `%.7s`.",
		e.Pull, e.Head, report.Code(s.pull.GetBase().GetRef()), policy, s.trunkTip)}
	if s.pull.GetMerged() {
		notes = append(notes, "It is merged already, and was judged against its base as that was then.")
	}
	if e.Kind == QueueEvent {
		notes = append(notes, "No comment is posted from the merge queue.")
	}
	return notes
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

// A pullRequest has a field that go-github lacks.
type pullRequest struct {
	github.PullRequest
	// Stack is set if the base is another pull request's branch, which is also meant for the stack's base.
	Stack *struct{ Base struct{ Ref string } }
}

// trunk returns the branch whose policy applies. A layer of a stack is the same author's, so its own does not count.
func (p *pullRequest) trunk() string {
	if p.Stack == nil {
		return p.GetBase().GetRef()
	}
	return cmp.Or(p.Stack.Base.Ref, p.GetBase().GetRef())
}

// A snapshot is a pull request, its files and the tips of its base branch and its trunk, all of the same head and base.
type snapshot struct {
	pull          *pullRequest
	files         fileList
	tip, trunkTip string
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
				// Nearly every run reads the policy from here. The store remembers a failure and returns it then.
				_, _ = objects.listing(s.tip, recursive)
			}
		})
		s.files.entries, filesErr = AllPages(func(page github.ListOptions) ([]*github.CommitFile, *github.Response, error) {
			return c.API.PullRequests.ListFiles(ctx, c.Owner, c.Repo, e.Pull, &page)
		})
		s.pull, pullErr = c.pull(ctx, e.Pull)
		base.Wait()

		switch {
		case pullErr != nil:
			return nil, pullErr
		case s.pull.GetHead().GetSHA() != e.Head:
			return nil, headMoved(e.Head, s.pull.GetHead().GetSHA())
		case s.pull.GetBase().GetRef() == e.BaseRef:
			return &s, cmp.Or(s.completeFiles(filesErr), c.completeTips(ctx, &s, tipErr))
		}
		e.BaseRef = s.pull.GetBase().GetRef() // a re-run replays an event from before a retargeting; a queue names the trunk
	}
	return nil, errors.New("the pull request's base branch changed during the run; re-run the job")
}

func (s *snapshot) completeFiles(listErr error) error {
	s.files.files, s.files.lines = s.pull.GetChangedFiles(), s.pull.GetAdditions()+s.pull.GetDeletions()
	// GitHub answers 422 when a diff takes it too long. The trees still show it.
	tooSlow := StatusOf(listErr) == http.StatusUnprocessableEntity
	if s.files.truncated = tooSlow || len(s.files.entries) >= maxListedFiles; tooSlow {
		return nil
	}
	return Explain("list the changed files", ReadPulls, listErr)
}

func (c *Client) completeTips(ctx context.Context, s *snapshot, tipErr error) error {
	if s.pull.GetMerged() { // the tip now holds the head, so there would be nothing to judge
		s.tip, tipErr = s.pull.GetBase().GetSHA(), nil
	}
	if s.trunkTip = s.tip; tipErr == nil && s.pull.trunk() != s.pull.GetBase().GetRef() {
		s.trunkTip, tipErr = c.branchTip(ctx, s.pull.trunk())
	}
	return tipErr
}

func (c *Client) pull(ctx context.Context, number int) (*pullRequest, error) {
	var pull pullRequest
	request, err := c.API.NewRequest(http.MethodGet, fmt.Sprintf("repos/%s/%s/pulls/%d", c.Owner, c.Repo, number), nil)
	if err == nil {
		_, err = c.API.Do(ctx, request, &pull)
	}
	if err == nil && (pull.GetHead().GetSHA() == "" || pull.GetBase().GetSHA() == "" || pull.ChangedFiles == nil) {
		err = ErrEmptyReply
	}
	return &pull, Explain(fmt.Sprintf("read pull request %d", number), ReadPulls, err)
}

// branchTip asks for the branch itself, since a pull request's base.sha lags behind it.
func (c *Client) branchTip(ctx context.Context, branch string) (string, error) {
	ref, _, err := c.API.Git.GetRef(ctx, c.Owner, c.Repo, "heads/"+branch)
	if err == nil && ref.GetObject().GetSHA() == "" {
		err = ErrEmptyReply
	}
	return ref.GetObject().GetSHA(), Explain("read the branch "+report.Code(branch), ReadContents, err)
}
