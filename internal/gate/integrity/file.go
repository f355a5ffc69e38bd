package integrity

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/gatepost-action/gatepost/internal/change"
	"github.com/gatepost-action/gatepost/internal/format/code"
	"github.com/gatepost-action/gatepost/internal/format/diff"
	"github.com/gatepost-action/gatepost/internal/format/text"
	"github.com/gatepost-action/gatepost/internal/paths"
)

const maxSize = 2 * change.MiB

// A file is a changed file. Nothing of it is read until a rule asks.
type file struct {
	change.File
	base, head side

	edits  change.Edits
	patch  memo[change.Hunks]
	loaded memo[struct{}]
	lines  []string // of the head
}

// newFiles returns the changed files that are the project's own on some side.
func newFiles(c *change.Change, edits change.Edits) (files []*file) {
	for _, changed := range c.Files {
		f := &file{File: changed, edits: edits}
		if f.base = newSide(f.PathBefore()); f.Status == change.Modified {
			f.head = f.base
		} else {
			f.head = newSide(f.PathAfter())
		}
		// Some runners go by the name alone.
		if l := f.head.language; l != nil && l.runsByName && f.OldPath != "" && paths.IsNamedAsTest(f.OldPath) && !paths.IsNamedAsTest(f.Path) {
			f.head.mayHoldTests = false
		}
		if (f.base.path != "" || f.head.path != "") && !f.Submodule {
			files = append(files, f)
		}
	}
	return files
}

// onBothSides reports whether the file is one that the change edits or moves.
func (f *file) onBothSides() bool { return f.base.path != "" && f.head.path != "" }

func (f *file) hunks() (change.Hunks, error) {
	return f.patch.get(func() (change.Hunks, error) {
		hunks, err := f.edits.Hunks(f.File)
		return hunks, f.explain(err)
	})
}

// knownHunks is [file.hunks] for where they have been read before, or a file that cannot be read may count as unchanged.
func (f *file) knownHunks() change.Hunks {
	hunks, _ := f.hunks()
	return hunks
}

// explain turns the limits that the gate may meet into an [*unreadError].
func (f *file) explain(err error) error {
	if tooLarge, ok := errors.AsType[*change.TooLargeError](err); ok {
		return &unreadError{path: f.Path, why: fmt.Sprintf("is over %d MiB", tooLarge.Limit/change.MiB)}
	}
	if errors.Is(err, change.ErrReshuffled) {
		return &unreadError{path: f.Path, why: "has too many lines that moved"}
	}
	if errors.Is(err, change.ErrRationSpent) {
		return &unreadError{path: f.Path, why: fmt.Sprintf("is past the gate's limit of %d requests", maxRequests), needsCheckout: true}
	}
	return err
}

// load fills in the text of both sides, with at most one fetch: the base is the head less the hunks.
func (f *file) load() error {
	_, err := f.loaded.get(func() (none struct{}, err error) {
		hunks, err := f.hunks()
		if err != nil {
			return none, err
		}
		var head string
		if f.Status != change.Deleted {
			data, err := f.edits.Head(f.File, maxSize)
			if err != nil || text.IsBinary(data) {
				return none, f.explain(err)
			}
			head = text.DecodeVerbatim(data)
		}
		base := diff.Undo(head, hunks)
		if len(base) > maxSize {
			return none, f.explain(&change.TooLargeError{Limit: maxSize})
		}
		// A header that the change itself adds exempts nothing.
		if f.base.path != "" && isGenerated(base) || f.base.path == "" && isGenerated(head) {
			return none, nil
		}
		f.base.set(base)
		f.head.set(head)
		return none, nil
	})
	return err
}

// outline returns the statements of one side.
func (f *file) outline(s *side) ([]*code.Statement, error) {
	return s.statements.get(func() ([]*code.Statement, error) {
		if err := f.load(); err != nil || s.language == nil {
			return nil, err
		}
		statements, err := s.code().Outline()
		if err != nil {
			return nil, f.unparsable(s, err)
		}
		return statements, nil
	})
}

func (f *file) unparsable(s *side, cause error) error {
	where := ""
	if s == &f.base {
		where = " as it was before this change"
	}
	fault, _, _ := strings.Cut(cause.Error(), "; ") // what follows is advice to the file's author
	return &unreadError{path: f.Path, why: fmt.Sprintf("cannot be parsed%s (%s)", where, fault)}
}

// replaces reports whether one hunk removes a line of the base and adds a line of the head.
func (f *file) replaces(baseLine, headLine int) bool {
	has := func(lines []change.Line, number int) bool {
		return len(lines) > 0 && lines[0].Number <= number && number <= lines[len(lines)-1].Number
	}
	return slices.ContainsFunc(f.knownHunks(), func(h change.Hunk) bool { return has(h.Removed, baseLine) && has(h.Added, headLine) })
}
