package agentrun

import (
	"fmt"
	"strings"
	"testing"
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
		tasks, err := ParseCompleted("p.md", "Mind the `<completed_tasks>` below. <completed_tasks>\n"+body+"\n</completed_tasks>")
		var got []string
		for _, task := range tasks {
			got = append(got, fmt.Sprintf("%d%v", task.Number, task.Commits))
		}
		if err != nil && (want == "" || !strings.HasPrefix(err.Error(), want)) || err == nil && strings.Join(got, " ") != want {
			t.Errorf("%q: got %q, %v; want %q", body, got, err, want)
		}
	}
}
