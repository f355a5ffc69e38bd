package gittest

import (
	"strings"
	"testing"
)

func TestNewAndCommitAgree(t *testing.T) {
	base := Files{"old.txt": "old\n", "grows": "a file\n"}
	head := Files{
		"old.txt":          Deleted,
		"grows":            Deleted,
		"grows/inner.txt":  "a folder\n",
		"odd \"é\"\n\\.md": "no final newline",
		"link":             Symlink("README.md"),
		"lib":              Submodule(strings.Repeat("a", 40)),
	}
	imported := New(t, base, head)
	if got, want := New(t, base, nil).Commit(head), imported.SHA("feature"); got != want {
		t.Errorf("Commit made %s, New made %s", got, want)
	}
	if status := imported.Git("status", "--porcelain"); status != "" {
		t.Errorf("the work tree is not clean:\n%s", status)
	}
}

func TestCommitOnMainLeavesTheWorkTreeAlone(t *testing.T) {
	r := New(t, nil, Files{"a.txt": "committed\n"})
	r.Write(Files{"a.txt": "edited\n"})
	sha := r.CommitOnMain(Files{"b.txt": "b\n"})

	if got := r.Git("ls-tree", "--name-only", sha); got != "README.md\nb.txt" {
		t.Errorf("main holds %q", got)
	}
	if got := r.Read("a.txt"); got != "edited\n" {
		t.Errorf("a.txt holds %q", got)
	}
}
