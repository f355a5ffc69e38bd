package git

import (
	"bytes"
	"encoding/hex"
	"errors"
	"fmt"
	"io/fs"
	"math"
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/gatepost-action/gatepost/internal/change"
)

// Tree returns the tree of a commit or tree id.
func (r *Repo) Tree(id string) change.Tree {
	return &storedTree{
		repo:    r,
		id:      id,
		folders: map[string]map[string]change.Entry{},
		list: sync.OnceValues(func() ([]string, error) {
			out, err := r.run("ls-tree", "-r", "-z", "--name-only", id)
			return slices.Sorted(slices.Values(fields(out))), err
		}),
	}
}

// links returns the paths of the links in a commit.
func (r *Repo) links(id string) (links []string, err error) {
	out, err := r.run("ls-tree", "-r", "-z", id)
	for _, entry := range fields(out) { // "MODE TYPE ID\tPATH"
		mode, _, _ := strings.Cut(entry, " ")
		if _, name, _ := strings.Cut(entry, "\t"); change.KindOfMode(mode) == change.Link {
			links = append(links, name)
		}
	}
	return links, err
}

// A storedTree reads only the folders that are asked about.
type storedTree struct {
	repo *Repo
	id   string
	list func() ([]string, error)

	mu      sync.Mutex
	folders map[string]map[string]change.Entry // by the folder's path, then by name
}

func (t *storedTree) List() ([]string, error) { return t.list() }

func (t *storedTree) Stat(name string) (change.Entry, error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	e := change.Entry{Path: ".", Kind: change.Folder, ID: t.id + "^{tree}"}
	for segment := range strings.SplitSeq(name, "/") {
		entries, err := t.folder(e)
		if err != nil {
			return change.Entry{}, err
		}
		var ok bool
		if e, ok = entries[segment]; !ok {
			return change.Entry{}, fmt.Errorf("%s: %w", name, fs.ErrNotExist)
		}
	}
	return e, nil
}

func (t *storedTree) folder(dir change.Entry) (map[string]change.Entry, error) {
	if entries, ok := t.folders[dir.Path]; ok || dir.Kind != change.Folder {
		return entries, nil
	}
	id, data, err := t.repo.objects.read(dir.ID, math.MaxInt32)
	if err != nil {
		return nil, unreadable(dir, err)
	}
	// A tree object is a run of "MODE NAME\0" and a binary id.
	entries := map[string]change.Entry{}
	for idSize := len(id) / 2; len(data) > 0; data = data[idSize:] {
		var header []byte
		if header, data, _ = bytes.Cut(data, []byte{0}); len(data) < idSize {
			return nil, fmt.Errorf("tree %s is corrupt; run git fsck", id)
		}
		mode, name, _ := strings.Cut(string(header), " ")
		entries[name] = change.Entry{Path: path.Join(dir.Path, name), Kind: change.KindOfMode(mode), ID: hex.EncodeToString(data[:idSize])}
	}
	t.folders[dir.Path] = entries
	return entries, nil
}

func (t *storedTree) Read(e change.Entry, limit int64) ([]byte, error) {
	_, data, err := t.repo.objects.read(e.ID, limit)
	if errors.Is(err, errOversized) {
		return nil, &change.TooLargeError{Path: e.Path, Limit: limit}
	}
	if err != nil {
		return nil, unreadable(e, err)
	}
	return data, nil
}

func unreadable(e change.Entry, err error) error {
	if errors.Is(err, errNoObject) {
		return fmt.Errorf("the content of %s is missing from this clone; run git fetch", e.Path)
	}
	return fmt.Errorf("reading %s: %w", e.Path, err)
}
