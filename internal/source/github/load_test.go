package github

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/google/go-cmp/cmp"

	"github.com/gatepost-action/gatepost/internal/change"
	"github.com/gatepost-action/gatepost/internal/testutil/githubtest"
	"github.com/gatepost-action/gatepost/internal/testutil/gittest"
)

func load(t *testing.T, server *githubtest.Server, workspace fs.FS) *change.Change {
	t.Helper()
	payload, err := os.ReadFile(server.Job(server.PullRequestEvent("pull_request"), nil).Getenv("GITHUB_EVENT_PATH"))
	must(t, err)
	event, err := ParseEvent("pull_request", payload, "")
	must(t, err)
	client, err := NewClient(server.URL, "acme/shop", githubtest.Token)
	must(t, err)
	source, err := client.Load(t.Context(), event, workspace)
	must(t, err)
	return source.Change
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func TestFilesAndLines(t *testing.T) {
	text := strings.Repeat("a line of ordinary text\n", 20)
	hidden := "\x00" + strings.Repeat("git takes this for binary\n", 20)
	repo := gittest.New(t,
		gittest.Files{"edit": "1\n", "gone": "x\n", "old": text, "old-nul": hidden},
		gittest.Files{"edit": "2\n3\n", "gone": gittest.Deleted, "old": gittest.Deleted, "new": text, "old-nul": gittest.Deleted, "new-nul": hidden + "more\n"})
	repo.CommitOnMain(gittest.Files{"old": "rewritten on main\n"})
	c := load(t, githubtest.New(t, repo, githubtest.Options{BaseLags: true}), fstest.MapFS{})

	want := map[change.File]change.Count{
		{Path: "edit", Status: change.Modified}:                                     {Additions: 2, Deletions: 1},
		{Path: "gone", Status: change.Deleted}:                                      {Deletions: 1},
		{Path: "new", OldPath: "old", Status: change.Renamed}:                       {},
		{Path: "new-nul", OldPath: "old-nul", Status: change.Renamed, Edited: true}: {Additions: 1},
	}
	got := map[change.File]change.Count{}
	for _, f := range c.Files {
		count, err := c.Lines.Count(f)
		must(t, err)
		got[f] = count
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
	if data, err := change.ReadFile(c.Base, "old", change.MiB); string(data) != "rewritten on main\n" {
		t.Errorf("the base is not the branch's tip: %q, %v", data, err)
	}
}

func TestTruncatedTreeIsWalked(t *testing.T) {
	files, want := gittest.Files{}, []string{"README.md"}
	for i := range 8 {
		name := fmt.Sprintf("d%d/sub/f%d", i/4, i)
		files[name], want = name, append(want, name)
	}
	c := load(t, githubtest.New(t, gittest.New(t, nil, files), githubtest.Options{TreeLimit: 4}), fstest.MapFS{})
	got, err := c.After.List()
	must(t, err)
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
	for path, wantErr := range map[string]error{"d1/sub/f7": nil, "d1/sub/f0": fs.ErrNotExist, "README.md/x": fs.ErrNotExist} {
		if _, err := c.After.Stat(path); !errors.Is(err, wantErr) {
			t.Errorf("Stat(%s) = %v, want %v", path, err, wantErr)
		}
	}
}

func TestOnlyMatchingCopiesStandInForBlobs(t *testing.T) {
	head := gittest.Files{"added": "one\r\n+two", "same": "new\n", "differs": "NEW\n"}
	server := githubtest.New(t, gittest.New(t, gittest.Files{"same": "old\n", "differs": "OLD\n"}, head), githubtest.Options{})
	c := load(t, server, fstest.MapFS{"same": {Data: []byte("new\n")}, "differs": {Data: []byte("bad\n")}})
	for name, want := range head {
		if got, err := change.ReadFile(c.After, name, change.MiB); string(got) != want {
			t.Errorf("%s = %q, %v; want %q", name, got, err, want)
		}
	}
	if n := strings.Count(strings.Join(server.Requests(), "\n"), "/git/blobs/"); n != 1 {
		t.Errorf("fetched %d blobs, want 1", n)
	}
	if _, err := change.ReadFile(c.After, "same", 3); !errors.As(err, new(*change.TooLargeError)) {
		t.Errorf("over the limit: %v", err)
	}
}

func TestFailedFetchIsNotAbsence(t *testing.T) {
	server := githubtest.New(t, gittest.New(t, nil, gittest.Files{"a": "a\n"}), githubtest.Options{})
	server.Inject(githubtest.Fault{Path: "/git/trees/|/compare/", Status: 404})
	c := load(t, server, fstest.MapFS{})
	for _, tree := range []change.Tree{c.Before, c.After, c.Base} {
		if _, err := tree.Stat("missing"); err == nil || errors.Is(err, fs.ErrNotExist) {
			t.Errorf("Stat = %v, want a failure to fetch", err)
		}
	}
}
