package github

import (
	"context"
	"io/fs"

	"github.com/google/go-github/v60/github"

	"github.com/gatepost-action/gatepost/internal/change"
)

// Load builds the change that an event is about; a [DeleteEvent] has none. Trees
// and contents are fetched later, as rules ask for them, under ctx. A file in
// workspace saves a request when its hash is the one wanted.
func (c *Client) Load(ctx context.Context, e Event, workspace fs.FS) (*change.Change, error) {
	objects := &store{
		ctx: ctx, client: c, workspace: workspace, patches: map[string]string{}, edited: map[string]*github.CommitFile{},
		slots: make(chan struct{}, maxInFlight),
	}
	if e.Pull != 0 {
		return c.loadPull(ctx, e, objects)
	}
	return c.loadPush(ctx, e, objects)
}

// newChange returns a change with its trees and history, and as yet no files.
func newChange(objects *store, before *tree, head, tip string) *change.Change {
	base := treeAt(objects, tip)
	return &change.Change{
		Links:   base.links,
		Head:    head,
		Before:  before,
		After:   treeAt(objects, head),
		Base:    base,
		History: &history{objects: objects, head: head},
	}
}
