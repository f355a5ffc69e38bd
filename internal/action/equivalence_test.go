package action

import (
	"flag"
	"fmt"
	"os"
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
		event.Head = repo.SHA("feature")

		local, err := git.Open(t.Context(), repo.Dir)
		f.must(err)
		defer local.Close()
		fromGit, err := local.Change(git.Range{Base: "main", Head: "feature"})
		f.must(err)

		server := githubtest.New(f, repo, githubtest.Options{BaseLags: true, TreeLimit: rapid.SampledFrom([]int{1000, 8}).Draw(rt, "tree limit")})
		client, err := github.NewClient(server.URL, "acme/shop", githubtest.Token)
		f.must(err)
		source, err := client.Load(t.Context(), event, fstest.MapFS{})
		f.must(err)

		fromGit.Texts = source.Change.Texts // git has no title or body
		if diff := cmp.Diff(fromGit.Files, source.Change.Files, cmpopts.IgnoreFields(change.File{}, "Blob")); diff != "" {
			rt.Fatalf("files (-git +API):\n%s", diff)
		}
		if diff := cmp.Diff(f.judge(fromGit), f.judge(source.Change)); diff != "" {
			rt.Fatalf("report (-git +API):\n%s", diff)
		}
	})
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
