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
