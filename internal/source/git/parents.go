package git

import (
	"cmp"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/gofrs/flock"

	"github.com/gatepost-action/gatepost/internal/change"
	"github.com/gatepost-action/gatepost/internal/lazy"
)

const (
	fetchTimeout = 20 * time.Second
	cachedRef    = "refs/parent"
)

// Parents reads parent policies and their scripts from repositories beside origin, through the user's cache.
type Parents struct {
	repo   *Repo
	copies lazy.Map[[2]string, cachedCopy] // by repository and ref
	files  lazy.Map[[3]string, []byte]     // by those and path
}

// A cachedCopy is one commit of another repository.
type cachedCopy struct {
	dir, commit string
	stale       bool
}

// Parents returns a reader that fetches each repository and ref once, and reads each file once.
func (r *Repo) Parents() *Parents { return &Parents{repo: r} }

// ReadFile returns a file of owner/name at a ref, or on the default branch. Stale means that the fetch failed, and the
// content is that of an earlier one.
func (p *Parents) ReadFile(repository, ref, path string, limit int64) (content []byte, stale bool, err error) {
	c, err := p.copies.Get([2]string{repository, ref}, func() (cachedCopy, error) { return p.fetch(repository, cmp.Or(ref, "HEAD")) })
	if err != nil {
		return nil, false, err
	}
	content, err = p.files.Get([3]string{repository, ref, path}, func() ([]byte, error) {
		cache := openCache(p.repo.ctx, c.dir)
		defer cache.Close()
		return change.ReadFile(cache.Tree(c.commit), path, limit)
	})
	if errors.Is(err, fs.ErrNotExist) {
		err = fmt.Errorf("%s has no file %s; correct the path or the ref", repository, path)
	}
	return content, c.stale, err
}

var (
	// ownerAndName matches the end of a remote's URL or path.
	ownerAndName = lazy.Regexp(`[^/\\:]+[/\\][^/\\]+?(\.git)?/*$`)
	credentials  = lazy.Regexp(`://[^/\s]*@`)
)

func (p *Parents) fetch(repository, ref string) (cachedCopy, error) {
	origin, err := p.repo.run("remote", "get-url", "origin")
	origin = strings.TrimSpace(origin)
	end := ownerAndName().FindStringSubmatch(origin)
	if err != nil || end == nil {
		return cachedCopy{}, errors.New("it is fetched from beside the remote `origin`; add one whose URL ends in OWNER/REPO")
	}
	url := strings.TrimSuffix(origin, end[0]) + repository + end[1]
	root, err := os.UserCacheDir()
	if err != nil {
		return cachedCopy{}, fmt.Errorf("there is no cache to fetch it into: %w", err)
	}
	// The folder is named by a hash, so that no name can lead out of the cache.
	key := sha256.Sum256([]byte(credentials().ReplaceAllString(url, "://") + "\x00" + ref))
	dir := filepath.Join(root, "gatepost", "parents", fmt.Sprintf("%x", key[:16]))
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return cachedCopy{}, err
	}
	ctx, cancel := context.WithTimeout(p.repo.ctx, fetchTimeout)
	defer cancel()
	turn := flock.New(dir + ".lock") // two fetches into one shallow repository collide
	if _, err := turn.TryLockContext(ctx, 20*time.Millisecond); err != nil {
		return cachedCopy{}, fmt.Errorf("its place in the cache could not be locked: %w", err)
	}
	defer func() { _ = turn.Unlock() }()
	fetchErr := openCache(ctx, dir).fetchInto(url, ref)
	commit, err := openCache(p.repo.ctx, dir).run("rev-parse", "--verify", "--quiet", cachedRef+"^{commit}")
	switch {
	case fetchErr != nil && strings.Contains(fetchErr.Error(), "couldn't find remote ref"):
		return cachedCopy{}, fmt.Errorf("%s has no ref %s; name a branch, a tag or a full commit id", repository, ref)
	case err != nil:
		cause, _, _ := strings.Cut(credentials().ReplaceAllString(cmp.Or(ctx.Err(), fetchErr, err).Error(), "://"), "\n")
		return cachedCopy{}, fmt.Errorf("it could not be fetched, and is not in the cache (%s); check that you can clone %s", cause, repository)
	}
	return cachedCopy{dir, strings.TrimSpace(commit), fetchErr != nil}, nil
}

func (r *Repo) fetchInto(url, ref string) error {
	if _, err := r.run("init", "--quiet", "--bare", "--template="); err != nil {
		return err
	}
	var stderr strings.Builder
	cmd := r.command("fetch", "--quiet", "--depth=1", "--no-tags", "--no-write-fetch-head", "--", url, "+"+ref+":"+cachedRef)
	cmd.Stderr, cmd.WaitDelay = &stderr, time.Second // git's helpers can outlive it
	if err := cmd.Run(); err != nil {
		return commandError("fetch", err, stderr.String())
	}
	return nil
}

// openCache opens a bare repository, without the variables by which a hook would point git at the user's own.
func openCache(ctx context.Context, dir string) *Repo {
	env := slices.DeleteFunc(environment(), func(setting string) bool {
		name, _, _ := strings.Cut(setting, "=")
		return slices.Contains([]string{"GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_COMMON_DIR", "GIT_OBJECT_DIRECTORY"}, name)
	})
	r := &Repo{Root: dir, ctx: ctx, env: append(env, "GIT_DIR="+dir, "GIT_TERMINAL_PROMPT=0", "LC_ALL=C")}
	r.objects.repo = r
	return r
}
