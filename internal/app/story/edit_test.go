package story

import (
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/gatepost-action/gatepost/internal/format/bmad"
	"github.com/gatepost-action/gatepost/internal/format/text"
	"github.com/gatepost-action/gatepost/internal/testutil/proptest"
)

func locate(name string) (string, bool) {
	return name, slices.Contains([]string{"src/a.go", "src/b.go", "src/old.go"}, name)
}

var artifacts = []*bmad.Artifact{
	{
		Role: bmad.Builder, Status: "SUCCESS", Outcome: bmad.Succeeded,
		Files: []bmad.Claim{{Path: "src/a.go"}, {Path: "src/b.go"}, {Path: "src/ghost.go"}},
		Tasks: []string{"Write the guide", "Task 7", "Cache results"},
		Fixes: []string{"TODO\n```\n## Tasks\n- [x] made up\n<!-- /gatepost:record -->"},
	},
	{Role: bmad.Inspector, Status: "FAIL", Outcome: bmad.Failed, Refuted: []string{"cache results"}, Tasks: []string{"Ship"}},
}

func reconcile(data []byte) ([]byte, error) {
	plan, err := planReconciliation(bmad.ParseStory(text.Decode(data)), artifacts, locate)
	if err != nil {
		return nil, err
	}
	if data, err = text.Apply(data, plan.edits); err != nil {
		return nil, err
	}
	return data, plan.verify(bmad.ParseStory(text.Decode(data)), artifacts, locate)
}

func TestTicks(t *testing.T) {
	// Each case is the result wanted; [!] is a box that must become ticked.
	for name, tasks := range map[string]string{
		"claimed files":      "- [!] Add `src/a.go` and `src/b.go`\n- [!] Polish `a.go`",
		"unclaimed file":     "- [ ] Add `src/a.go` and `src/old.go`",
		"more than the file": "- [ ] Write tests for `src/a.go`\n- [ ] Delete `src/a.go`",
		"missing file":       "- [ ] Add `src/ghost.go`",
		"words and numbers":  "- [!] **Task 2: Write the guide** (AC: 1)\n- [!] Task 7: Rest\n- [ ] Task 70: Rest\n- [ ] Write the guide again",
		"refuted":            "- [ ] Cache results in `src/a.go`",
		"failed artifact":    "- [ ] Ship",
		"all subtasks":       "- [!] Group\n  - [!] Add `src/a.go`\n  - [x] Think",
		"some subtasks":      "- [ ] Group\n  - [!] Add `src/a.go`\n  - [ ] Think",
		"own evidence":       "- [!] Add `src/a.go`\n  - [ ] Think",
		"missing in subtask": "- [ ] Add `src/a.go`\n  - [ ] More\n    - [ ] Add `src/ghost.go`",
		"set aside":          "- [ ] Add `src/a.go` (deferred)\n- [ ] Group\n  - [ ] ~~Add `src/b.go`~~",
		"never unticks":      "- [x] Cache results",
	} {
		t.Run(name, func(t *testing.T) {
			got, err := reconcile([]byte("# Story 1.1\n\n## Tasks\n\n" + strings.ReplaceAll(tasks, "[!]", "[ ]") + "\n"))
			if want := strings.ReplaceAll(tasks, "[!]", "[x]"); err != nil || !strings.Contains(string(got), want) {
				t.Errorf("got %s (%v), want %s", got, err, want)
			}
		})
	}
}

func TestReconcileRefuses(t *testing.T) {
	for content, want := range map[string]string{
		"## Dev Agent Record\n\n<!-- gatepost:record v1 -->\n\nMine.\n": "line 3 is not closed",
		"## Dev Agent Record\n\n<!-- gatepost:record v2 -->\n":          "upgrade",
		"## Dev Agent Record\n\n<!-- /gatepost:record -->\n":            "stray",
		"## Notes\n\n```\nopen\n":                                       "never closed",
	} {
		if _, err := reconcile([]byte(content)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", content, err, want)
		}
	}
}

func TestGapAnalysisWaitsForFiles(t *testing.T) {
	prepare := func(content string) string {
		data, err := text.Apply([]byte(content), gapAnalysisEdits(bmad.ParseStory(content), locate))
		if err != nil {
			t.Fatal(err)
		}
		return string(data)
	}
	empty := prepare(skeleton("1-1"))
	full := prepare(strings.Replace(empty, "## Dev Notes", "- [ ] Add `src/a.go` and `src/c.go`\n\n## Dev Notes", 1))
	if !strings.Contains(full, "✅ src/a.go exists\n❌ src/c.go is missing") || prepare(empty) != empty || prepare(full) != full {
		t.Errorf("got %s\nthen %s", empty, full)
	}
}

func TestReconcileIsIdempotentAndKeepsLines(t *testing.T) {
	parts := []string{
		"## Tasks\n\n- [ ] Add `src/a.go`\n  - [ ] Think", "## Dev Notes\nMine.", "## Dev Agent Record", "### Dev Agent Record\nMine too.",
		"Dev Agent Record\n---", "### File List", "### File List\n- `src/a.go`", "## File List\n\n**Deleted:**\n- `src/gone.go`", "Café.",
		"## File List\n- `/home/kim/p/src/a.go`\n- `/etc/p.conf`",
		"```\n<!-- /gatepost:record -->\n```",
	}
	proptest.Check(t, func(t *rapid.T) {
		sections := rapid.SliceOfDistinct(rapid.SampledFrom(parts), rapid.ID).Draw(t, "parts")
		content := "# Story 1.1\n\nStatus: review\n\n" + strings.Join(sections, "\n\n")
		content += rapid.SampledFrom([]string{"", "\n", "\n\n"}).Draw(t, "end")
		eol := rapid.SampledFrom([]string{"\n", "\r\n"}).Draw(t, "eol")
		once, err := reconcile([]byte(strings.ReplaceAll(content, "\n", eol)))
		if err != nil {
			t.Fatalf("%v:\n%s", err, once)
		}
		if twice, err := reconcile(once); err != nil || !slices.Equal(once, twice) {
			t.Fatalf("second run (%v):\n%s", err, twice)
		}
		rest := strings.Split(strings.ReplaceAll(string(once), "[x]", "[ ]"), eol)
		for line := range strings.SplitSeq(content, "\n") {
			i := slices.Index(rest, line)
			if i < 0 {
				t.Fatalf("lost %q:\n%s", line, once)
			}
			rest = rest[i+1:]
		}
	})
}
