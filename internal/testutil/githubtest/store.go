package githubtest

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"os/exec"
	"strings"
	"sync"

	"github.com/gatepost-action/gatepost/internal/lazy"
	"github.com/gatepost-action/gatepost/internal/testutil/gittest"
)

// store reads the repository with as few processes as it can: one long-lived
// git cat-file for refs and objects, and a cache for everything else.
type store struct {
	repo *gittest.Repo

	mu      sync.Mutex
	batch   *exec.Cmd
	names   io.WriteCloser
	objects *bufio.Reader

	outputs lazy.Map[string, string] // by command line
}

type object struct {
	sha, kind string
	data      []byte
}

func openStore(repo *gittest.Repo) (*store, error) {
	batch := repo.Command("cat-file", "--batch")
	names, err := batch.StdinPipe()
	if err != nil {
		return nil, err
	}
	objects, err := batch.StdoutPipe()
	if err != nil {
		return nil, err
	}
	return &store{repo: repo, batch: batch, names: names, objects: bufio.NewReader(objects)}, batch.Start()
}

func (s *store) close() error {
	return errors.Join(s.names.Close(), s.batch.Wait())
}

// object looks a name up without the cache, since a branch may have moved.
func (s *store) object(name string) (object, error) {
	if strings.ContainsAny(name, "\n ") {
		return object{}, errNotFound
	}
	s.mu.Lock()
	defer s.mu.Unlock()

	if _, err := fmt.Fprintln(s.names, name); err != nil {
		return object{}, err
	}
	header, err := s.objects.ReadString('\n')
	if err != nil {
		return object{}, err
	}
	var o object
	var size int
	if _, err := fmt.Sscan(header, &o.sha, &o.kind, &size); err != nil {
		return object{}, errNotFound // the header is "NAME missing"
	}
	data := make([]byte, size+len("\n"))
	_, err = io.ReadFull(s.objects, data)
	o.data = data[:size]
	return o, err
}

// resolve returns the SHA of the commit that ref names.
func (s *store) resolve(ref string) (string, error) {
	o, err := s.object(ref + "^{commit}")
	return o.sha, err
}

// git runs a command once and remembers its output, so args must name objects
// by SHA.
func (s *store) git(args ...string) (string, error) {
	key := strings.Join(args, " ")
	return s.outputs.Get(key, func() (string, error) {
		out, err := s.repo.Command(args...).Output()
		if err != nil {
			return "", fmt.Errorf("git %s: %w", key, err)
		}
		return string(out), nil
	})
}

// records splits output in which a NUL ends each record.
func records(out string) []string {
	fields := strings.Split(out, "\x00")
	return fields[:len(fields)-1]
}
