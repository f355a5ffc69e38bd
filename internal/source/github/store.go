package github

import (
	"context"
	"errors"
	"io/fs"
	"sync/atomic"

	"github.com/google/go-github/v60/github"

	"github.com/gatepost-action/gatepost/internal/change"
	"github.com/gatepost-action/gatepost/internal/format/diff"
	"github.com/gatepost-action/gatepost/internal/lazy"
	"github.com/gatepost-action/gatepost/internal/report"
)

// readBudget leaves room for publishing within a run's 500 requests. Every
// workflow of a repository shares the token's 1,000 an hour.
const readBudget = 430

var (
	errBudget = errors.New("this run has used up its API requests; " +
		"add an `actions/checkout` step before Gatepost, so that files are read from disk")
	errBudgetWithCheckout = errors.New("this run has used up its API requests on files that its checkout lacks; split the change")
)

// A store fetches git objects by name, each at most once. It keeps the run's
// context because the methods of a change take none.
type store struct {
	ctx       context.Context
	client    *Client
	workspace fs.FS
	// These two are not written once the change is built.
	patches     map[string]string             // of added files, by blob
	edited      map[string]*github.CommitFile // the other changed files, by their paths at the merge base
	hasCheckout atomic.Bool                   // some file was found in the workspace
	slots       chan struct{}                 // one for each request in flight

	listings lazy.Map[listingKey, *listing]
	blobs    lazy.Map[string, []byte]
}

// A depth says whether a listing includes subfolders.
type depth bool

const (
	shallow   depth = false
	recursive depth = true
)

type listingKey struct {
	id    string
	depth depth
}

// A listing is a tree's entries, by their paths from that tree.
type listing struct {
	entries   map[string]object
	truncated bool
}

type object struct {
	id   string
	mode string
	kind change.Kind
	size int64
}

// listing lists a tree, or a commit's tree. Only a recursive listing can come
// back truncated. An empty id means an empty tree.
func (s *store) listing(id string, d depth) (*listing, error) {
	if id == "" {
		return &listing{}, nil
	}
	return s.listings.Get(listingKey{id, d}, func() (*listing, error) {
		var l listing
		err := s.request("list the repository's files", func(c *Client) error {
			tree, _, err := c.API.Git.GetTree(s.ctx, c.Owner, c.Repo, id, bool(d))
			if err != nil {
				return err
			}
			if tree.GetSHA() == "" || (tree.GetTruncated() && d == shallow) {
				return ErrEmptyReply
			}
			l = listing{entries: make(map[string]object, len(tree.Entries)), truncated: tree.GetTruncated()}
			for _, e := range tree.Entries {
				l.entries[e.GetPath()] = object{id: e.GetSHA(), mode: e.GetMode(), kind: change.KindOfMode(e.GetMode()), size: int64(e.GetSize())}
			}
			return nil
		})
		return &l, err
	})
}

// blob returns the content of o, which is at path.
func (s *store) blob(path string, o object) ([]byte, error) {
	return s.blobs.Get(o.id, func() ([]byte, error) {
		if data, ok := s.atHand(path, o); ok {
			return data, nil
		}
		var data []byte
		err := s.request("read "+report.Code(path), func(c *Client) (err error) {
			data, _, err = c.API.Git.GetBlobRaw(s.ctx, c.Owner, c.Repo, o.id)
			if err == nil && change.BlobID(data) != o.id {
				return ErrEmptyReply
			}
			return err
		})
		return data, err
	})
}

// atHand returns the content of o if a patch or the workspace has it, or the two together. A patch may be cut or
// re-encoded, and the workspace at any commit, so only a matching hash counts.
func (s *store) atHand(path string, o object) ([]byte, bool) {
	if data := diff.Apply(nil, s.patches[o.id]); change.BlobID(data) == o.id {
		return data, true
	}
	if data := s.onDisk(path, o.size); change.BlobID(data) == o.id {
		s.hasCheckout.Store(true)
		return data, true
	}
	entry := s.edited[path]
	if entry.GetPatch() == "" {
		return nil, false
	}
	var head []byte
	if entry.GetStatus() != "removed" {
		head = s.onDisk(entry.GetFilename(), o.size+int64(len(entry.GetPatch())))
	}
	data := diff.Revert(head, entry.GetPatch())
	return data, change.BlobID(data) == o.id
}

// onDisk returns the workspace's file at path, if it is a regular one of at most this size.
func (s *store) onDisk(path string, size int64) []byte {
	if info, err := fs.Lstat(s.workspace, path); err != nil || !info.Mode().IsRegular() || info.Size() > size {
		return nil
	}
	data, _ := fs.ReadFile(s.workspace, path) // the caller checks the hash
	return data
}

// request makes one call, within the limits on concurrency and on requests.
func (s *store) request(doing string, call func(*Client) error) error {
	s.slots <- struct{}{}
	defer func() { <-s.slots }()
	switch {
	case s.client.overBudget() && s.hasCheckout.Load():
		return errBudgetWithCheckout
	case s.client.overBudget():
		return errBudget
	}
	return Explain(doing, ReadContents, call(s.client))
}

func (c *Client) overBudget() bool { return c.transport.sent.Load() >= readBudget }

// pagesInBudget is [AllPages] within readBudget, for a list that a rule may ask for late in a run.
func pagesInBudget[T any](c *Client, doing string, needs Permission, fetch PageFunc[T]) ([]T, error) {
	items, err := AllPages(func(page github.ListOptions) ([]T, *github.Response, error) {
		if c.overBudget() {
			return nil, nil, errBudget
		}
		return fetch(page)
	})
	if !errors.Is(err, errBudget) {
		err = Explain(doing, needs, err)
	}
	return items, err
}
