package diff

import (
	"fmt"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/gatepost-action/gatepost/internal/change"
	"github.com/gatepost-action/gatepost/internal/testutil/gittest"
)

func TestBetweenCountsAsGitDoes(t *testing.T) {
	lines := rapid.SliceOfN(rapid.SampledFrom([]string{"a\n", "b\n", "c\n", "a\r\n", "\n", "open"}), 0, 30)
	before, after := gittest.Files{}, gittest.Files{}
	for seed := range 200 {
		name := fmt.Sprint("f", seed)
		before[name], after[name] = strings.Join(lines.Example(2*seed), ""), strings.Join(lines.Example(2*seed+1), "")
	}
	repo := gittest.New(t, before, after)
	for row := range strings.Lines(repo.Git("diff", "--numstat", "--minimal", "main", "feature")) {
		var name string
		var want change.Count
		if _, err := fmt.Sscan(row, &want.Additions, &want.Deletions, &name); err != nil {
			t.Fatal(err)
		}
		if got, err := Between([]byte(before[name]), []byte(after[name])); err != nil || got.Count() != want {
			t.Errorf("%q to %q: %+v, %v; git counts %+v", before[name], after[name], got.Count(), err, want)
		}
	}
}

func TestGitsPatchesApplyBothWays(t *testing.T) {
	lines := rapid.SliceOfN(rapid.SampledFrom([]string{"a\n", "b\n", "-\n", "@@ -1 +1 @@\n", "a\r\n", "\n", "open"}), 0, 30)
	before, after := gittest.Files{}, gittest.Files{}
	for seed := range 100 {
		name := fmt.Sprint("f", seed)
		before[name], after[name] = strings.Join(lines.Example(2*seed), ""), strings.Join(lines.Example(2*seed+1), "")
	}
	out, err := gittest.New(t, before, after).Command("diff", "main", "feature").Output()
	if err != nil {
		t.Fatal(err)
	}
	for _, section := range strings.Split(string(out), "diff --git a/")[1:] {
		name, patch := strings.Fields(section)[0], section[strings.Index(section, "\n@@")+1:]
		if string(Apply([]byte(before[name]), patch)) != after[name] || string(Revert([]byte(after[name]), patch)) != before[name] {
			t.Errorf("%q to %q by %q", before[name], after[name], patch)
		}
	}
}
