package github

import (
	"github.com/google/go-github/v60/github"

	"github.com/gatepost-action/gatepost/internal/change"
	"github.com/gatepost-action/gatepost/internal/lazy"
	"github.com/gatepost-action/gatepost/internal/report"
)

// maxCommitPages is as far as GitHub lists a commit's files, at 300 a page.
const maxCommitPages = 10

// history implements [change.History]. Each path costs one request, and more only if it was removed.
type history struct {
	objects *store
	head    string

	lastCommits lazy.Map[string, string]        // by path
	renames     lazy.Map[string, []change.File] // by commit
}

func (h *history) Removal(path string) ([]change.File, error) {
	commit, err := h.lastCommit(path)
	if commit == "" {
		return nil, err
	}
	files, err := h.renamesIn(commit)
	if err != nil {
		return nil, err
	}
	if renamed := change.RemovedFrom(path, files); renamed != nil {
		return renamed, nil
	}
	return []change.File{{Path: path, Status: change.Deleted}}, nil
}

// RemovedEndingIn tries only the likely paths: the API cannot search by suffix.
func (h *history) RemovedEndingIn(_ string, likely []string) (string, error) {
	for _, path := range likely {
		switch commit, err := h.lastCommit(path); {
		case err != nil:
			return "", err
		case commit != "":
			return path, nil
		}
	}
	return "", nil
}

func (*history) Shallow() (bool, error) { return false, nil }

// lastCommit returns the newest commit that touched path, or "". As the head
// lacks the path, that commit removed it.
func (h *history) lastCommit(path string) (string, error) {
	return h.lastCommits.Get(path, func() (commit string, err error) {
		err = h.objects.request("read the history of "+report.Code(path), func(c *Client) error {
			commits, _, err := c.API.Repositories.ListCommits(h.objects.ctx, c.Owner, c.Repo,
				&github.CommitsListOptions{SHA: h.head, Path: path, ListOptions: github.ListOptions{PerPage: 1}})
			switch {
			case err != nil:
				return err
			case commits == nil, len(commits) > 0 && commits[0].GetSHA() == "":
				return ErrEmptyReply
			case len(commits) > 0:
				commit = commits[0].GetSHA()
			}
			return nil
		})
		return commit, err
	})
}

func (h *history) renamesIn(commit string) ([]change.File, error) {
	return h.renames.Get(commit, func() (files []change.File, err error) {
		for page, more := 1, true; more && err == nil && page <= maxCommitPages; page++ {
			err = h.objects.request("read commit "+commit, func(c *Client) error {
				got, reply, err := c.API.Repositories.GetCommit(h.objects.ctx, c.Owner, c.Repo, commit, &github.ListOptions{Page: page})
				if err != nil {
					return err
				}
				for _, f := range got.Files {
					if f.GetStatus() == "renamed" {
						files = append(files, change.File{Path: f.GetFilename(), OldPath: f.GetPreviousFilename(), Status: change.Renamed})
					}
				}
				more = reply.NextPage != 0
				return nil
			})
		}
		change.SortFiles(files)
		return files, err
	})
}
