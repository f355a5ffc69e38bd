package github

import (
	"fmt"

	"github.com/gatepost-action/gatepost/internal/change"
	"github.com/gatepost-action/gatepost/internal/format/diff"
	"github.com/gatepost-action/gatepost/internal/format/text"
)

// The most requests that it usually takes to read a file whose blob is not known: the tree's listing and the blob, and for
// the base the merge base too.
const (
	headCost = 2
	baseCost = 3
)

// A ration implements [change.Edits]. It reads a file by the blob that GitHub's list names, which spares the tree's listing.
type ration struct {
	lines   *lines
	objects *store
	last    int64 // the run's count of requests at which the ration is spent
}

func newRation(l *lines, objects *store, requests int) ration {
	return ration{l, objects, objects.client.transport.sent.Load() + int64(requests)}
}

func (r ration) covers(requests int64) bool {
	return r.objects.client.transport.sent.Load()+requests <= r.last && !r.objects.client.overBudget()
}

func (r ration) Count(f change.File) (change.Count, error) {
	if hasDiff(r.lines.listed[f.Path]) {
		return r.lines.Count(f)
	}
	hunks, err := r.Hunks(f)
	return hunks.Count(), err
}

func (r ration) Hunks(f change.File) (change.Hunks, error) {
	if hunks, ok := r.lines.fromPatch(f); ok || f.Status == change.Renamed && !f.Edited {
		return hunks, nil
	}
	var before, after []byte
	var err error
	if f.Status != change.Deleted {
		if after, err = r.Head(f, diff.MaxSize); err != nil || text.IsBinary(after) {
			return nil, err
		}
	}
	if f.Status != change.Added {
		if !r.covers(baseCost) {
			return nil, change.ErrRationSpent
		}
		if before, err = diff.Read(r.lines.change.Before, f.PathBefore()); err != nil {
			return nil, err
		}
	}
	hunks, err := diff.Between(before, after)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", f.Path, err)
	}
	return hunks, nil
}

func (r ration) Head(f change.File, limit int64) (data []byte, err error) {
	o := object{id: r.lines.listed[f.Path].GetSHA(), size: limit}
	data, ok := r.objects.atHand(f.Path, o)
	switch {
	case ok:
	case o.id != "" && r.covers(1):
		data, err = r.objects.blob(f.Path, o)
	case r.covers(headCost):
		data, err = diff.Read(r.lines.change.After, f.Path)
	default:
		return nil, change.ErrRationSpent
	}
	if int64(len(data)) > limit {
		return nil, &change.TooLargeError{Path: f.Path, Limit: limit}
	}
	return data, err
}
