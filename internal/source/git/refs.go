package git

import (
	"cmp"
	"errors"
	"fmt"
	"os/exec"
	"strings"
)

// Resolve returns the commit that ref names. A branch that exists only on the
// remote, as after a CI checkout, is found there.
func (r *Repo) Resolve(ref string) (string, error) {
	id, err := r.firstCommit(ref, "refs/remotes/origin/"+ref)
	switch {
	case errors.Is(err, errNoObject) && ref == "HEAD":
		return "", errors.New("this branch has no commits yet; make one first")
	case errors.Is(err, errNoObject):
		return "", fmt.Errorf("%q is no branch, tag or commit of this repository; check the spelling, or fetch it with git fetch", ref)
	}
	return id, err
}

// resolveBase is like Resolve, but "" means the remote's default branch, else main or master.
func (r *Repo) resolveBase(ref string) (string, error) {
	if ref != "" {
		return r.Resolve(ref)
	}
	id, err := r.firstCommit("refs/remotes/origin/HEAD",
		"refs/heads/main", "refs/heads/master", "refs/remotes/origin/main", "refs/remotes/origin/master")
	if errors.Is(err, errNoObject) {
		return "", errors.New("found no default branch, main or master to compare with; name one with --base")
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

func (r *Repo) mergeBase(base, head string) (string, error) {
	if base == head {
		return base, nil
	}
	out, err := r.run("merge-base", base, head)
	if exit, ok := errors.AsType[*exec.ExitError](err); !ok || exit.ExitCode() != 1 {
		return strings.TrimSpace(out), err
	}
	shallow, err := r.shallow()
	if err != nil {
		return "", err
	}
	if shallow {
		return "", errors.New("this shallow clone does not reach the merge base; run git fetch --unshallow, or check out with fetch-depth: 0")
	}
	return "", errors.New("the base and the head share no history; name another base with --base")
}

func (r *Repo) shallow() (bool, error) {
	out, err := r.run("rev-parse", "--is-shallow-repository")
	return strings.TrimSpace(out) == "true", err
}

// branch returns the name of the branch that ref stands for, if it does.
func (r *Repo) branch(ref string) string {
	out, _ := r.run("rev-parse", "--verify", "--symbolic-full-name", "--end-of-options", ref)
	for _, prefix := range []string{"refs/heads/", "refs/remotes/origin/"} {
		if name, ok := strings.CutPrefix(strings.TrimSpace(out), prefix); ok {
			return name
		}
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
