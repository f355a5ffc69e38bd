package githubtest

import (
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"net/url"
	"os"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-github/v60/github"

	"github.com/gatepost-action/gatepost/internal/testutil/gittest"
)

func connect(s *Server, token string) *github.Client {
	client := github.NewClient(&http.Client{}).WithAuthToken(token)
	client.BaseURL, _ = url.Parse(s.URL + "/")
	return client
}

func must[T any](value T, _ *github.Response, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// status is 0 when there was no answer.
func status[T any](_ T, resp *github.Response, _ error) int {
	if resp == nil {
		return 0
	}
	return resp.StatusCode
}

func equal[T any](t *testing.T, what string, got, want T) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("%s (-want +got):\n%s", what, diff)
	}
}

func TestLongListsAreCut(t *testing.T) {
	head := gittest.Files{}
	for i := range 3001 {
		head[fmt.Sprintf("gen/%d", i)] = ""
	}
	s := New(t, gittest.New(t, nil, head), Options{Prefix: "/api/v3", TreeLimit: 10})
	c, ctx := connect(s, Token), t.Context()

	equal(t, "changed_files", must(c.PullRequests.Get(ctx, "acme", "shop", 7)).GetChangedFiles(), 3001)
	files, resp, err := c.PullRequests.ListFiles(ctx, "acme", "shop", 7, &github.ListOptions{PerPage: 500})
	if err != nil {
		t.Fatal(err)
	}
	equal(t, "page size, next and last", []int{len(files), resp.NextPage, resp.LastPage}, []int{100, 2, 30})
	equal(t, "Link is under the prefix", strings.HasPrefix(resp.Header.Get("Link"), "<"+s.URL+"/repos/"), true)

	for page, want := range map[int]int{1: 300, 2: 0} {
		compared := must(c.Repositories.CompareCommits(ctx, "acme", "shop", "main", "feature", &github.ListOptions{Page: page}))
		equal(t, "compared files", len(compared.Files), want)
	}
	equal(t, "a commit's files", len(must(c.Repositories.GetCommit(ctx, "acme", "shop", "feature", nil)).Files), 300)

	tree := must(c.Git.GetTree(ctx, "acme", "shop", "feature", true))
	equal(t, "tree entries", len(tree.Entries), 10)
	equal(t, "truncated", tree.GetTruncated(), true)
	equal(t, "size", tree.Entries[0].GetSize(), len("# Shop\n"))
}

func TestFiles(t *testing.T) {
	repo := gittest.New(t,
		gittest.Files{"edited": "a\n", "link": "text\n", "old": "moved\n", "removed": "-- gone\n"},
		gittest.Files{
			"big": strings.Repeat("line\n", 3001), "binary": "\x00\x01", "edited": "b\n", "link": gittest.Symlink("big"),
			"new": "moved\n", "old": gittest.Deleted, "removed": gittest.Deleted,
		})
	c := connect(New(t, repo, Options{}), Token)

	var got []string
	for _, f := range must(c.PullRequests.ListFiles(t.Context(), "acme", "shop", 7, nil)) {
		got = append(got, fmt.Sprintf("%s %s>%s +%d -%d %s",
			f.GetStatus(), f.GetPreviousFilename(), f.GetFilename(), f.GetAdditions(), f.GetDeletions(), f.GetPatch()))
	}
	equal(t, "files", got, []string{
		"added >big +3001 -0 ",
		"added >binary +0 -0 ",
		"modified >edited +1 -1 @@ -1 +1 @@\n-a\n+b",
		"changed >link +1 -1 @@ -1 +0,0 @@\n-text\n@@ -0,0 +1 @@\n+big\n\\ No newline at end of file",
		"renamed old>new +0 -0 ",
		"removed >removed +0 -1 @@ -1 +0,0 @@\n--- gone",
	})
}

func TestLaterCommitsShow(t *testing.T) {
	repo := gittest.New(t, nil, gittest.Files{"a": "a\n"})
	s := New(t, repo, Options{})
	c, ctx := connect(s, Token), t.Context()
	tip := func(branch string) string {
		return must(c.Git.GetRef(ctx, "acme", "shop", "heads/"+branch)).GetObject().GetSHA()
	}

	equal(t, "main before", tip("main"), repo.SHA("main"))
	main, feature := repo.CommitOnMain(gittest.Files{"b": "b\n"}), repo.Commit(gittest.Files{"c": "c\n"})
	equal(t, "tips", []string{tip("main"), tip("feature")}, []string{main, feature})
	equal(t, "blob", string(must(c.Git.GetBlobRaw(ctx, "acme", "shop", repo.SHA("main:b")))), "b\n")

	history := must(c.Repositories.ListCommits(ctx, "acme", "shop", &github.CommitsListOptions{SHA: s.MergeGroupEvent().SHA, Path: "c"}))
	equal(t, "commits that touch c", len(history), 1)
}

func TestWrites(t *testing.T) {
	repo := gittest.New(t, nil, gittest.Files{})
	s := New(t, repo, Options{})
	c, ctx := connect(s, Token), t.Context()
	output := func(summary string, annotations int) *github.CheckRunOutput {
		out := &github.CheckRunOutput{Title: new("Title"), Summary: &summary}
		for range annotations {
			out.Annotations = append(out.Annotations, &github.CheckRunAnnotation{
				Path: new("a"), StartLine: new(1), EndLine: new(1), AnnotationLevel: new("failure"), Message: new("Bad."),
			})
		}
		return out
	}

	run := must(c.Checks.CreateCheckRun(ctx, "acme", "shop", checkRequest{Name: "n", HeadSHA: repo.SHA("feature"), Output: output("s", 50)}))
	run = must(c.Checks.UpdateCheckRun(ctx, "acme", "shop", run.GetID(), github.UpdateCheckRunOptions{Output: output("s", 1)}))
	equal(t, "annotations", run.GetOutput().GetAnnotationsCount(), 51)

	for what, update := range map[string]github.UpdateCheckRunOptions{
		"51 annotations":      {Output: output("s", 51)},
		"a summary, in bytes": {Output: output(strings.Repeat("é", 32768), 0)},
		"no conclusion":       {Status: new("completed")},
	} {
		equal(t, what, status(c.Checks.UpdateCheckRun(ctx, "acme", "shop", run.GetID(), update)), 422)
	}
	long := &github.IssueComment{Body: new(strings.Repeat("x", 65537))}
	equal(t, "a long comment", status(c.Issues.CreateComment(ctx, "acme", "shop", 7, long)), 422)

	s.mu.Lock()
	defer s.mu.Unlock()
	equal(t, "rejections that would fail the test", len(s.rejected), 4)
	s.rejected = nil
}

func TestAccess(t *testing.T) {
	s := New(t, gittest.New(t, nil, gittest.Files{}), Options{Fork: true})
	c, ctx := connect(s, Token), t.Context()
	equal(t, "a wrong token", status(connect(s, "wrong").PullRequests.Get(ctx, "acme", "shop", 7)), 401)
	equal(t, "an app asks who it is", status(c.Users.Get(ctx, "")), 403)
	equal(t, "a fork writes", status(c.Issues.CreateComment(ctx, "acme", "shop", 7, &github.IssueComment{Body: new("Hi")})), 403)
}

func TestFaults(t *testing.T) {
	s := New(t, gittest.New(t, nil, gittest.Files{}), Options{})
	s.Inject(Fault{Method: "POST", Path: "/comments$", Skip: 1, Times: 1, Status: 502, AfterEffect: true})
	s.Inject(Fault{Method: "POST", Skip: 1, Times: 1})
	c := connect(s, Token)

	var got []int
	for range 4 {
		got = append(got, status(c.Issues.CreateComment(t.Context(), "acme", "shop", 7, &github.IssueComment{Body: new("Hi")})))
	}
	equal(t, "statuses", got, []int{201, 502, 0, 201})
	equal(t, "comments", len(s.Comments()), 3)
}

func TestJobOutputs(t *testing.T) {
	s := New(t, gittest.New(t, nil, gittest.Files{}), Options{})
	job := s.Job(s.PullRequestEvent("pull_request"), nil)
	if err := os.WriteFile(job.Getenv("GITHUB_OUTPUT"), []byte("a=1<<2\n\nb<<E=F\nx=y\n\nE=F\n"), 0o644); err != nil {
		t.Fatal(err)
	}
	equal(t, "outputs", job.Outputs(), map[string]string{"a": "1<<2", "b": "x=y\n"})
}

// A cancelled job hangs up wherever it is, even within the body of a request.
func TestHangingUpIsNotAnInvalidRequest(t *testing.T) {
	s := New(t, gittest.New(t, nil, gittest.Files{"a": ""}), Options{})
	body := io.MultiReader(strings.NewReader(`{"body": "cut o`), iotest.ErrReader(io.ErrUnexpectedEOF))
	request := httptest.NewRequest(http.MethodPost, "/repos/acme/shop/issues/7/comments", body)
	request.Header.Set("Authorization", "Bearer "+Token)
	s.serve(httptest.NewRecorder(), request)
	equal(t, "rejected", s.rejected, nil)
	equal(t, "comments", len(s.Comments()), 0)
}
