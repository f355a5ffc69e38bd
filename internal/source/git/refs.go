package git

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"slices"
	"strings"
)

// Resolve returns the commit that ref names. A branch that exists only on the
// remote, as after a CI checkout, is found there.
func (r *Repo) Resolve(ref string) (string, error) {
	id, err := r.firstCommit(ref, "refs/remotes/origin/"+ref)
	if errors.Is(err, errNoObject) {
		id, err = r.firstCommit(r.remoteRefs() + ref)
	}
	switch {
	case errors.Is(err, errNoObject) && ref == "HEAD":
		return "", errNoCommits
	case errors.Is(err, errNoObject):
		return "", fmt.Errorf("%q is no branch, tag or commit of this repository; check the spelling, or fetch it with git fetch", ref)
	}
	return id, err
}

// A noBaseError says why there is nothing to compare a branch with. What is staged can still be judged.
type noBaseError string

func (e noBaseError) Error() string { return string(e) }

const (
	errNoCommits noBaseError = "this branch has no commits yet; make one first, or use --staged"
	errNoDefault noBaseError = "found no default branch, main or master to compare with; name one with --base"
	errShallow   noBaseError = "this shallow clone does not reach the merge base; run git fetch --unshallow, or check out with fetch-depth: 0"
	errUnrelated noBaseError = "the base and the head share no history; name another base with --base"
)

// remoteRefs returns where the branches of the only remote are kept, or else those of origin, or else those of upstream.
func (r *Repo) remoteRefs() string {
	out, _ := r.run("remote") // with none, the refs are absent
	switch names := strings.Fields(out); {
	case len(names) == 1:
		return "refs/remotes/" + names[0] + "/"
	case slices.Contains(names, "upstream") && !slices.Contains(names, "origin"):
		return "refs/remotes/upstream/"
	}
	return "refs/remotes/origin/"
}

// resolveBase is like Resolve, but "" means the remote's default branch, else its main or master, else the local one.
func (r *Repo) resolveBase(ref string) (string, error) {
	if ref != "" {
		return r.Resolve(ref)
	}
	id, err := r.firstCommit("refs/remotes/origin/HEAD")
	if errors.Is(err, errNoObject) {
		remote := r.remoteRefs()
		id, err = r.firstCommit(remote+"HEAD", remote+"main", remote+"master", "refs/heads/main", "refs/heads/master")
	}
	if errors.Is(err, errNoObject) {
		return "", errNoDefault
	}
	return id, err
}

func (r *Repo) firstCommit(refs ...string) (string, error) {
	for _, ref := range refs {
		switch id, _, err := r.objects.read(ref+"^{commit}", 0); {
		case errors.Is(err, errOversized):
			return id, nil
		case !errors.Is(err, errNoObject):
			return id, err
		}
	}
	return "", errNoObject
}

// mergeHeads returns the commits that a merge in progress brings. As a revision, MERGE_HEAD gives only the first.
func (r *Repo) mergeHeads() ([]string, error) {
	if _, err := r.firstCommit("MERGE_HEAD"); errors.Is(err, errNoObject) {
		return nil, nil
	}
	file, err := r.gitPath("MERGE_HEAD")
	if err != nil {
		return nil, err
	}
	heads, err := os.ReadFile(file)
	if errors.Is(err, fs.ErrNotExist) { // a tag has that name
		return nil, nil
	}
	return strings.Fields(string(heads)), err
}

// mergeBases returns the best common ancestors of base and a merge of heads. The first is the one that git diffs from.
func (r *Repo) mergeBases(base string, heads []string) ([]string, error) {
	if slices.Contains(heads, base) {
		return []string{base}, nil
	}
	out, err := r.run(append([]string{"merge-base", "--all", base}, heads...)...)
	if exit, ok := errors.AsType[*exec.ExitError](err); !ok || exit.ExitCode() != 1 {
		return strings.Fields(out), err
	}
	if shallow, err := r.shallow(); shallow || err != nil {
		return nil, cmp.Or[error](err, errShallow)
	}
	return nil, errUnrelated
}

func (r *Repo) shallow() (bool, error) {
	out, err := r.run("rev-parse", "--is-shallow-repository")
	return strings.TrimSpace(out) == "true", err
}

// branch returns the name of the branch that ref stands for, if it does.
func (r *Repo) branch(ref string) string {
	out, _ := r.run("rev-parse", "--verify", "--symbolic-full-name", "--end-of-options", ref)
	if remote, ok := strings.CutPrefix(strings.TrimSpace(out), "refs/remotes/"); ok {
		_, name, _ := strings.Cut(remote, "/")
		return name
	}
	if name, ok := strings.CutPrefix(strings.TrimSpace(out), "refs/heads/"); ok {
		return name
	}
	return ""
}

// WhyNotInHead says why a commit is not part of HEAD, or returns "" if it is.
func (r *Repo) WhyNotInHead(commit string) (string, error) {
	id, err := r.firstCommit(commit)
	if err == nil {
		_, err = r.run("merge-base", "--is-ancestor", id, "HEAD")
	}
	if exit, ok := errors.AsType[*exec.ExitError](err); ok && exit.ExitCode() == 1 {
		return "is not in the history of HEAD", nil
	}
	if !errors.Is(err, errNoObject) {
		return "", err
	}
	if shallow, err := r.shallow(); shallow || err != nil {
		return "", cmp.Or(err, fmt.Errorf("this shallow clone cannot tell whether %s exists; run git fetch --unshallow", commit))
	}
	return "does not exist", nil
}
