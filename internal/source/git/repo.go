// Package git reads a change from a local repository. It starts a fixed number
// of processes however many files changed, and overrides every user setting
// that would alter their output.
package git

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"github.com/gatepost-action/gatepost/internal/source/disk"
)

// ErrNoRepository reports that a folder is not inside a git work tree.
var ErrNoRepository = errors.New("not inside a git repository; run this from a clone")

// A Repo is an open repository. Close it after use.
type Repo struct {
	// Root is the top of the work tree, with links resolved.
	Root string

	ctx     context.Context // of the command that opened it; trees fetch lazily
	trusted bool
	env     []string
	scratch string // a temporary folder, if one was needed
	objects objectReader
}

// Open opens the repository that holds dir.
func Open(ctx context.Context, dir string) (*Repo, error) {
	dir, err := filepath.Abs(dir)
	if err == nil {
		dir, err = filepath.EvalSymlinks(dir)
	}
	if err != nil {
		return nil, err
	}
	root := disk.RepositoryOf(dir)
	if root == "" {
		return nil, ErrNoRepository
	}
	// Git refuses a checkout that another user owns, as in a container. A user who runs Gatepost at its root is taken
	// to trust it; a repository that is merely found in a parent folder is not trusted.
	r := &Repo{Root: root, ctx: ctx, trusted: root == dir, env: environment()}
	r.objects.repo = r
	return r, nil
}

// Close ends the process that reads objects, and removes temporary files.
func (r *Repo) Close() {
	r.objects.close()
	_ = os.RemoveAll(r.scratch)
}

// environment returns this process's environment without the variables that alter git's output.
// Folders in it are made absolute, since git runs at the root.
func environment() []string {
	var env []string
	for _, setting := range os.Environ() {
		name, value, _ := strings.Cut(setting, "=")
		if name == "GIT_DIR" || name == "GIT_WORK_TREE" {
			if folder, err := filepath.Abs(value); err == nil {
				setting = name + "=" + folder
			}
		}
		if name != "GIT_DIFF_OPTS" && !strings.HasSuffix(name, "_PATHSPECS") {
			env = append(env, setting)
		}
	}
	return env
}

func (r *Repo) command(args ...string) *exec.Cmd {
	settings := []string{
		"--no-replace-objects", "--no-optional-locks",
		"-c", "core.fsmonitor=false",
		"-c", "diff.autoRefreshIndex=true", // or a touched file would count as modified
	}
	if r.trusted {
		settings = append(settings, "-c", "safe.directory="+filepath.ToSlash(r.Root))
	}
	cmd := exec.CommandContext(r.ctx, "git", append(settings, args...)...)
	cmd.Dir, cmd.Env = r.Root, r.env
	return cmd
}

// run runs git and returns what it prints.
func (r *Repo) run(args ...string) (string, error) { return r.runWithInput(nil, args...) }

func (r *Repo) runWithInput(stdin io.Reader, args ...string) (string, error) {
	var stdout, stderr bytes.Buffer
	cmd := r.command(args...)
	cmd.Stdin, cmd.Stdout, cmd.Stderr = stdin, &stdout, &stderr
	if err := cmd.Run(); err != nil {
		return "", commandError(args[0], err, stderr.String())
	}
	return stdout.String(), nil
}

// gitPath returns where git keeps one of its own files.
func (r *Repo) gitPath(name string) (string, error) {
	out, err := r.run("rev-parse", "--path-format=absolute", "--git-path", name)
	return strings.TrimSuffix(out, "\n"), err
}

// stream runs git, and hands read what it prints while it is still at work.
func (r *Repo) stream(stdin io.Reader, read func(io.Reader) error, args ...string) error {
	var stderr bytes.Buffer
	cmd := r.command(args...)
	cmd.Stdin, cmd.Stderr = stdin, &stderr
	stdout, err := cmd.StdoutPipe()
	if err = cmp.Or(err, cmd.Start()); err == nil {
		err = read(stdout)
		_, _ = io.Copy(io.Discard, stdout)
		err = cmp.Or(cmd.Wait(), err)
	}
	if err != nil {
		return commandError(args[0], err, stderr.String())
	}
	return nil
}

func commandError(subcommand string, err error, stderr string) error {
	if errors.Is(err, exec.ErrNotFound) || errors.Is(err, os.ErrNotExist) {
		return errors.New("git was not found; install it, or add it to PATH")
	}
	if stderr = strings.TrimSpace(stderr); stderr != "" {
		return fmt.Errorf("git %s: %s", subcommand, stderr)
	}
	return fmt.Errorf("git %s: %w", subcommand, err)
}
