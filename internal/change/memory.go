package change

import (
	"fmt"
	"io/fs"
	"maps"
	"slices"
	"strings"
)

// A MemoryTree maps paths to the contents of regular files. Folders are implied.
type MemoryTree map[string]string

// Stat implements [Tree].
func (t MemoryTree) Stat(path string) (Entry, error) {
	if content, ok := t[path]; ok {
		return Entry{Path: path, ID: BlobID([]byte(content))}, nil
	}
	for name := range t {
		if strings.HasPrefix(name, path+"/") {
			return Entry{Path: path, Kind: Folder}, nil
		}
	}
	return Entry{}, fmt.Errorf("%s: %w", path, fs.ErrNotExist)
}

// List implements [Tree].
func (t MemoryTree) List() ([]string, error) { return slices.Sorted(maps.Keys(t)), nil }

// Read implements [Tree].
func (t MemoryTree) Read(e Entry, limit int64) ([]byte, error) {
	if int64(len(t[e.Path])) > limit {
		return nil, &TooLargeError{Path: e.Path, Limit: limit}
	}
	return []byte(t[e.Path]), nil
}
