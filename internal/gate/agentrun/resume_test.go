package agentrun

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/gatepost-action/gatepost/internal/report"
)

func TestParse(t *testing.T) {
	for body, want := range map[string]string{
		"| Task | Name | Commit |\n|-|-|-|\n| 1 | Fix abc1234 | `1234567` |\n| 2 | B | aaaaaaa, bbbbbbb |": "1[1234567] 2[aaaaaaa bbbbbbb]",
		"| Name | Commit |\n|-|-|\n| Model | abc1234 |":                                                    "1[abc1234]",
		"- Task 2: defaced on 20260101 (abc1234)\n- [x] Task 3: B\n  commit: 7654321":                      "2[abc1234] 3[7654321]",
		"1. Model: abc1234\n2. Views":                                                                      "1[abc1234] 2[]",
		"### Task 1: A\nCommit: abc1234":                                                                   "1[abc1234]",
		"| Task | Shared | Commit |\n|-|-|-|\n| 1 | a \\| b | abc1234 |":                                   "1[abc1234]",
		"- Task 1: ed25519 keys - 4827193":                                                                 "1[4827193]",
		"- Task 1: ed25519 keys (commit abc1234)":                                                          "1[abc1234]",
		"None yet.":             "",
		"all of it, in abc1234": "p.md:1: cannot read",
	} {
		tasks, err := parseCompleted("p.md", "Mind the `<completed_tasks>` below. <completed_tasks>\n"+body+"\n</completed_tasks>")
		var got []string
		for _, task := range tasks {
			got = append(got, fmt.Sprintf("%d%v", task.num, task.commits))
		}
		if err != nil && (want == "" || !strings.HasPrefix(err.Error(), want)) || err == nil && strings.Join(got, " ") != want {
			t.Errorf("%q: got %q, %v; want %q", body, got, err, want)
		}
	}
}

func TestResume(t *testing.T) {
	whyMissing := func(commit string) (string, error) {
		if commit == "bad0000" {
			return "does not exist", nil
		}
		return "", nil
	}
	for _, tt := range []struct {
		tasks    string
		verdict  report.Verdict
		resumeAt int
		message  string
	}{
		{"", report.Pass, 1, ""},
		{"- Task 1 (abc1234)\n- Task 2 (abc5678)", report.Pass, 3, ""},
		{"- Task 1 (abc1234)\n- Task 3 (abc5678)", report.Pass, 2, ""},
		{"- Task 1: notes", report.Pass, 2, "task 1 names no commit, so it is taken on trust"},
		{"- Task 1 (bad0000)", report.Fail, 0, "task 1 is listed as completed, but its commit `bad0000` does not exist"},
	} {
		r, err := Resume("p.md", "<completed_tasks>\n"+tt.tasks+"\n</completed_tasks>", whyMissing, nil)
		if err != nil {
			t.Fatal(err)
		}
		var messages []string
		for _, f := range r.Results[0].Findings {
			messages = append(messages, f.Message)
		}
		if r.Verdict != tt.verdict || r.ResumeAt != tt.resumeAt || strings.Join(messages, "; ") != tt.message {
			t.Errorf("%q: got %s, task %d, %q", tt.tasks, r.Verdict, r.ResumeAt, messages)
		}
	}
}

func TestResumeErrors(t *testing.T) {
	failing := func(string) (string, error) { return "", errors.New("git failed") }
	for prompt, want := range map[string]string{
		"<completed_tasks>\n- Task 1 (abc1234)\n</completed_tasks>": "git failed",
		"Go on.\n<completed_tasks>\n- Task 1 (abc1234)":             "p.md:2: <completed_tasks> is never closed",
		"- Task 1 (abc1234)\n</completed_tasks>":                    "p.md:2: cannot tell where the completed tasks begin",
	} {
		if _, err := Resume("p.md", prompt, failing, nil); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", prompt, err, want)
		}
	}
}
