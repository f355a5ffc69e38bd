package action

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"pgregory.net/rapid"

	"github.com/gatepost-action/gatepost/internal/change"
	"github.com/gatepost-action/gatepost/internal/engine"
	"github.com/gatepost-action/gatepost/internal/render"
	"github.com/gatepost-action/gatepost/internal/source/git"
	"github.com/gatepost-action/gatepost/internal/source/github"
	"github.com/gatepost-action/gatepost/internal/testutil/githubtest"
	"github.com/gatepost-action/gatepost/internal/testutil/gittest"
	"github.com/gatepost-action/gatepost/internal/testutil/proptest"
)

const everyCheck = `execute:
  guardrails:
    - {id: added, description: A., forbid: {status: [added], except: [fill/]}}
    - {id: edited, description: B., forbid: {status: [modified]}}
    - {id: moved, description: C., forbid: {status: [renamed, deleted]}}
    - {id: below, description: D., forbid: {paths: ['lib/*/']}}
    - {id: lines, description: E., forbid: {adds: 'mark|commit'}}
    - {id: lost, description: L., forbid: {paths: [src/], removes: mark}}
    - {id: whole, description: M., forbid: {contains: mark, lacks: commit}}
    - {id: code, description: N., forbid: {adds: mark, in: code}}
    - {id: entered, description: K., forbid: {paths: [lib/], adds: mark}}
    - {id: tested, description: F., require: {when: {paths: [src/]}, then: [{paths: [lib/]}]}}
    - {id: small, description: G., limit: {files: 1, additions: 1, deletions: 1}}
    - {id: modules, description: H., dependencies: {allow: [react]}}
    - {id: commits, description: I., text: {in: commits, must_match: '^fix'}}
    - {id: scripted, description: J., script: counts.star}
`

const countsScript = `def check(change):
    return ["%s %s +%d -%d" % (f.path, f.status, f.additions, f.deletions) for f in change.files if not f.path.startswith("fill/")]
`

var oddPaths = []string{
	"src/a.go", "src/my file.go", "src/café.txt", "src/q\"uo\\te", "src/new\nline", "src/v1..2#?%",
	"lib/x", "lib/y", "specs/a.md", "specs/b c.md", "specs/deep/c.md",
}

// drawContent draws a file of any kind. Its lines hold name, so that only the
// renames that were drawn are found.
func drawContent(t *rapid.T, name string) string {
	var lines strings.Builder
	for _, n := range rapid.SliceOfNDistinct(rapid.IntRange(0, 9), 0, 8, rapid.ID).Draw(t, "lines") {
		fmt.Fprintf(&lines, "mark %d of %q\n", n, name)
	}
	text := lines.String()
	kinds := []string{
		text, text + "no ending", strings.ReplaceAll(text, "\n", "\r\n"), "\x00\n" + text, "\ufeff" + text, text + "mark caf\xe9\n",
		"\xff\xfe" + strings.Join(strings.Split("mark\nwide\n", ""), "\x00") + "\x00",
		strings.Repeat("\x00\x01", 40) + name,
		spec + "\nTODO: see `src/a.go` and `lib/x`.\n" + text,
		gittest.Symlink("../README.md"), gittest.Symlink("nowhere"),
		gittest.Submodule(change.BlobID([]byte(name + text))),
	}
	return rapid.SampledFrom(kinds).Draw(t, "content")
}

func drawRepository(t *rapid.T, owner gittest.T, filler int) *gittest.Repo {
	base := gittest.Files{policyFile: everyCheck, "counts.star": countsScript, "package.json": "{}\n"}
	head := gittest.Files{"package.json": `{"dependencies": {"left-pad": "1"}}` + "\n"}
	for i := range filler {
		head[fmt.Sprint("fill/", i)] = fmt.Sprintln(i)
	}
	choices := []string{"", "*.go -diff\n"}
	if filler == 0 { // past the list, binary files have no lines whatever git is told
		choices = append(choices, "* diff\n")
	}
	if attributes := rapid.SampledFrom(choices).Draw(t, "attributes"); attributes != "" {
		head[".gitattributes"] = attributes
	}
	for _, name := range oddPaths {
		switch rapid.SampledFrom([]string{"edit", "add", "delete", "rename", "rename and edit", "to folder", "keep"}).Draw(t, name) {
		case "edit":
			base[name], head[name] = drawContent(t, name), drawContent(t, name)
		case "add":
			head[name] = drawContent(t, name)
		case "delete":
			base[name], head[name] = drawContent(t, name), gittest.Deleted
		case "rename":
			base[name] = drawContent(t, name)
			head[name], head[name+".md"] = gittest.Deleted, base[name]
		case "rename and edit":
			base[name] = strings.Repeat(fmt.Sprintf("%q\n", name), 9)
			head[name], head[name+".md"] = gittest.Deleted, base[name]+"mark\n"
		case "to folder":
			base[name], head[name], head[name+"/in"] = drawContent(t, name), gittest.Deleted, "inside "+name
		case "keep":
			base[name] = drawContent(t, name)
		}
	}
	repo := gittest.New(owner, base, head)
	if rapid.Bool().Draw(t, "mode change") {
		repo.Git("update-index", "--chmod=+x", "README.md")
		repo.Git("commit", "--message", "fix the mode")
	}
	if rapid.Bool().Draw(t, "moved base") {
		repo.CommitOnMain(gittest.Files{"lib/x": "from main\n", "specs/main.md": "TODO: later.\n"})
	}
	return repo
}

// A drawnCase is the [gittest.T] of one of rapid's cases, so that its servers stop when the case ends.
type drawnCase struct {
	*rapid.T
	root string
}

func (f drawnCase) TempDir() string {
	dir, err := os.MkdirTemp(f.root, "")
	f.must(err)
	return dir
}

func (f drawnCase) must(err error) {
	f.Helper()
	if err != nil {
		f.Fatal(err)
	}
}

func (f drawnCase) judge(c *change.Change) string {
	r, err := engine.Check(c, c.Base, "", engine.Options{})
	f.must(err)
	r.Notes = nil // they say where the change came from
	var out strings.Builder
	f.must(render.JSON(&out, r))
	return out.String()
}

func TestGitAndAPIGiveTheSameReport(t *testing.T) {
	limitCases(t, "8")
	proptest.Check(t, func(rt *rapid.T) {
		f := drawnCase{rt, t.TempDir()}
		event, filler := github.Event{Pull: 7, BaseRef: "main"}, 0
		if rapid.Bool().Draw(rt, "push past the list") {
			event, filler = github.Event{Kind: github.PushEvent, Ref: "feature", BaseRef: "main"}, 300
		}
		repo := drawRepository(rt, f, filler)
		f.compareSources(repo, event, githubtest.Options{
			ListedFrom: repo.Git("merge-base", "main", "feature"), TreeLimit: rapid.SampledFrom([]int{1000, 8}).Draw(rt, "tree limit"),
		})
	})
}

// drawHistory lets main and feature take turns to edit, move and merge. It returns the tips that main has had.
func drawHistory(t *rapid.T, repo *gittest.Repo) (tips []string) {
	names := []string{"src/a.go", "src/b.go", "lib/a.go", "lib/deep/b.go", "specs/a.md"}
	tips = []string{repo.SHA("main")}
	for step := range rapid.IntRange(3, 8).Draw(t, "steps") {
		branches := rapid.Permutation([]string{"main", "feature"}).Draw(t, "branch, other")
		repo.Git("checkout", "--quiet", branches[0])
		name, other := rapid.SampledFrom(names).Draw(t, "file"), rapid.SampledFrom(names).Draw(t, "other file")
		old, _ := os.ReadFile(filepath.Join(repo.Dir, name))
		switch action := rapid.SampledFrom([]string{"edit", "edit", "move", "delete", "merge", "merge"}).Draw(t, "action"); {
		case action == "merge":
			commit := branches[1] + rapid.SampledFrom([]string{"", "~1"}).Draw(t, "how far")
			if repo.Command("merge", "--no-edit", "--no-ff", commit).Run() != nil {
				repo.Git("reset", "--quiet", "--hard")
			}
		case action == "move" && old != nil && name != other:
			repo.Commit(gittest.Files{name: gittest.Deleted, other: string(old)})
		case action == "delete" && old != nil:
			repo.Commit(gittest.Files{name: gittest.Deleted})
		default:
			repo.Commit(gittest.Files{name: string(old) + strings.Repeat(fmt.Sprintln("mark", step, name), 5)})
		}
		tips = append(tips, repo.SHA("main"))
	}
	repo.Git("checkout", "--quiet", "feature")
	repo.Commit(gittest.Files{"last": "so that the pull request is not merged\n"})
	return tips
}

func TestGitAndAPIAgreeOnHistoriesWithMergesAndRenames(t *testing.T) {
	limitCases(t, "15")
	proptest.Check(t, func(rt *rapid.T) {
		f := drawnCase{rt, t.TempDir()}
		repo := gittest.New(f, gittest.Files{policyFile: everyCheck, "counts.star": countsScript, "src/a.go": "mark\n"}, gittest.Files{})
		tips := drawHistory(rt, repo)
		f.compareSources(repo, github.Event{Pull: 7, BaseRef: "main"}, githubtest.Options{
			ListedFrom: rapid.SampledFrom(tips).Draw(rt, "listed from"), DiffTooLarge: rapid.IntRange(0, 3).Draw(rt, "too large") == 3,
		})
	})
}

// compareSources fails unless git and the API give the same files and the same results for the branch feature.
func (f drawnCase) compareSources(repo *gittest.Repo, event github.Event, options githubtest.Options) {
	event.Head = repo.SHA("feature")
	local, err := git.Open(f.Context(), repo.Dir)
	f.must(err)
	defer local.Close()
	fromGit, err := local.Change(git.Range{Base: "main", Head: "feature"})
	f.must(err)

	client, err := github.NewClient(githubtest.New(f, repo, options).URL, "acme/shop", githubtest.Token)
	f.must(err)
	fromAPI, err := client.Load(f.Context(), event, fstest.MapFS{})
	f.must(err)

	fromGit.Texts = fromAPI.Texts // git has no title or body
	if diff := cmp.Diff(fromGit.Files, fromAPI.Files, cmpopts.IgnoreFields(change.File{}, "Blob")); diff != "" {
		f.Fatalf("files (-git +API):\n%s", diff)
	}
	if diff := cmp.Diff(f.judge(fromGit), f.judge(fromAPI)); diff != "" {
		f.Fatalf("report (-git +API):\n%s", diff)
	}
}

// limitCases lowers rapid's default for one test, as each case builds a
// repository. A number given with -rapid.checks stands.
func limitCases(t *testing.T, n string) {
	checks := flag.Lookup("rapid.checks")
	if checks.Value.String() != checks.DefValue {
		return
	}
	if err := checks.Value.Set(n); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = checks.Value.Set(checks.DefValue) })
}
