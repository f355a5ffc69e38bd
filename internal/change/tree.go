package change

import (
	"crypto/sha1"
	"encoding/hex"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"
	"sync"
)

// A Tree is the repository at one revision. Paths are relative to its root and
// use forward slashes.
type Tree interface {
	// Stat describes a path without following links. The error is
	// [fs.ErrNotExist] only when the path is known to be absent: a failed
	// fetch is a different error.
	Stat(path string) (Entry, error)
	// List returns the paths of all files, links and submodules, sorted.
	// Callers share the slice and must not change it.
	List() ([]string, error)
	// Read returns a file's bytes or a link's target. Over limit bytes it
	// returns a [*TooLargeError] instead.
	Read(e Entry, limit int64) ([]byte, error)
}

// An Entry is a file, folder, link or submodule of a tree.
type Entry struct {
	Path string
	Kind Kind
	ID   string // git's object name; empty for a file on disk
}

// A Kind is a type of entry.
type Kind int

// The kinds that git records.
const (
	Regular Kind = iota
	Folder
	Link
	Submodule
)

// KindOfMode returns the kind that a git mode such as 100644 stands for.
func KindOfMode(mode string) Kind {
	switch strings.TrimPrefix(mode, "0") {
	case "40000":
		return Folder
	case "120000":
		return Link
	case "160000":
		return Submodule
	default:
		return Regular
	}
}

// MiB is the unit of size limits.
const MiB = 1 << 20

// A TooLargeError reports a file that is over its size limit.
type TooLargeError struct {
	Path  string
	Limit int64
}

func (e *TooLargeError) Error() string {
	return fmt.Sprintf("%s is over the limit of %d MiB; split it or make it smaller", e.Path, e.Limit/MiB)
}

// ErrNotFile reports that a path exists, but no file can be read
// there: a folder, a submodule, or a link that leads to no file of this tree.
var ErrNotFile = errors.New("not a file")

const (
	maxLinkHops   = 16
	maxLinkTarget = MiB
)

// ReadFile returns the file at name, following links inside the tree only.
func ReadFile(t Tree, name string, limit int64) ([]byte, error) {
	e, err := Resolve(t, name)
	if err != nil {
		return nil, err
	}
	if e.Kind != Regular {
		return nil, fmt.Errorf("%s is a folder or a submodule, %w", name, ErrNotFile)
	}
	return t.Read(e, limit)
}

// Resolve is like Stat, but follows links inside the tree, in any segment.
func Resolve(t Tree, name string) (Entry, error) {
	e := Entry{Path: ".", Kind: Folder}
	pending := strings.Split(name, "/")
	unwalked := len(pending) // segments of name itself; before them come those of link targets
	dangling := func() error { return fmt.Errorf("%s is a link to nowhere in the repository, %w", name, ErrNotFile) }
	for hops := 0; len(pending) > 0; {
		inTarget := len(pending) > unwalked
		next := path.Join(e.Path, pending[0])
		pending = pending[1:]
		unwalked = min(unwalked, len(pending))

		var err error
		parent := e
		switch {
		case parent.Kind != Folder || !fs.ValidPath(strings.ToValidUTF8(next, "?")):
			err = fmt.Errorf("%s: %w", name, fs.ErrNotExist)
		case next == ".":
			e = Entry{Path: next, Kind: Folder}
		default:
			e, err = t.Stat(next)
		}
		if inTarget && errors.Is(err, fs.ErrNotExist) {
			return Entry{}, dangling()
		}
		if err != nil {
			return Entry{}, err
		}
		if e.Kind != Link {
			continue
		}
		target, err := t.Read(e, maxLinkTarget)
		if err != nil {
			return Entry{}, err
		}
		if hops++; hops > maxLinkHops || path.IsAbs(string(target)) {
			return Entry{}, dangling()
		}
		e, pending = parent, append(strings.Split(string(target), "/"), pending...)
	}
	return e, nil
}

// BlobID returns the name that git gives to a file with these bytes.
func BlobID(data []byte) string {
	h := sha1.New()
	fmt.Fprintf(h, "blob %d\x00", len(data))
	h.Write(data)
	return hex.EncodeToString(h.Sum(nil))
}

// A MemoryTree maps paths to the contents of regular files. Folders are implied.
type MemoryTree map[string]string

func (t MemoryTree) Stat(name string) (Entry, error) {
	if content, ok := t[name]; ok {
		return Entry{Path: name, ID: BlobID([]byte(content))}, nil
	}
	for file := range t {
		if strings.HasPrefix(file, name+"/") {
			return Entry{Path: name, Kind: Folder}, nil
		}
	}
	return Entry{}, fmt.Errorf("%s: %w", name, fs.ErrNotExist)
}

func (t MemoryTree) List() ([]string, error) { return slices.Sorted(maps.Keys(t)), nil }

func (t MemoryTree) Read(e Entry, limit int64) ([]byte, error) {
	if int64(len(t[e.Path])) > limit {
		return nil, &TooLargeError{Path: e.Path, Limit: limit}
	}
	return []byte(t[e.Path]), nil
}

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

func (s *snapshot) Stat(name string) (Entry, error) {
	s.mu.Lock()
	answer, ok := s.known[name]
	s.mu.Unlock()
	if ok {
		return answer.entry, answer.err
	}
	e, err := s.Tree.Stat(name)
	if err == nil || errors.Is(err, fs.ErrNotExist) { // a failed fetch may be tried again
		s.mu.Lock()
		s.known[name] = stat{e, err}
		s.mu.Unlock()
	}
	return e, err
}
