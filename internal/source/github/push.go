package github

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/google/go-github/v60/github"

	"github.com/gatepost-action/gatepost/internal/change"
	"github.com/gatepost-action/gatepost/internal/report"
)

// maxComparedFiles is where a comparison's files stop, without saying so.
const maxComparedFiles = 300

// loadPush builds a push's change. It names commits by SHA, so a later push cannot alter the result.
func (c *Client) loadPush(ctx context.Context, e Event, objects *store) (*change.Change, error) {
	tip, err := c.branchTip(ctx, e.BaseRef)
	if err != nil {
		return nil, err
	}
	pushed, err := c.pushedRange(ctx, e, tip)
	if err != nil {
		return nil, Explain("compare the pushed commits", ReadContents, err)
	}
	var only []*github.CommitFile
	if e.Ref != e.BaseRef && pushed != nil && pushed.GetMergeBaseCommit().GetSHA() == e.Before {
		if pushed, only, err = c.lessDefaultBranch(ctx, pushed, tip, e.Head); err != nil {
			return nil, Explain("compare the pushed commits", ReadContents, err)
		}
	}
	from := pushed.GetMergeBaseCommit().GetSHA()
	if e.Kind == PushEvent && e.Ref == e.BaseRef && from != "" {
		tip = from // the tip includes the push, which must not supply the policy that judges it
	}
	before := treeAt(objects, from)
	loaded := newChange(objects, before, e.Head, tip)
	loaded.Commits = sync.OnceValues(func() ([]change.Commit, error) { return c.pushedCommits(ctx, pushed, e.Head) })
	if e.Kind == PushEvent {
		loaded.Branch = func() string { return e.Ref }
	}

	list, against := fileList{truncated: true}, "with no earlier commit to compare with"
	if pushed != nil {
		list = comparedFiles(pushed)
		against = fmt.Sprintf("compared with `%.7s`", from)
	}
	loaded.Notes = []string{
		fmt.Sprintf("Push of `%.7s` to %s, %s, under the policy of %s at `%.7s`.",
			e.Head, report.Code(e.Ref), against, report.Code(e.BaseRef), tip),
		"No comment is posted, as a push has no pull request.",
	}
	err = addFiles(loaded, list, before)
	if only != nil {
		loaded.Files = slices.DeleteFunc(loaded.Files, func(f change.File) bool {
			return !slices.ContainsFunc(only, func(entry *github.CommitFile) bool {
				return entry.GetFilename() == f.Path || entry.GetPreviousFilename() == f.Path
			})
		})
	}
	return loaded, err
}

// lessDefaultBranch keeps a push that merges the default branch from being blamed for what it merged. For such a push it
// returns the comparison with the default branch, and in only the files that the push touched. Only is nil if no file is to
// be left out: for any other push, and if GitHub did not list them all.
func (c *Client) lessDefaultBranch(
	ctx context.Context, pushed *github.CommitsComparison, tip, head string,
) (_ *github.CommitsComparison, only []*github.CommitFile, _ error) {
	ahead, err := c.compare(ctx, tip, head, nil)
	if isUnrelated(err) {
		return pushed, nil, nil
	} else if err != nil {
		return nil, nil, err
	}
	isHeld := func(commit *github.RepositoryCommit) bool {
		return !slices.ContainsFunc(ahead.Commits, func(own *github.RepositoryCommit) bool { return own.GetSHA() == commit.GetSHA() })
	}
	if len(pushed.Commits) == pushed.GetTotalCommits() && !slices.ContainsFunc(pushed.Commits, isHeld) {
		return pushed, nil, nil
	}
	if len(pushed.Files) < maxComparedFiles {
		only = append([]*github.CommitFile{}, pushed.Files...)
	}
	return ahead, only, nil
}

func isUnrelated(err error) bool {
	reply, ok := errors.AsType[*github.ErrorResponse](err)
	return ok && strings.HasPrefix(reply.Message, "No common ancestor")
}

func comparedFiles(comparison *github.CommitsComparison) fileList {
	return fileList{entries: comparison.Files, truncated: len(comparison.Files) >= maxComparedFiles}
}

// pushedRange compares a push with the branch's previous tip if it builds on
// that, and else with the default branch. It returns nil if there is nothing to
// compare with, so that every file is new.
func (c *Client) pushedRange(ctx context.Context, e Event, tip string) (*github.CommitsComparison, error) {
	// Compared with itself, the default branch would pass whatever was pushed.
	onDefault := e.Kind == PushEvent && e.Ref == e.BaseRef
	if e.Before != "" {
		pushed, err := c.compare(ctx, e.Before, e.Head, nil)
		switch {
		case IsNotFound(err): // overwritten by a forced push, and gone
		case err != nil:
			return nil, err
		case onDefault || pushed.GetMergeBaseCommit().GetSHA() == e.Before:
			return pushed, nil
		}
	}
	if onDefault {
		return nil, nil
	}
	pushed, err := c.compare(ctx, tip, e.Head, nil)
	if isUnrelated(err) {
		return nil, nil
	}
	return pushed, err
}

func (c *Client) compare(ctx context.Context, base, head string, page *github.ListOptions) (*github.CommitsComparison, error) {
	comparison, _, err := c.API.Repositories.CompareCommits(ctx, c.Owner, c.Repo, base, head, page)
	if err == nil && comparison.GetMergeBaseCommit().GetSHA() == "" {
		err = ErrEmptyReply
	}
	return comparison, err
}

// pushedCommits returns the commits of a comparison or, if that is nil, all that lead to head.
func (c *Client) pushedCommits(ctx context.Context, pushed *github.CommitsComparison, head string) ([]change.Commit, error) {
	if pushed != nil && len(pushed.Commits) == pushed.GetTotalCommits() {
		return commitsOf(pushed.Commits), nil
	}
	fetch := func(page github.ListOptions) ([]*github.RepositoryCommit, *github.Response, error) {
		if pushed == nil {
			return c.API.Repositories.ListCommits(ctx, c.Owner, c.Repo, &github.CommitsListOptions{SHA: head, ListOptions: page})
		}
		part, reply, err := c.API.Repositories.CompareCommits(ctx, c.Owner, c.Repo, pushed.GetBaseCommit().GetSHA(), head, &page)
		if err != nil {
			return nil, reply, err
		}
		return part.Commits, reply, nil
	}
	listed, err := pagesInBudget(c, "list the commits", ReadContents, fetch)
	switch {
	case err != nil:
		return nil, err
	case pushed == nil:
		slices.Reverse(listed)
	case len(listed) != pushed.GetTotalCommits():
		return nil, fmt.Errorf("GitHub listed %d of the %d pushed commits; re-run the job", len(listed), pushed.GetTotalCommits())
	}
	return commitsOf(listed), nil
}
