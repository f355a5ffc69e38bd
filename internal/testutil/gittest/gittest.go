// Package gittest builds real git repositories for tests, the demo and the benchmark.
//
// The repositories ignore the user's and the system's git settings and use one
// identity and one date, so the same files always give the same SHAs.
package gittest

import (
	"bytes"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
)

// T is the part of testing.TB that the fixtures need. Outside a test, use a [Program].
type T interface {
	Helper()
	Fatalf(format string, args ...any)
	TempDir() string
	Cleanup(func())
}

// Repo is a repository with a work tree.
type Repo struct {
	Dir string
	t   T
}

const (
	authorName  = "Author"
	authorEmail = "author@example.com"
	commitDate  = "1767225600 +0000" // 2026-01-01
	message     = "Change some files"
)

// New commits base, and a README.md unless base names one, on main. If head is
// not nil, it then commits head on the branch feature and leaves that checked out.
func New(t T, base, head Files) *Repo {
	t.Helper()
	r := &Repo{Dir: t.TempDir(), t: t}

	first := Files{"README.md": "# Shop\n"}
	maps.Copy(first, base)
	branch, stream := "main", importStream("main", "", first)
	if head != nil {
		branch = "feature"
		stream += importStream(branch, "refs/heads/main", head)
	}

	r.Git("init", "--quiet", "--template=", "--initial-branch="+branch)
	r.run(stream, "fast-import", "--quiet") // makes all the commits and files in one process
	r.Git("reset", "--quiet", "--hard")
	return r
}

// Command returns a git command with the repository's isolated settings, for
// callers that need its exact output or expect it to fail.
func (r *Repo) Command(args ...string) *exec.Cmd {
	settings := []string{
		"-c", "core.excludesFile=" + os.DevNull,
		"-c", "core.attributesFile=" + os.DevNull,
		"-c", "core.fsync=none",
		"-c", "fastimport.unpackLimit=0",
		"-c", "maintenance.auto=false",
	}
	cmd := exec.Command("git", append(settings, args...)...)
	cmd.Dir = r.Dir
	// Under a git hook, inherited variables would point at the caller's repository.
	cmd.Env = slices.DeleteFunc(os.Environ(), func(v string) bool { return strings.HasPrefix(v, "GIT_") })
	cmd.Env = append(cmd.Env, "GIT_CONFIG_GLOBAL="+os.DevNull, "GIT_CONFIG_NOSYSTEM=1", "LC_ALL=C")
	for _, role := range []string{"GIT_AUTHOR", "GIT_COMMITTER"} {
		cmd.Env = append(cmd.Env, role+"_NAME="+authorName, role+"_EMAIL="+authorEmail, role+"_DATE="+commitDate)
	}
	return cmd
}

// Git runs git and returns its output without the final newline.
func (r *Repo) Git(args ...string) string {
	r.t.Helper()
	return r.run("", args...)
}

// SHA resolves a revision.
func (r *Repo) SHA(ref string) string {
	r.t.Helper()
	return r.Git("rev-parse", "--verify", ref)
}

// Read returns a file of the work tree.
func (r *Repo) Read(name string) string {
	r.t.Helper()
	data, err := os.ReadFile(filepath.Join(r.Dir, name))
	if err != nil {
		r.t.Fatalf("gittest: %v", err)
	}
	return string(data)
}

// Write changes the work tree. It stages nothing but submodules, which exist
// only in the index.
func (r *Repo) Write(files Files) {
	r.t.Helper()
	for _, name := range files.names() {
		if err := writeFile(filepath.Join(r.Dir, name), files[name]); err != nil {
			r.t.Fatalf("gittest: %v", err)
		}
		if sha, ok := strings.CutPrefix(files[name], submodulePrefix); ok {
			r.Git("update-index", "--add", "--replace", "--cacheinfo", "160000", sha, name)
		}
	}
}

// Commit writes files and commits the whole work tree, ignored files included,
// on the current branch. It returns the commit's SHA.
func (r *Repo) Commit(files Files) string {
	r.t.Helper()
	r.Write(files)
	r.Git("add", "--all", "--force")
	r.Git("commit", "--quiet", "--allow-empty", "--message", message)
	return r.SHA("HEAD")
}

// CommitOnMain adds a commit to main without leaving the current branch, and
// returns its SHA.
func (r *Repo) CommitOnMain(files Files) string {
	r.t.Helper()
	if r.Git("branch", "--show-current") == "main" {
		return r.Commit(files)
	}
	r.run(importStream("main", "refs/heads/main^0", files), "fast-import", "--quiet")
	return r.SHA("main")
}

func (r *Repo) run(stdin string, args ...string) string {
	r.t.Helper()
	var stderr bytes.Buffer
	cmd := r.Command(args...)
	cmd.Stdin, cmd.Stderr = strings.NewReader(stdin), &stderr
	out, err := cmd.Output()
	if err != nil {
		r.t.Fatalf("git %s: %v\n%s", strings.Join(args, " "), err, &stderr)
	}
	return strings.TrimSuffix(string(out), "\n")
}
