package completion

import (
	"fmt"
	"maps"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/gatepost-action/gatepost/internal/change"
	"github.com/gatepost-action/gatepost/internal/format/bmad"
	"github.com/gatepost-action/gatepost/internal/gate"
	"github.com/gatepost-action/gatepost/internal/report"
	"github.com/gatepost-action/gatepost/internal/testutil/changetest"
)

type files = map[string]string

const (
	home   = "docs/sprint-artifacts/"
	cart   = home + "3-5-cart.md"
	sprint = home + "sprint-status.yaml"
)

func storyWith(status, box string, list ...string) files {
	text := "# Story 3.5\n\nStatus: " + status + "\n\n## Tasks\n\n- [" + box + "] Total it\n\n## Dev Agent Record\n\n### File List\n\n"
	if list != nil {
		text += "- " + strings.ReplaceAll(strings.Join(list, "\n- "), "'", "`") + "\n"
	}
	return files{cart: text}
}

// artifactOf returns an artifact whose further fields start on line 2.
func artifactOf(agent, status, fields string) files {
	fields = strings.ReplaceAll(fields, "'", `"`)
	content := fmt.Sprintf("{\"story_key\": \"3-5\", \"agent\": %q, \"status\": %q,\n%s \"x\": 0}", agent, status, fields)
	return files{home + "completions/3-5-" + agent + ".json": content}
}

func merge(sets ...files) files {
	merged := files{}
	for _, set := range sets {
		maps.Copy(merged, set)
	}
	maps.DeleteFunc(merged, func(_, content string) bool { return content == "" })
	return merged
}

func changeOf(base, edits files) *change.Change {
	base = merge(files{"src/old.go": "old", ".gitignore": "dist/\n"}, storyWith("in-progress", " "), base)
	c := changetest.New(base, merge(base, edits))
	c.Commits = func() ([]change.Commit, error) { return []change.Commit{{ID: "abcdef12"}}, nil }
	return c
}

// faults lists each finding's rule and line, with a ? after one that only warns.
func faults(r *report.Report) string {
	var list []string
	for _, result := range r.Results {
		for _, f := range result.Findings {
			list = append(list, fmt.Sprintf("%s:%d%s", result.Rule, f.Line, map[report.Severity]string{report.Warning: "?"}[f.Severity]))
		}
		if result.Status == report.Errored {
			return result.Reason
		}
	}
	return strings.Join(list, " ")
}

var (
	code  = files{"src/cart.go": "cart"}
	built = merge(code, artifactOf("builder", "SUCCESS", "'files_created': ['src/cart.go'],"))
	done  = storyWith("done", "x", "'src/cart.go'")
)

func TestChange(t *testing.T) {
	builder := func(fields string) files { return merge(code, artifactOf("builder", "SUCCESS", fields)) }
	fixer := func(fields string) files { return merge(built, artifactOf("fixer", "SUCCESS", fields)) }
	for name, tc := range map[string]struct {
		base, edits files
		want        string
	}{
		"true claims":          {nil, merge(fixer("'git_commit': 'ABCDEF1',"), done), ""},
		"a ghost":              {nil, builder("'files_created': ['src/cart.go',\n'src/ghost.go'],"), "claimed_files_exist:3"},
		"an untouched file":    {nil, builder("'files_modified': ['src/cart.go', 'src/old.go'],"), "claimed_files_changed:2"},
		"absolute and ignored": {nil, builder("'files_created': ['/home/ci/shop/src/cart.go', 'dist/a.js'],"), ""},
		"a stray":              {nil, merge(built, files{"src/x.go": "x", "go.sum": "s", "src/old.go": ""}), "changed_files_claimed:0?"},
		"merged earlier":       {built, merge(artifactOf("builder", "SUCCESS", "'files_created': ['src/cart.go'], 'y': 1,")), ""},
		"a partial fixer":      {nil, artifactOf("fixer", "PARTIAL", ""), "artifact_succeeded:1"},
		"failing tests":        {nil, fixer("'tests': {'passing': 4, 'failing': 1},"), "tests_consistent:2"},
		"a failing suite":      {nil, fixer("'tests': {'unit': {'passing': 4, 'failing': 1}},"), "tests_consistent:2"},
		"a bare namesake":      {nil, builder("'files_created': ['cart.go'],"), "claimed_files_exist:2"},
		"skipped tests":        {nil, fixer("'tests': {'passing': 4, 'skipped': 1, 'total': 5},"), ""},
		"too many tests": {
			nil, artifactOf("inspector", "FAIL", "'tests': {'passing': 4, 'failing': 2, 'total': 5},"), "tests_consistent:2",
		},
		"another commit":      {nil, fixer("'git_commit': '1234567',"), "commit_exists:2?"},
		"issues, in progress": {nil, artifactOf("reviewer", "ISSUES_FOUND", "'must_fix': [{}],"), ""},
		"issues, finished": {
			nil, merge(built, done, artifactOf("reviewer", "ISSUES_FOUND", "'must_fix': [{}],")), "artifact_present:3 artifact_succeeded:2",
		},
		"not JSON":            {nil, files{home + "completions/3-5-fixer.json": "{\n["}, "artifact_valid:2"},
		"no artifacts at all": {nil, files{"shell/completions/git.json": "{", home + "completions/3-5-progress.json": "{}"}, ""},
		"stories alone":       {nil, merge(code, done), ""},
		"artifacts deleted": {
			files{home + "completions/README.md": "x"}, merge(code, done, files{home + "completions/README.md": ""}),
			"artifact_present:3 artifact_present:3",
		},
		"nothing reconciled":  {nil, storyWith("review", " "), "story_reconciled:5 story_reconciled:9"},
		"finished long ago":   {storyWith("done", " "), files{cart: storyWith("done", " ")[cart] + "\n"}, ""},
		"a planned File List": {nil, storyWith("ready-for-dev", " ", "'src/ghost.go'"), ""},
		"a plan that came due": {
			storyWith("drafted", " ", "'src/ghost.go'"), storyWith("done", "x", "'src/ghost.go'"), "claimed_files_exist:13",
		},
		"a loose File List":     {nil, merge(code, storyWith("done", "x", "'cart.go'", "'src/*.go'", "'src/'", "'src/gone.go' (deleted)")), ""},
		"not deleted after all": {nil, storyWith("done", "x", "'src/old.go' (deleted)"), "claimed_files_changed:13?"},
		"finished in the sprint": {
			nil, files{sprint: "development_status:\n  3-5-cart: done\n  3-5-0-cart: backlog\n"}, "story_reconciled:5 story_reconciled:9",
		},
		"3-5-0 is not 3-5": {nil, files{sprint: "development_status:\n  3-5-0-cart: done\n"}, "story_reconciled:2?"},
		"a broken sprint":  {nil, files{sprint: "a: 1\nb: ["}, sprint + ", line 2"},
		"two stories, one key": {
			nil, merge(storyWith("done", "x", "'a.go'"), files{home + "3-5-other.md": storyWith("done", "x", "'b.go'")[cart]}),
			"claimed_files_exist:13 claimed_files_exist:13",
		},
		"an ambiguous key": {files{home + "3-5-other.md": done[cart]}, built, "the key 3-5 is ambiguous"},
	} {
		c := changeOf(tc.base, tc.edits)
		got := faults(Gate{}.Check(c, gate.Env{Policy: c.Base}))
		if got != tc.want && (!strings.Contains(tc.want, " ") || strings.Contains(tc.want, ":") || !strings.HasPrefix(got, tc.want)) {
			t.Errorf("%s: got %q, want %q", name, got, tc.want)
		}
	}
}

func TestVerify(t *testing.T) {
	c := changeOf(nil, merge(built, artifactOf("fixer", "FAILED", "")))
	for after, want := range map[bmad.Role]string{
		bmad.Builder:   "",
		bmad.Inspector: "artifact_present:0",
		bmad.Fixer:     "artifact_succeeded:1",
		"":             "artifact_succeeded:1 story_reconciled:5 story_reconciled:9",
	} {
		if r, err := (Gate{}).Verify(c, gate.Env{}, "3.5", after); err != nil || faults(r) != want {
			t.Errorf("after %q: got %q, %v; want %q", after, faults(r), err, want)
		}
	}
}

func TestClaimsStandBesideChanges(t *testing.T) {
	c := changeOf(nil, merge(built, storyWith("in-progress", " ", "'src/cart.go'", "'src/old.go' (modified)"), files{"x.go": "x"}))
	want := []report.Story{{Key: "3-5", Files: []report.StoryFile{
		{Path: "src/cart.go", Claimed: []string{"created (builder)", "listed (File List)"}, Actual: "added"},
		{Path: "src/old.go", Claimed: []string{"modified (File List)"}, Actual: "unchanged"},
		{Path: "x.go", Actual: "added"},
	}}}
	if diff := cmp.Diff(want, Gate{}.Check(c, gate.Env{}).Stories); diff != "" {
		t.Error(diff)
	}
}

func TestOpen(t *testing.T) {
	tree := changetest.Tree(merge(files{home + "3-5-2-factor.md": "# Story 3.5: Two factors", home + "3-6-1-a.md": "# Story 3.6.1: A"},
		artifactOf("builder", "SUCCESS", "'tests': {'failing': 1},")))
	d, err := Gate{}.Open(tree, "3-5")
	if err != nil || d.StoryPath != home+"3-5-2-factor.md" {
		t.Fatal(d, err)
	}
	if failed := d.FirstFailure(nil, ArtifactSucceeded, TestsConsistent); len(failed) != 1 || failed[0].Rule != "tests_consistent" {
		t.Errorf("failed: %v", failed)
	}
	if d, err := (Gate{}).Open(tree, "3-6"); err != nil || d.Story != nil {
		t.Error(d, err)
	}
}

func TestVerifyLooksNoFurtherThanItsAgent(t *testing.T) {
	c := changeOf(nil, merge(built, files{
		home + "completions/3-5-fixer.json":     "{",
		home + "completions/3-5-inspector.json": `{"story_key": "3-6", "agent": "inspector", "status": "PASS"}`,
	}))
	for after, want := range map[bmad.Role]string{bmad.Builder: "", bmad.Inspector: "artifact_present:1"} {
		if r, err := (Gate{}).Verify(c, gate.Env{}, "3-5", after); err != nil || faults(r) != want {
			t.Errorf("after %s: got %q, %v", after, faults(r), err)
		}
	}
}

func TestLoosens(t *testing.T) {
	const fewer = "asks for fewer artifacts (`completion.require`)"
	builderOnly := Gate{Require: []bmad.Role{bmad.Builder}}
	for _, tt := range []struct {
		old, now Gate
		want     gate.Loosenings
	}{
		{Gate{}, Gate{Dir: "work"}, nil},
		{builderOnly, Gate{Require: []bmad.Role{bmad.Builder, bmad.Fixer}}, nil},
		{Gate{}, builderOnly, gate.Loosenings{fewer}},
		{builderOnly, Gate{}, gate.Loosenings{fewer}},
		{Gate{Dir: "work"}, Gate{}, gate.Loosenings{"changes `completion.dir`"}},
	} {
		if diff := cmp.Diff(tt.want, tt.now.Loosens(tt.old)); diff != "" {
			t.Errorf("%+v to %+v: %s", tt.old, tt.now, diff)
		}
	}
}
