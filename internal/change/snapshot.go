package change

import (
	"errors"
	"io/fs"
	"sync"
)

// Snapshot returns a view of t that asks about each path once, for one pass over
// many files in the same folders. It misses later changes, so drop it after the
// pass. A nil tree stays nil.
func Snapshot(t Tree) Tree {
	if t == nil {
		return nil
	}
	return &snapshot{Tree: t, known: map[string]stat{}}
}

type snapshot struct {
	Tree

	mu    sync.Mutex
	known map[string]stat // by path
}

type stat struct {
	entry Entry
	err   error
}

func (s *snapshot) Stat(path string) (Entry, error) {
	s.mu.Lock()
	answer, ok := s.known[path]
	s.mu.Unlock()
	if ok {
		return answer.entry, answer.err
	}
	e, err := s.Tree.Stat(path)
	if err == nil || errors.Is(err, fs.ErrNotExist) { // a failed fetch may be tried again
		s.mu.Lock()
		s.known[path] = stat{e, err}
		s.mu.Unlock()
	}
	return e, err
}
