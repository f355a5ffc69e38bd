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
	return loadEvent(t, server, server.PullRequestEvent("pull_request"), workspace)
}

func loadEvent(t *testing.T, server *githubtest.Server, e githubtest.Event, workspace fs.FS) *change.Change {
	t.Helper()
	job := server.Job(e, nil)
	payload, err := os.ReadFile(job.Getenv("GITHUB_EVENT_PATH"))
	must(t, err)
	event, err := ParseEvent(job.Getenv("GITHUB_EVENT_NAME"), payload, e.SHA)
	must(t, err)
	client, err := NewClient(server.URL, "acme/shop", githubtest.Token)
	must(t, err)
	source, err := client.Load(t.Context(), event, workspace)
	must(t, err)
	return source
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
		gittest.Files{
			"edit": "2\n3\n", "gone": gittest.Deleted,
			"old": gittest.Deleted, "new": text,
			"old-nul": gittest.Deleted, "new-nul": hidden + "more\n",
		})
	repo.CommitOnMain(gittest.Files{"old": "rewritten on main\n"})
	c := load(t, githubtest.New(t, repo, githubtest.Options{ListedFrom: repo.Git("merge-base", "main", "feature")}), fstest.MapFS{})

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

func TestPullRequestContext(t *testing.T) {
	repo := gittest.New(t, nil, gittest.Files{"a": "a\n"})
	server := githubtest.New(t, repo, githubtest.Options{Title: "Add a", Body: "Because."})
	server.AddComment("maintainer", "Fine.", true)
	server.AddComment("dana", MarkerPrefix+"x -->\nour own report", false)
	server.AddComment("ci[bot]", "Built.", false)
	c := load(t, server, fstest.MapFS{})

	if c.Texts[change.TaskText] != "Add a\n\nBecause." || c.Author != "author" || c.Branch() != "feature" {
		t.Errorf("%q by %s on %s", c.Texts, c.Author, c.Branch())
	}
	commits, err := c.Commits()
	must(t, err)
	if diff := cmp.Diff([]change.Commit{{ID: repo.SHA("feature"), Message: "Change some files"}}, commits); diff != "" {
		t.Error(diff)
	}
	comments, err := c.Conversation.Comments()
	must(t, err)
	want := []change.Comment{{Login: "maintainer", Body: "Fine.", Edited: true}, {Login: "ci[bot]", Body: "Built.", Bot: true}}
	if diff := cmp.Diff(want, comments); diff != "" {
		t.Error(diff)
	}
	for login, want := range map[string]bool{"maintainer": true, "author": true, "visitor": false} {
		if got, err := c.Conversation.CanWrite(login); got != want || err != nil {
			t.Errorf("CanWrite(%s) = %v, %v", login, got, err)
		}
	}
}

func TestWhatTheAuthorChoosesIsMarked(t *testing.T) {
	repo := gittest.New(t, nil, gittest.Files{"a": "a\n"})
	for _, tc := range []struct {
		login, askedBy string
		want           change.Party
	}{
		{"maintainer", "", change.SecondPerson}, {"AUTHOR", "", change.Author}, {"labeller[bot]", "", change.Bot},
		{"maintainer", "asker", change.SecondPerson}, {"asker", "asker", change.Author},
	} {
		options := githubtest.Options{Labels: []string{"safe"}, LabelledBy: tc.login, AskedBy: tc.askedBy, Fork: true}
		c := load(t, githubtest.New(t, repo, options), fstest.MapFS{})
		labels, err := c.Labels()
		must(t, err)
		if diff := cmp.Diff([]change.Label{{Name: "safe", AppliedBy: tc.want}}, labels); diff != "" {
			t.Errorf("labelled by %s:\n%s", tc.login, diff)
		}
		if c.Branch != nil {
			t.Error("a fork's branch has a name")
		}
	}
}

func TestPushPastTheEndOfTheList(t *testing.T) {
	text := func(word string) string { return strings.Repeat(word+" is on this line\n", 20) }
	base := gittest.Files{"z/edited": "1\n", "z/gone": "x\n", "z/old": text("same"), "z/older": text("alike")}
	head := gittest.Files{
		"z/edited": "2\n", "z/gone": gittest.Deleted,
		"z/old": gittest.Deleted, "z/new": text("same"),
		"z/older": gittest.Deleted, "z/newer": text("alike") + "more\n",
	}
	for i := range maxComparedFiles {
		head[fmt.Sprint("a/", i)] = fmt.Sprintln(i)
	}
	repo := gittest.New(t, base, head)
	want := []change.File{
		{Path: "z/edited", Status: change.Modified},
		{Path: "z/gone", Status: change.Deleted},
		{Path: "z/new", OldPath: "z/old", Status: change.Renamed},
		{Path: "z/newer", OldPath: "z/older", Status: change.Renamed, Edited: true},
	}
	for _, treeLimit := range []int{1000, 10} {
		server := githubtest.New(t, repo, githubtest.Options{TreeLimit: treeLimit})
		c := loadEvent(t, server, server.PushEvent("refs/heads/feature", repo.SHA("main"), repo.SHA("feature")), fstest.MapFS{})
		if diff := cmp.Diff(want, c.Files[maxComparedFiles:]); diff != "" {
			t.Errorf("with trees of up to %d entries:\n%s", treeLimit, diff)
		}
		hunks, err := c.Lines.Hunks(want[3])
		must(t, err)
		if diff := cmp.Diff(change.Hunks{{At: 21, Added: []change.Line{{Number: 21, Text: "more"}}}}, hunks); diff != "" {
			t.Error(diff)
		}
	}
}

func TestPushedCommitsAreOldestFirst(t *testing.T) {
	repo := gittest.New(t, nil, gittest.Files{"a": "a\n"})
	root, first, second := repo.SHA("main"), repo.SHA("feature"), repo.Commit(gittest.Files{"b": "b\n"})
	server := githubtest.New(t, repo, githubtest.Options{})
	for ref, want := range map[string][]string{"feature": {first, second}, "main": {root, first, second}} {
		source := loadEvent(t, server, server.PushEvent("refs/heads/"+ref, strings.Repeat("0", 40), second), fstest.MapFS{})
		commits, err := source.Commits()
		must(t, err)
		var got []string
		for _, commit := range commits {
			got = append(got, commit.ID)
		}
		if diff := cmp.Diff(want, got); diff != "" {
			t.Errorf("the first push of %s:\n%s", ref, diff)
		}
	}
}
