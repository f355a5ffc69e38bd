package agent

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strconv"
	"time"

	"github.com/gofrs/flock"
)

// lockWait is how long a call waits for the lock. Giving up loses one count; waiting longer would hold up the agent.
var lockWait = 2 * time.Second

// keepFor is how long the counters of an idle session are kept, in case its SessionEnd event never comes.
const keepFor = 24 * time.Hour

// A Store is a folder of counters: a folder for each session, and a file in it for each agent.
type Store string

// DefaultStore returns the user's store, which is outside any repository.
func DefaultStore() Store {
	if cache, err := os.UserCacheDir(); err == nil {
		return Store(filepath.Join(cache, "gatepost", "hook"))
	}
	return Store(filepath.Join(os.TempDir(), "gatepost-hook-"+strconv.Itoa(os.Getuid())))
}

// path returns the folder of a session, or the file of an agent in it. Ids are hashed so that none is read as a path.
func (s Store) path(ids ...string) string {
	path := string(s)
	for _, id := range ids {
		sum := sha256.Sum256([]byte(id))
		path = filepath.Join(path, hex.EncodeToString(sum[:16]))
	}
	return path
}

// update changes a counter under a lock, since hooks of parallel calls run at once.
func (s Store) update(session, agent string, change func(*counter)) error {
	dir, file := s.path(session), s.path(session, agent)
	if _, err := os.Stat(dir); errors.Is(err, fs.ErrNotExist) {
		s.removeIdle()
	}
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return err
	}
	lock := flock.New(file + ".lock")
	ctx, cancel := context.WithTimeout(context.Background(), lockWait)
	defer cancel()
	if _, err := lock.TryLockContext(ctx, time.Millisecond); err != nil {
		return err
	}
	defer lock.Close()

	var c counter
	if data, err := os.ReadFile(file); err != nil || json.Unmarshal(data, &c) != nil {
		c = counter{} // new, or cut short by a crash
	}
	change(&c)
	data, err := json.Marshal(c)
	now := time.Now()
	return cmp.Or(err, os.WriteFile(file, data, 0o600), os.Chtimes(dir, now, now))
}

// removeIdle removes the sessions that are idle. It ignores errors, as the next new session tries again.
func (s Store) removeIdle() {
	sessions, _ := os.ReadDir(string(s))
	for _, session := range sessions {
		if info, err := session.Info(); err == nil && time.Since(info.ModTime()) > keepFor {
			_ = os.RemoveAll(filepath.Join(string(s), session.Name()))
		}
	}
}
