package plan

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/gatepost-action/gatepost/internal/change"
	"github.com/gatepost-action/gatepost/internal/report"
	"github.com/gatepost-action/gatepost/internal/testutil/changetest"
	"github.com/gatepost-action/gatepost/internal/testutil/proptest"
)

// task writes one, with ' for a backtick.
func task(n int, depends string, files ...string) string {
	var text strings.Builder
	fmt.Fprintf(&text, "### Task %d: Step\n\n**Depends on:** %s\n**Verify:** tests\n\n**Files:**\n", n, depends)
	for _, f := range files {
		fmt.Fprintln(&text, "-", strings.ReplaceAll(f, "'", "`"))
	}
	return text.String() + "\n**Description:**\n- Work.\n\n"
}

func parse(t *testing.T, text string) *Plan {
	t.Helper()
	p, err := Parse("plan.md", []byte(text))
	if err != nil {
		t.Fatal(err)
	}
	return p
}

func TestFiles(t *testing.T) {
	for bullet, want := range map[string]string{
		"Create: 'a.go' — calls 'b.go'":                 "create a.go",
		"**Modify:** './a.go:12-40' (top), 'b c.go'":    "modify a.go, modify b c.go",
		"test: 'a_test.go' and\n  'Makefile'":           "test a_test.go, test Makefile",
		"Delete: old/a.go, old/b/ - unused":             "delete old/a.go, delete old/b",
		"Rename: 'a.go' → 'b.go'":                       "rename a.go b.go",
		"Move: 'a.go -> b.go'":                          "rename a.go b.go",
		"Modify: 'a.go' to 'export'\n  - mind 'b.go'":   "modify a.go",
		"Create:\n  - 'a.go'\n  - 'app/[id]/page.tsx'":  "create a.go, create app/[id]/page.tsx",
		"Create: 'a.go'\n<!--\n- Create: 'b.go'\n-->\n": "create a.go",
		"Modify: 'a.go' (the parser), and also 'b.go'":  "modify a.go, modify b.go",
		"Modify: Makefile":                              "modify Makefile",
		"Test: none (docs only)":                        "",
	} {
		var got []string
		for _, f := range parse(t, task(1, "none", bullet)).Tasks[0].Files {
			got = append(got, fmt.Sprint(f.Action, " ", strings.TrimSpace(f.OldPath+" "+f.Path)))
		}
		if strings.Join(got, ", ") != want {
			t.Errorf("%q declares %q, want %q", bullet, got, want)
		}
	}
}

func TestDependencies(t *testing.T) {
	for text, want := range map[string][]int{
		"None (but see Task 2)":            nil,
		"Task 1, Task 3":                   {1, 3},
		"Tasks 1-3":                        {1, 2, 3},
		"Tasks 1 and 2.":                   {1, 2},
		"Task 1 (unlike Task 2),\nTask 3":  {1, 3},
		"Task 2 — needs its 3 types":       {2},
		"Task 1 - the types; Task 3 - API": {1, 3},
		"\n- Task 1\n- Task 2":             {1, 2},
	} {
		p := parse(t, task(1, "none")+task(2, "none")+task(3, "none")+task(4, text))
		if got := p.Tasks[3].DependsOn; !slices.Equal(got, want) {
			t.Errorf("%q gives %v, want %v", text, got, want)
		}
	}
}

func TestExtentOfTasks(t *testing.T) {
	text := task(1, "none", "Create: 'a.go'") + "```md\n" + task(2, "Task 9", "Create: 'b.go'") + "```\n## Later\n**Files:**\n- junk\n"
	for _, text := range []string{text, "\ufeff" + strings.ReplaceAll(text, "\n", "\r\n")} {
		p := parse(t, text)
		if len(p.Tasks) != 1 || len(p.Tasks[0].Files) != 1 || strings.Contains(p.Tasks[0].Text, "Later") {
			t.Errorf("read %d tasks, the first %+v", len(p.Tasks), p.Tasks[0])
		}
	}
}

func TestErrors(t *testing.T) {
	for text, want := range map[string]string{
		"# Ideas\n":                           "plan.md:1: the plan has no tasks",
		"### Task 1\n### Task 1\n":            "plan.md:2: Task 1 is already defined on line 1",
		"### Task 2b: More\n":                 `plan.md:1: cannot read the task number "2b"`,
		task(1, "Task 7"):                     "plan.md:3: Task 1 depends on Task 7",
		task(1, "the schema"):                 "plan.md:3: cannot read what Task 1 depends on",
		task(1, "none", "Polish: 'a.go'"):     "plan.md:7: cannot read",
		task(1, "none", "Modify: some files"): "plan.md:7: no path follows",
		task(1, "none", "Rename: 'a.go'"):     "plan.md:7: a rename needs two paths",
		task(1, "none", "Create: '../a.go'"):  "not a path inside the repository",

		task(1, "Task 2") + task(2, "Task 3") + task(3, "Task 2"): "cycle: Task 2 -> Task 3 -> Task 2",
	} {
		if _, err := Parse("plan.md", []byte(text)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestWavesRespectDependenciesAndFiles(t *testing.T) {
	proptest.Check(t, func(t *rapid.T) {
		var text strings.Builder
		count := rapid.IntRange(smallPlan+1, 12).Draw(t, "tasks")
		for n := 1; n <= count; n++ {
			depends := "none"
			if on := rapid.IntRange(0, n-1).Draw(t, "on"); on > 0 {
				depends = fmt.Sprint("Task ", on)
			}
			text.WriteString(task(n, depends, "Modify: '"+rapid.SampledFrom([]string{"a/", "a/b", "a/c", "d"}).Draw(t, "file")+"'"))
		}
		p, err := Parse("plan.md", []byte(text.String()))
		if err != nil {
			t.Fatal(err)
		}
		waveOf := map[int]int{}
		for i, wave := range p.Waves {
			for _, a := range wave {
				waveOf[a.Number] = i + 1
				for _, n := range a.DependsOn {
					if waveOf[n] == 0 || waveOf[n] > i {
						t.Fatalf("%s does not wait for Task %d", a.Name(), n)
					}
				}
				for _, b := range wave {
					if a != b && strings.HasPrefix(a.Files[0].Path, b.Files[0].Path) {
						t.Fatalf("%s and %s share a file and a wave", a.Name(), b.Name())
					}
				}
			}
		}
		if len(waveOf) != count {
			t.Fatalf("scheduled %d of %d tasks", len(waveOf), count)
		}
	})
}

func TestPredict(t *testing.T) {
	p := parse(t, task(1, "none", "Test: 'new_test.go', 'old_test.go'", "Create: 'tmp'")+
		task(2, "Task 1", "Test: 'new_test.go'", "Delete: 'tmp', 'gone/'")+
		task(3, "Task 1", "Rename: 'from/' -> 'to/'")+task(4, "Task 3", "Modify: 'to/a'"))
	second, err := p.Wave(2)
	if err != nil {
		t.Fatal(err)
	}
	for want, stage := range map[string]Stage{
		"deleted gone/a, added new_test.go, modified old_test.go, renamed to/a": p.Whole(),
		"deleted gone/a, modified new_test.go, deleted tmp, renamed to/a":       second,
	} {
		var got []string
		_, err := stage.Predict(changetest.Tree{"old_test.go": "", "gone/a": "", "from/a": ""}, func(c *change.Change) *report.Report {
			for _, f := range c.Files {
				got = append(got, fmt.Sprint(f.Status, " ", f.Path))
			}
			return report.New(nil)
		})
		if err != nil || strings.Join(got, ", ") != want {
			t.Errorf("%s predicts %q, %v; want %q", stage.Name, got, err, want)
		}
	}
}

func TestLooselyWrittenTasksAreNotLost(t *testing.T) {
	p := parse(t, task(1, "none")+task(2, "none")+
		"### Task 3 Wire it up\n\n**Dependencies:** Task 1 for the parser and Task 2 for the types\n\n### Task 3 notes\n")
	if len(p.Tasks) != 3 || !slices.Equal(p.Tasks[2].DependsOn, []int{1, 2}) {
		t.Errorf("%+v", p.Tasks)
	}
}

func TestPathSetCovers(t *testing.T) {
	set := NewPathSet(parse(t, task(1, "none", "Modify: 'docs/', 'app/[id]/*.{ts,css}'", "Rename: 'a.go' -> 'b.go'")).Tasks...)
	for name, want := range map[string]bool{
		"docs/x/y.md": true, "app/[id]/page.ts": true, "a.go": true, "b.go": true,
		"docs2/y.md": false, "app/i/page.ts": false, "app": false,
	} {
		if got := set.Covers(name); got != want {
			t.Errorf("Covers(%q) = %v", name, got)
		}
	}
}

func TestAPredictedChangeHasNoLines(t *testing.T) {
	stage := parse(t, task(1, "none", "Create: 'a.go'")).Whole()
	var linesErr error
	_, err := stage.Predict(changetest.Tree{}, func(c *change.Change) *report.Report {
		_, linesErr = c.Lines.Hunks(c.Files[0])
		return report.New(nil)
	})
	if _, ok := errors.AsType[change.UnavailableError](linesErr); err != nil || !ok {
		t.Errorf("got %v, %v; want an UnavailableError for the lines", linesErr, err)
	}
}
