package workspace

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"path/filepath"
	"runtime"
	"slices"
	"sync"

	"github.com/gatepost-action/gatepost/internal/change"
	"github.com/gatepost-action/gatepost/internal/gate/spec"
	"github.com/gatepost-action/gatepost/internal/report"
)

// Specs are some specs in their workspace, and the gate that judges them.
type Specs struct {
	*Workspace
	Checker spec.Checker
	Drafts  []spec.Draft // as read
}

// OpenSpecs reads the specs that args name, in the workspace that [Open] picks. A dialect, if given, overrides the policy's.
func OpenSpecs(ctx context.Context, root string, dialect spec.DialectName, args []string) (*Specs, error) {
	w, err := Open(ctx, root, args...)
	if err != nil {
		return nil, err
	}
	s := &Specs{Workspace: w, Checker: spec.Checker{Gate: w.Policy.Spec, Env: w.Policy.Env()}}
	s.Checker.Dialect = cmp.Or(dialect, s.Checker.Dialect)
	if s.Drafts, err = s.read(args); err != nil {
		w.Close()
		return nil, err
	}
	return s, nil
}

// Judge returns the report on the specs as they were read.
func (s *Specs) Judge() *report.Report {
	return report.Merge(s.Checker.Files(s.Tree, s.History(), s.Drafts), report.New(nil, s.Policy.Notes()...))
}

// Fix runs the fix loop. It writes nothing.
func (s *Specs) Fix(fix spec.Fixer, rounds int) (spec.Outcome, error) {
	return s.Checker.Fix(s.Tree, s.History(), s.Drafts, fix, rounds)
}

func (s *Specs) read(args []string) ([]spec.Draft, error) {
	paths, err := s.Files(args, "specs", s.Checker.Find)
	if err != nil {
		return nil, err
	}
	drafts := make([]spec.Draft, len(paths))
	errs := make([]error, len(paths))
	tree, readers := change.Snapshot(s.Tree), runtime.GOMAXPROCS(0)
	var group sync.WaitGroup
	for first := range min(readers, len(paths)) {
		group.Go(func() {
			for i := first; i < len(paths); i += readers {
				drafts[i], errs[i] = readDraft(tree, paths[i])
			}
		})
	}
	group.Wait()
	return drafts, cmp.Or(errs...)
}

// readDraft leaves a spec in the tree that cannot be read without Data, so that
// the gate reports it and still judges the others.
func readDraft(tree change.Tree, path string) (spec.Draft, error) {
	switch data, err := readFile(tree, path, spec.MaxSize); {
	case err == nil && data == nil:
		return spec.Draft{Path: path, Data: []byte{}}, nil // an empty file has Data too
	case err == nil:
		return spec.Draft{Path: path, Data: slices.Clip(data)}, nil
	case filepath.IsAbs(path):
		return spec.Draft{}, err
	default:
		return spec.Draft{Path: path}, nil
	}
}

// Save writes the drafts that differ from what was read, and counts them. It writes none if one was edited meanwhile.
func (s *Specs) Save(fixed []spec.Draft) (saved int, err error) {
	var changed []spec.Draft
	for i, d := range fixed {
		if bytes.Equal(d.Data, s.Drafts[i].Data) {
			continue
		}
		now, err := s.Read(d.Path, spec.MaxSize)
		if err != nil {
			return 0, err
		}
		if !bytes.Equal(now, s.Drafts[i].Data) {
			return 0, fmt.Errorf("%s changed while it was being fixed, so nothing was written; "+
				"a fixer must give back the new spec, not edit the file", d.Path)
		}
		changed = append(changed, d)
	}
	for _, d := range changed {
		if err := s.Write(d.Path, d.Data); err != nil {
			return saved, err
		}
		saved++
	}
	return saved, nil
}
