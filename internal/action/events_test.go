package action

import (
	"fmt"
	"os"
	"strings"
	"sync"
	"testing"

	"github.com/gatepost-action/gatepost/internal/testutil/githubtest"
	"github.com/gatepost-action/gatepost/internal/testutil/gittest"
)

var noCommit = strings.Repeat("0", 40)

func TestMergeQueue(t *testing.T) {
	t.Parallel()
	f := newFixture(t, gittest.Files{"a": "a\n"}, githubtest.Options{})
	f.repo.CommitOnMain(gittest.Files{"sealed/ahead": "another entry's\n"})
	event := f.MergeGroupEvent()
	f.run(f.Job(event, nil), 0, "pass", "Pull request 7 at `"+f.repo.SHA("feature")[:7])
	f.repo.CommitOnMain(gittest.Files{policyFile: strings.Replace(rules, "[sealed/]", "[a]", 1)})
	f.run(f.Job(event, nil), 2, "fail")
	if checks := f.CheckRuns(); len(checks) != 2 || checks[1].HeadSHA != event.SHA || len(f.Comments()) != 0 {
		t.Errorf("posted %v and %v", checks, f.Comments())
	}

	job := f.Job(event, nil)
	payload := `{"merge_group": {"head_sha": "a", "base_ref": "refs/heads/main", "head_ref": "refs/heads/queue/7"}}`
	if err := os.WriteFile(job.Env["GITHUB_EVENT_PATH"], []byte(payload), 0o600); err != nil {
		t.Fatal(err)
	}
	f.run(job, 1, "error", "head_ref")
}

func TestPush(t *testing.T) {
	t.Parallel()
	f := newFixture(t, gittest.Files{"sealed/new": "a\n"}, githubtest.Options{})
	root, bad := f.repo.SHA("main"), f.repo.SHA("feature")
	later := f.repo.Commit(gittest.Files{"b": "b\n"})
	rewritten := f.repo.Git("commit-tree", later+"^{tree}", "-p", bad, "-m", "Reworded")
	orphan := f.repo.Git("commit-tree", later+"^{tree}", "-m", "Orphan")
	gone := strings.Repeat("1", 40)
	tests := []struct {
		name, ref, before, after string
		code                     int
	}{
		{"range", "heads/feature", root, bad, 2},
		{"only the range", "heads/feature", bad, later, 0},
		{"new branch", "heads/feature", noCommit, later, 2},
		{"forced", "heads/feature", later, rewritten, 2},
		{"forced over a lost commit", "heads/feature", gone, later, 2},
		{"orphan", "heads/pages", noCommit, orphan, 2},
		{"first push", "heads/main", noCommit, root, 2},
		{"default branch forced", "heads/main", gone, root, 2},
		{"released tag", "tags/v1", noCommit, root, 0},
		{"moved tag", "tags/main", bad, later, 2},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			f := fixture{f.Server, t, f.repo}
			job := f.Job(f.PushEvent("refs/"+test.ref, test.before, test.after), nil)
			f.run(job, test.code, map[int]string{0: "pass", 2: "fail"}[test.code], "No comment")
			if checks := f.CheckRuns(); checks[len(checks)-1].HeadSHA != test.after {
				t.Errorf("posted on %s", checks[len(checks)-1].HeadSHA)
			}
		})
	}
	f.run(f.Job(f.PushEvent("refs/heads/feature", later, noCommit), nil), 0, "pass", "was deleted")
	if len(f.CheckRuns()) != len(tests) || len(f.Comments()) != 0 {
		t.Errorf("posted %d check runs and %v", len(f.CheckRuns()), f.Comments())
	}
}

func TestHeadMovesWhileBlobsAreRead(t *testing.T) {
	t.Parallel()
	var f fixture
	push := sync.OnceFunc(func() { f.repo.Commit(gittest.Files{"sealed/a": "a\n"}) })
	f = newFixture(t, gittest.Files{"a": "a\n"}, githubtest.Options{OnRequest: func(_, path string) {
		if strings.Contains(path, "/git/blobs/") {
			push()
		}
	}})
	f.run(f.job(nil), 1, "error", "superseded")
	if len(f.Comments()) != 0 {
		t.Error("the older run commented")
	}
}

func TestRenamesPastTheList(t *testing.T) {
	t.Parallel()
	const policy = "execute: {guardrails: [{id: stay, description: Stay., forbid: {paths: [z/], status: [renamed]}}]}"
	for _, test := range []struct {
		moved, code      int
		verdict, mention string
	}{{2, 2, "fail", "`z/old1` was renamed to `z/new1`"}, {60, 1, "error", "renamed"}} {
		base, head := gittest.Files{policyFile: policy}, gittest.Files{}
		for i := range 300 {
			head[fmt.Sprint("a/", i)] = fmt.Sprintln(i)
		}
		for i := range test.moved {
			text := strings.Repeat(fmt.Sprintln("a line of file", i), 9)
			base[fmt.Sprint("z/old", i)], head[fmt.Sprint("z/old", i)], head[fmt.Sprint("z/new", i)] = text, gittest.Deleted, text+"more\n"
		}
		repo := gittest.New(t, base, head)
		f := fixture{githubtest.New(t, repo, githubtest.Options{TreeLimit: 100}), t, repo}
		f.run(f.Job(f.PushEvent("refs/heads/feature", noCommit, repo.SHA("feature")), nil), test.code, test.verdict, test.mention)
	}
}

func TestAPushCannotRemoveThePolicyThatJudgesIt(t *testing.T) {
	t.Parallel()
	f := newFixture(t, gittest.Files{}, githubtest.Options{})
	before := f.repo.SHA("main")
	after := f.repo.CommitOnMain(gittest.Files{policyFile: gittest.Deleted, "sealed/new": "new\n"})
	f.run(f.Job(f.PushEvent("refs/heads/main", before, after), nil), 2, "fail", "sealed/new")
}

func TestAQueuedCommitDoesNotGetANewerHeadsVerdict(t *testing.T) {
	t.Parallel()
	f := newFixture(t, gittest.Files{"sealed/new": "new\n"}, githubtest.Options{})
	queued := f.MergeGroupEvent()
	f.repo.Commit(gittest.Files{"sealed/new": gittest.Deleted})
	f.run(f.Job(queued, nil), 1, "error", "superseded")
}

func TestAStaleRunThatFailsLeavesTheCommentAlone(t *testing.T) {
	t.Parallel()
	f := newFixture(t, gittest.Files{"a": "a\n"}, githubtest.Options{})
	stale := f.job(nil)
	f.repo.Commit(gittest.Files{"b": "b\n"})
	f.run(f.job(nil), 0, "pass")
	want := f.Comments()[0].Body
	f.Inject(githubtest.Fault{Method: "GET", Path: "/pulls/7$", Times: 1, Status: 404})
	f.run(stale, 1, "error")
	if got := f.Comments()[0].Body; got != want {
		t.Errorf("the comment became:\n%s", got)
	}
}

func TestAStackIsJudgedByItsTrunksPolicy(t *testing.T) {
	t.Parallel()
	for trunk, code := range map[string]int{"": 0, "main": 2} {
		f := newFixture(t, gittest.Files{policyFile: "version: 1\n", "sealed/lower": "a\n"}, githubtest.Options{Base: "lower", Trunk: trunk})
		f.repo.Git("branch", "lower")
		f.repo.Commit(gittest.Files{"sealed/upper": "b\n"})
		events := []githubtest.Event{f.PullRequestEvent("pull_request")}
		if trunk != "" { // it is queued for the trunk
			events = append(events, f.MergeGroupEvent())
		}
		for _, event := range events {
			if got, log := f.execute(f.Job(event, nil)); got != code || strings.Contains(log, "sealed/lower") {
				t.Errorf("with the trunk %q: exit %d\n%s", trunk, got, log)
			}
		}
	}
}

func TestAListThatGitHubCannotGiveOrHasNotUpdated(t *testing.T) {
	t.Parallel()
	f := newFixture(t, gittest.Files{"sealed/new": "a\n"}, githubtest.Options{DiffTooLarge: true})
	f.run(f.job(nil), 2, "fail", "sealed/new")

	// Main takes the first commit, and the second undoes it.
	opened, first := f.repo.SHA("main"), f.repo.SHA("feature")
	f.repo.Commit(gittest.Files{"sealed/new": gittest.Deleted})
	f.repo.Git("branch", "--force", "main", first)
	f.Server = githubtest.New(t, f.repo, githubtest.Options{ListedFrom: opened})
	f.run(f.job(nil), 2, "fail", "`sealed/new` was deleted")
}

func TestAMergedPullRequestIsJudgedAsItWas(t *testing.T) {
	t.Parallel()
	f := newFixture(t, gittest.Files{"specs/a.md": spec + "\nTODO: more.\n"}, githubtest.Options{})
	opened := f.repo.SHA("main")
	f.repo.Git("branch", "--force", "main", "feature")
	f.Server = githubtest.New(t, f.repo, githubtest.Options{ListedFrom: opened, Merged: true})
	f.run(f.job(nil), 2, "fail", "no_todo_markers", "merged already")
}

func TestAPushedMergeIsNotBlamedForWhatItBrings(t *testing.T) {
	t.Parallel()
	f := newFixture(t, gittest.Files{"sealed/earlier": "pushed before\n"}, githubtest.Options{})
	before := f.repo.SHA("feature")
	f.repo.CommitOnMain(gittest.Files{"sealed/theirs": "a\n"})
	f.repo.Git("merge", "--no-edit", "main")
	f.run(f.Job(f.PushEvent("refs/heads/feature", before, f.repo.SHA("feature")), nil), 0, "pass")
	f.run(f.Job(f.PushEvent("refs/heads/feature", before, f.repo.Commit(gittest.Files{"sealed/ours": "b\n"})), nil), 2, "fail", "1 error")
}

func TestAnEditBehindALinkIsJudged(t *testing.T) {
	t.Parallel()
	repo := gittest.New(t,
		gittest.Files{
			"specs/a.md": gittest.Symlink("../docs/a.md"), "docs/a.md": spec, "specs/more": gittest.Symlink("../more"), "more/b.md": spec,
			".claude/agents/c.md": gittest.Symlink("../../c.md"), "c.md": "<step name=\"load\">Read.</step>\n",
		},
		gittest.Files{"docs/a.md": spec + "\nTODO: a.\n", "more/b.md": spec + "\nTODO: b.\n", "c.md": "<step name=\"load\">Read.\n"})
	f := fixture{githubtest.New(t, repo, githubtest.Options{}), t, repo}
	f.run(f.job(nil), 2, "fail", "specs/a.md:15: error", "specs/more/b.md:15: error", ".claude/agents/c.md:1: error")
}

func TestASpecInAnotherFormatIsNotPassedInSilence(t *testing.T) {
	t.Parallel()
	repo := gittest.New(t, gittest.Files{policyFile: "spec: {paths: [design/, 'a,b']}\n"},
		gittest.Files{"design/a.rst": "A\n", "design/a.svg": "<svg/>"})
	f := fixture{githubtest.New(t, repo, githubtest.Options{}), t, repo}
	f.run(f.job(nil), 0, "pass", "design/a.rst: not evaluated", "1 check not evaluated", "`a,b` matches no path")
}
