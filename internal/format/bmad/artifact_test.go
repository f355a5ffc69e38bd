package bmad

import (
	"errors"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/gatepost-action/gatepost/internal/format/data"
)

const head = `{"story_key": "7-2", "agent": "argus", "status": "PASS",` + "\n"

var claims = []struct {
	name, fields string
	want         Artifact
}{
	{"unknown and empty fields", `"mood": [1], "files_created": null, "files_modified": ["", "None"], "tests": {"files": 1, "cases": 3}`,
		Artifact{}},
	{"files", `"files_created": [
		"./a/[id].ts (new)",
		{"path": "b\\c.go:12"}],
		"filesModified": "/src/d.go",
		"files_deleted": [{"file": "app/(old)/"}]`,
		Artifact{Files: []Claim{
			{Path: "a/[id].ts", Line: 3, Action: Created}, {Path: "b/c.go", Line: 4, Action: Created},
			{Path: "/src/d.go", Line: 5, Action: Modified}, {Path: "app/(old)/", Line: 6, Action: Deleted}}}},
	{"tasks", `"tasks_completed": ["A"], "tasks_implemented": [` +
		`{"task": "B", "status": "done", "files": ["b"]}, {"task": "C", "status": "skipped", "files": ["c"]}]`,
		Artifact{Tasks: []string{"A", "B"}, Refuted: []string{"C"}, Files: []Claim{{Path: "b", Line: 2, Action: Listed}}}},
	{"verified tasks", `"task_verification": [{"task": "A", "implemented": true}, {"task": "B", "implemented": false}, {"task": "C"}]`,
		Artifact{Tasks: []string{"A"}, Refuted: []string{"B"}}},
	{"tests", `"tests": {"passed": "4", "failed": 1, "skipped": 0, "total": 5.0, "coverage": "90%"}`,
		Artifact{Tests: []Tests{{Passing: new(4), Failing: new(1), Skipped: new(0), Total: new(5), Coverage: "90%", Line: 2}}}},
	{"added tests", `"tests_added": {"total": 2, "files": ["t"]}`,
		Artifact{Tests: []Tests{{Total: new(2), Line: 2}}, Files: []Claim{{Path: "t", Line: 2, Action: Listed}}}},
	{"checks", `"checks": {"vet": "PASS", "tests": {"passed": false}}`,
		Artifact{Checks: []Check{{"vet", "PASS"}, {"tests", "FAIL"}}, Tests: []Tests{{Failed: true, Line: 2}}}},
	{"issues stated twice", `"issues": {"critical": 1, "high": 2, "low": 9}, "must_fix": [{}, {}]`, Artifact{MustFix: 3, MustFixLine: 2}},
	{"findings", `"findings": [{"severity": "MUST_FIX"}, {"severity": "High"}, {"severity": "STYLE"}]`, Artifact{MustFix: 2, MustFixLine: 2}},
	{"record", `"git_commit": "abc1234", "model": "m", "timestamp": "t", "fixes_applied": ["x", {"description": "y"}]`,
		Artifact{Commit: "abc1234", CommitLine: 2, Model: "m", Timestamp: "t", Fixes: []string{"x", "y"}}},
}

func TestClaims(t *testing.T) {
	identity := cmpopts.IgnoreFields(Artifact{}, "Path", "Text", "StoryKey", "KeyLine", "Agent", "Role", "Status", "Outcome", "StatusLine")
	for _, tt := range claims {
		t.Run(tt.name, func(t *testing.T) {
			text := head + tt.fields + "}"
			if err := validate(t, text); err != nil {
				t.Error(err)
			}
			for _, saved := range []string{text, "\ufeff" + strings.ReplaceAll(text, "\n", "\r\n")} {
				got, err := ParseArtifact("a.json", []byte(saved))
				if diff := cmp.Diff(&tt.want, got, identity); diff != "" {
					t.Error(err, diff)
				}
			}
		})
	}
}

func TestRoleAndOutcome(t *testing.T) {
	for _, tt := range []struct {
		fields  string
		role    Role
		outcome Outcome
	}{
		{`"agent": "Metis", "status": "completed"`, Builder, Succeeded},
		{`"agent": "unheard-of", "status": "Partial"`, Fixer, Partial},
		{`"agent": "argus", "verdict": "✅ PASS"`, Inspector, Succeeded},
		{`"agent": "argus", "status": "completed", "verdict": "FAIL"`, Inspector, Failed},
		{`"agent": "argus", "status": "error", "verdict": "PASS"`, Inspector, Failed},
		{`"agent": "security-reviewer", "status": "ISSUES_FOUND"`, Reviewer, IssuesFound},
		{`"agent": "builder", "status": "not done"`, Builder, Unclear},
	} {
		a, err := ParseArtifact("c/7-2-fixer.json", []byte(`{"story_key": "7-2", `+tt.fields+"}"))
		if err != nil || a.Role != tt.role || a.Outcome != tt.outcome {
			t.Errorf("%s: got %+v, %v", tt.fields, a, err)
		}
	}
}

func TestInvalid(t *testing.T) {
	for text, want := range map[string]string{
		``:                                 "line 1: invalid JSON",
		head + "\n}":                       "line 3: invalid JSON",
		`[]`:                               "line 1: invalid JSON: the file is not a JSON object",
		`{"agent": "a", "status": "PASS"}`: "line 1: `story_key` is missing",
		`{"story_key": "1", "agent": "a"}`: "line 1: `status` is missing",
		`{"story_key": "1", "agent": " "}`: "line 1: `agent` must be a string",
		head + `"files_created": 3}`:       "line 2: `files_created` must be a list of paths",
		head + "\"files_deleted\": [\"a\",\n{}]}": "line 3: `files_deleted` must be a list of paths",
		head + `"tests": {"failing": "some"}}`:    "line 2: `failing` must be a number",
		strings.Repeat(" ", MaxArtifactSize+1):    "line 1: the file is larger than 1 MiB",
	} {
		if _, err := ParseArtifact("a.json", []byte(text)); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
		if validate(t, text) == nil {
			t.Errorf("the schema misses %s", want)
		}
	}
}

func TestSplitName(t *testing.T) {
	for _, tt := range []struct {
		file, stem string
		role       Role
	}{
		{"19-4-builder.json", "19-4", Builder},
		{"19-4-payments-metis.json", "19-4-payments", Builder},
		{"19-4-progress.json", "19-4-progress", Other},
		{"completions/7.2_Fixer.JSON", "7.2", Fixer},
		{"builder.json", "builder", Other},
	} {
		if stem, role := SplitName(tt.file); stem != tt.stem || role != tt.role {
			t.Errorf("SplitName(%q) = %q, %q", tt.file, stem, role)
		}
	}
}

func TestUnmarshalRole(t *testing.T) {
	for name, want := range map[string]Role{"Fixer": Fixer, "argus": Inspector, "": Other, "bulder": Other, "builder, fixer": Other} {
		var got Role
		if err := got.UnmarshalText([]byte(name)); got != want || (err != nil) != (want == Other) {
			t.Errorf("%q: got %q, %v", name, got, err)
		}
	}
}

func FuzzParseArtifact(f *testing.F) {
	for _, tt := range claims {
		f.Add([]byte(head + tt.fields + "}"))
	}
	f.Fuzz(func(t *testing.T, raw []byte) {
		a, err := ParseArtifact("a.json", raw)
		if err != nil {
			if invalid, ok := errors.AsType[*data.Error](err); !ok || invalid.Line < 1 {
				t.Fatalf("%v is not an *data.Error with a line", err)
			}
			return
		}
		for _, claim := range a.Files {
			if claim.Path == "" || claim.Line < 1 || claim.Line > strings.Count(a.Text, "\n")+1 {
				t.Errorf("%+v has no path, or no line of the file", claim)
			}
		}
	})
}
