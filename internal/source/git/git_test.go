package git_test

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/gatepost-action/gatepost/internal/change"
	"github.com/gatepost-action/gatepost/internal/source/git"
	"github.com/gatepost-action/gatepost/internal/testutil/gittest"
)

func open(t *testing.T, dir string) *git.Repo {
	t.Helper()
	repo, err := git.Open(t.Context(), dir)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(repo.Close)
	return repo
}

// describe lists a change's files, which must be the same whether or not the patch comes with them.
func describe(t *testing.T, dir string, span git.Range) []string {
	t.Helper()
	without := describeOnce(t, dir, span)
	span.WithPatch = true
	if diff := cmp.Diff(without, describeOnce(t, dir, span)); diff != "" {
		t.Errorf("with the patch:\n%s", diff)
	}
	return without
}

func describeOnce(t *testing.T, dir string, span git.Range) []string {
	t.Helper()
	c, err := open(t, dir).Change(span)
	if err != nil {
		t.Fatal(err)
	}
	var out []string
	for _, f := range c.Files {
		n, err := c.Lines.Count(f)
		if err != nil {
			t.Fatal(err)
		}
		out = append(out, fmt.Sprintf("%s %s +%d -%d", f.Status, strings.TrimPrefix(f.OldPath+">"+f.Path, ">"), n.Additions, n.Deletions))
	}
	return out
}

func TestChangeIgnoresSettingsAndAttributes(t *testing.T) {
	repo := gittest.New(t,
		gittest.Files{"My App/a.md": "one\ntwo\n", "gone": "x\n", "hidden.js": "a\n", ".gitattributes": "*.js -diff\n", "sub/keep": "k\n"},
		gittest.Files{"My App/a.md": gittest.Deleted, "My App/b.md": "one\ntwo\n", "gone": gittest.Deleted,
			"hidden.js": "a\nb\nc\n", "café\t\"q\".txt": "é\n", "logo.png": "\x89PNG\x00\x00"})
	repo.CommitOnMain(gittest.Files{"later": "on main\n"})
	for _, setting := range []string{
		"diff.noprefix=true", "diff.renames=false", "diff.relative=true", "color.ui=always", "diff.external=false",
	} {
		key, value, _ := strings.Cut(setting, "=")
		repo.Git("config", key, value)
	}
	want := []string{
		"renamed My App/a.md>My App/b.md +0 -0", "added café\t\"q\".txt +1 -0", "deleted gone +0 -1",
		"modified hidden.js +2 -0", "added logo.png +0 -0",
	}
	for _, span := range []git.Range{{}, {Head: "HEAD"}, {Base: "main", Staged: true}} {
		if diff := cmp.Diff(want, describe(t, repo.Dir+"/sub", span)); diff != "" {
			t.Errorf("%+v:\n%s", span, diff)
		}
	}
}

func TestUncommittedWork(t *testing.T) {
	repo := gittest.New(t, gittest.Files{".gitignore": "*.log\n", "old": "o\n"}, gittest.Files{})
	repo.Write(gittest.Files{"staged": "s\n"})
	repo.Git("add", "staged")
	repo.Write(gittest.Files{"new": "1\n2", "x.log": "l\n", "old": gittest.Deleted})
	for span, want := range map[git.Range][]string{
		{}:             {"added new +2 -0", "deleted old +0 -1", "added staged +1 -0"},
		{Staged: true}: {"added staged +1 -0"},
		{Head: "HEAD"}: nil,
	} {
		if diff := cmp.Diff(want, describe(t, repo.Dir, span)); diff != "" {
			t.Errorf("%+v:\n%s", span, diff)
		}
	}
	listed, err := open(t, repo.Dir).WorkTree().List()
	if diff := cmp.Diff([]string{".gitignore", "README.md", "new", "staged"}, listed); err != nil || diff != "" {
		t.Errorf("%v\n%s", err, diff)
	}
}

func TestBaseOnlyOnTheRemote(t *testing.T) {
	repo := gittest.New(t, nil, gittest.Files{"a": "a\n"})
	repo.Git("update-ref", "refs/remotes/origin/main", "main")
	repo.Git("branch", "-D", "main")
	for _, span := range []git.Range{{}, {Base: "main"}} {
		if got := describe(t, repo.Dir, span); len(got) != 1 {
			t.Errorf("%+v: got %q", span, got)
		}
	}
}

func TestNoMergeBase(t *testing.T) {
	repo := gittest.New(t, nil, gittest.Files{"a": "a\n"})
	repo.CommitOnMain(gittest.Files{"b": "b\n"})
	clone := t.TempDir()
	repo.Git("clone", "-q", "--depth=1", "--no-single-branch", "file://"+repo.Dir, clone)
	if _, err := open(t, clone).Change(git.Range{Base: "main"}); err == nil || !strings.Contains(err.Error(), "--unshallow") {
		t.Errorf("got %v, want advice to deepen the clone", err)
	}
}

func TestLinksAreFollowedInsideTheTree(t *testing.T) {
	repo := gittest.New(t, gittest.Files{
		"docs/a.md": "A", "docs/up": gittest.Symlink("../file"), "file": gittest.Symlink("docs/a.md"), "folder": gittest.Symlink("docs/"),
		"nowhere": gittest.Symlink("missing"), "out": gittest.Symlink("../x"), "root": gittest.Symlink("/docs/a.md"),
		"loop": gittest.Symlink("loop"),
	}, nil)
	r := open(t, repo.Dir)
	for _, tree := range []change.Tree{r.WorkTree(), r.Tree(repo.SHA("main"))} {
		for path, want := range map[string]error{
			"file": nil, "folder/a.md": nil, "folder/up": nil, "folder/b.md": fs.ErrNotExist, "file/x": fs.ErrNotExist, "../x": fs.ErrNotExist,
			"docs": change.ErrNotFile, "nowhere": change.ErrNotFile, "out": change.ErrNotFile, "root": change.ErrNotFile, "loop": change.ErrNotFile,
		} {
			if data, err := change.ReadFile(tree, path, 1); !errors.Is(err, want) || want == nil && string(data) != "A" {
				t.Errorf("%T %s: got %q, %v; want %v", tree, path, data, err, want)
			}
		}
		_, err := change.ReadFile(tree, "README.md", 1)
		if _, ok := errors.AsType[*change.TooLargeError](err); !ok {
			t.Errorf("%T: got %v for a file over its limit", tree, err)
		}
	}
}

func TestAnUnstagedMoveIsARename(t *testing.T) {
	repo := gittest.New(t, gittest.Files{"a": "one\ntwo\n"}, gittest.Files{})
	repo.Write(gittest.Files{"a": gittest.Deleted, "b": "one\ntwo\n"})
	if diff := cmp.Diff([]string{"renamed a>b +0 -0"}, describe(t, repo.Dir, git.Range{})); diff != "" {
		t.Error(diff)
	}
	if got := repo.Git("ls-files", "--others"); got != "b" {
		t.Errorf("the real index changed: untracked files are %q", got)
	}
}

func TestSparseCheckoutHidesNothing(t *testing.T) {
	repo := gittest.New(t, gittest.Files{".github/gatepost.yml": "x", "src/a": "a"}, nil)
	repo.Git("sparse-checkout", "set", "src")
	if data, err := change.ReadFile(open(t, repo.Dir).WorkTree(), ".github/gatepost.yml", 9); string(data) != "x" {
		t.Errorf("got %q, %v", data, err)
	}
}

func TestAddedLines(t *testing.T) {
	const before, after = "a\r\n\r\nb\r\n", "a\r\n\r\n++ caf\xe9\r\nb\r\ndiff --git x"
	base, head := gittest.Files{".gitattributes": "hidden -diff\n"}, gittest.Files{}
	for _, name := range []string{"plain", "a space", "a \"quote\" é", "hidden"} {
		base[name], head[name] = before, after
	}
	repo := gittest.New(t, base, head)
	repo.Git("config", "diff.suppressBlankEmpty", "true")
	repo.Git("config", "diff.mnemonicPrefix", "true")
	c, err := open(t, repo.Dir).Change(git.Range{})
	if err != nil || len(c.Files) != len(head) {
		t.Fatal(c, err)
	}
	for _, f := range c.Files {
		hunks, err := c.Lines.Hunks(f)
		got := slices.Collect(hunks.Added())
		if diff := cmp.Diff([]change.Line{{Number: 3, Text: "++ caf\ufffd"}, {Number: 5, Text: "diff --git x"}}, got); err != nil || diff != "" {
			t.Errorf("%s: %v\n%s", f.Path, err, diff)
		}
	}
}

func TestACheckoutOfAnotherUserIsTrustedAtItsRoot(t *testing.T) {
	repo := gittest.New(t, nil, gittest.Files{"sub/a": "a\n"})
	t.Setenv("GIT_TEST_ASSUME_DIFFERENT_OWNER", "1")
	t.Setenv("GIT_CONFIG_NOSYSTEM", "1")
	t.Setenv("GIT_CONFIG_GLOBAL", os.DevNull)
	if got := describe(t, repo.Dir, git.Range{}); len(got) != 1 {
		t.Errorf("got %q", got)
	}
	if _, err := open(t, repo.Dir+"/sub").Change(git.Range{}); err == nil {
		t.Error("a repository that merely lies above was trusted")
	}
}
