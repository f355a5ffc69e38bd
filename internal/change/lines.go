package change

import (
	"errors"
	"iter"
)

// Lines tells what happened inside a changed file. A binary file has no lines.
// Lines that cannot be established are an error, never zero.
type Lines interface {
	Count(File) (Count, error)
	Hunks(File) (Hunks, error)
}

// ErrReshuffled says that too many lines of a file moved to tell which. [Lines.Hunks] returns it with one hunk that has
// only the lines that are certainly new, and those that are certainly gone.
var ErrReshuffled = errors.New("too many lines moved to count them; exclude the file from the rule, or split the change")

// A Count is a number of changed lines.
type Count struct {
	Additions, Deletions int
}

// A Line is a line of a file, without its ending.
type Line struct {
	Number int
	Text   string
}

// AnyLine reports whether something holds of the text of one of the lines.
func AnyLine(lines iter.Seq[Line], holds func(text string) bool) bool {
	for line := range lines {
		if holds(line.Text) {
			return true
		}
	}
	return false
}

// A Hunk is a run of changed lines with no unchanged line between them.
type Hunk struct {
	// At is the line at the head where the hunk begins. If it only removes, that is the line that follows.
	At      int
	Removed []Line // numbered as at the merge base
	Added   []Line // numbered as at the head
}

// Hunks are the hunks of one file, in order.
type Hunks []Hunk

func (hs Hunks) Count() (c Count) {
	for _, h := range hs {
		c.Additions, c.Deletions = c.Additions+len(h.Added), c.Deletions+len(h.Removed)
	}
	return c
}

func (hs Hunks) Added() iter.Seq[Line]   { return hs.lines(func(h Hunk) []Line { return h.Added }) }
func (hs Hunks) Removed() iter.Seq[Line] { return hs.lines(func(h Hunk) []Line { return h.Removed }) }

func (hs Hunks) lines(side func(Hunk) []Line) iter.Seq[Line] {
	return func(yield func(Line) bool) {
		for _, h := range hs {
			for _, line := range side(h) {
				if !yield(line) {
					return
				}
			}
		}
	}
}

// LineAtHead returns the line at the head where a line of the merge base stands, or stood.
func (hs Hunks) LineAtHead(base int) int {
	shift := 0
	for _, h := range hs {
		start := h.At - shift
		if base < start {
			break
		}
		if base < start+len(h.Removed) {
			return h.At + min(base-start, max(len(h.Added)-1, 0))
		}
		shift += len(h.Added) - len(h.Removed)
	}
	return base + shift
}

// Edits reads changed files within a ration of requests. Past it, the error is [ErrRationSpent].
type Edits interface {
	Lines
	// Head returns a file's bytes at the head, or a link's target. Over limit bytes it returns a [*TooLargeError].
	Head(f File, limit int64) ([]byte, error)
}

// ErrRationSpent reports that reading a file would take more requests than are left of a ration.
var ErrRationSpent = errors.New("the ration of requests is spent")

// Edits returns a reader that makes at most so many requests. Use it from one goroutine.
func (c *Change) Edits(requests int) Edits {
	if c.Ration != nil {
		return c.Ration(requests)
	}
	return freeEdits{c.Lines, c.After}
}

type freeEdits struct {
	Lines
	after Tree
}

func (e freeEdits) Head(f File, limit int64) ([]byte, error) {
	entry, err := e.after.Stat(f.Path)
	if err != nil {
		return nil, err
	}
	return e.after.Read(entry, limit)
}
