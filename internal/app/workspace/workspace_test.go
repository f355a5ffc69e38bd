package workspace_test

import (
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/gatepost-action/gatepost/internal/app/workspace"
	"github.com/gatepost-action/gatepost/internal/gate/spec"
	"github.com/gatepost-action/gatepost/internal/policy"
	"github.com/gatepost-action/gatepost/internal/testutil/gittest"
)

func wantError(t *testing.T, err error, want string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), want) {
		t.Errorf("got %v, want %q", err, want)
	}
}

func openSpecs(t *testing.T, args ...string) *workspace.Specs {
	t.Helper()
	specs, err := workspace.OpenSpecs(t.Context(), "", "", args)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(specs.Close)
	return specs
}

func TestOpenPicksTheRoot(t *testing.T) {
	here := gittest.New(t, gittest.Files{"src/a.go": "", policy.DefaultFile: "waivers: false"}, nil)
	other := gittest.New(t, nil, nil)
	t.Chdir(filepath.Join(here.Dir, "src"))
	for name, tc := range map[string]struct {
		root          string
		files         []string
		want          string
		repo, waivers bool
	}{
		"the current repository":   {"", nil, here.Dir, true, false},
		"the repository of a file": {"", []string{filepath.Join(other.Dir, "README.md")}, other.Dir, true, true},
		"a given repository":       {"..", nil, here.Dir, true, false},
		"a given subfolder":        {".", nil, filepath.Join(here.Dir, "src"), false, true},
	} {
		w, err := workspace.Open(t.Context(), tc.root, tc.files...)
		if err != nil {
			t.Fatalf("%s: %v", name, err)
		}
		want, _ := filepath.EvalSymlinks(tc.want)
		if w.Root != want || (w.History() != nil) != tc.repo || w.Policy.AllowsWaivers() != tc.waivers {
			t.Errorf("%s: got %+v with the policy %+v", name, w, w.Policy)
		}
		if !tc.repo {
			_, err := w.Change("main")
			wantError(t, err, "is not in a git repository")
		}
		w.Close()
	}
}

func TestOpenSpecsRefuses(t *testing.T) {
	broken := gittest.New(t, gittest.Files{policy.DefaultFile: "waiver: false"}, nil)
	t.Chdir(gittest.New(t, gittest.Files{"src/a.go": ""}, nil).Dir)
	for want, tc := range map[string]struct {
		root string
		args []string
	}{
		"nowhere does not exist":        {root: "nowhere"},
		"README.md is a file":           {root: "README.md"},
		"absent.md does not exist":      {args: []string{"absent.md"}},
		"found no specs in src":         {args: []string{"src"}},
		"are in different repositories": {args: []string{"README.md", broken.Dir}},
		`:1: unknown key "waiver"`:      {root: broken.Dir},
	} {
		_, err := workspace.OpenSpecs(t.Context(), tc.root, "", tc.args)
		wantError(t, err, want)
	}
}

func TestSpecsAreNamedFromTheRootAndReadOnce(t *testing.T) {
	repo := gittest.New(t, gittest.Files{"specs/a.md": "# A\n", "specs/b.md": ""}, nil)
	t.Chdir(filepath.Join(repo.Dir, "specs"))
	drafts := openSpecs(t, "b.md", ".", "../specs/a.md").Drafts
	if len(drafts) != 2 || drafts[0].Path != "specs/a.md" || string(drafts[0].Data) != "# A\n" || drafts[1].Path != "specs/b.md" {
		t.Fatalf("got %+v", drafts)
	}
	if drafts[1].Data == nil {
		t.Error("an empty spec looks unreadable")
	}
}

func TestSave(t *testing.T) {
	repo := gittest.New(t, gittest.Files{"specs/a.md": "a", "specs/b.md": "b"}, nil)
	t.Chdir(repo.Dir)
	fixed := []spec.Draft{{Path: "specs/a.md", Data: []byte("A")}, {Path: "specs/b.md", Data: []byte("B")}}

	specs := openSpecs(t, "specs")
	repo.Write(gittest.Files{"specs/b.md": "mine"})
	_, err := specs.Save(fixed)
	wantError(t, err, "specs/b.md changed while it was being fixed")
	if got := repo.Read("specs/a.md") + repo.Read("specs/b.md"); got != "amine" {
		t.Errorf("a refused save left %q", got)
	}

	fixed[1] = specs.Drafts[1]
	saved, err := specs.Save(fixed)
	if got := repo.Read("specs/a.md") + repo.Read("specs/b.md"); saved != 1 || err != nil || got != "Amine" {
		t.Errorf("saved %d (%v), which left %q", saved, err, got)
	}
}

func TestRefreshSeesNewFiles(t *testing.T) {
	repo := gittest.New(t, nil, nil)
	w := openSpecs(t, filepath.Join(repo.Dir, "README.md"))
	before, _ := w.Tree.List()
	repo.Write(gittest.Files{"new.md": ""})
	if after, err := w.Refresh().List(); err != nil || !slices.Equal(after, slices.Concat(before, []string{"new.md"})) {
		t.Errorf("got %q (%v) after %q", after, err, before)
	}
}

func TestShell(t *testing.T) {
	var stderr strings.Builder
	shell := workspace.Shell{Command: `echo "$KEY $1"; cat; echo oops >&2; exit 3`, Stderr: &stderr}
	out, err := shell.Run(t.Context(), "input", []string{"KEY=value"}, "a; b")
	wantError(t, err, "exit status 3")
	if out != "value a; b\ninput" || stderr.String() != "oops\n" {
		t.Errorf("got %q, and %q on stderr", out, &stderr)
	}
	_, err = workspace.Shell{Command: "yes"}.Run(t.Context(), "", nil)
	wantError(t, err, "its output is over the limit")
}

func TestShowDiffEscapesControlCharacters(t *testing.T) {
	var out strings.Builder
	err := workspace.ShowDiff(&out, "/x\ny.md", []byte("a\r\n"), []byte("a\r\n\t\x1b[2J\r\n"))
	if want := "--- a/x\\ny.md\n+++ b/x\\ny.md\n@@ -1 +1,2 @@\n a\n+\t\\x1b[2J\n"; err != nil || out.String() != want {
		t.Errorf("got %q (%v), want %q", &out, err, want)
	}
}
