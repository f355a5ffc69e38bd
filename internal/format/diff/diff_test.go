package diff_test

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"github.com/gatepost-action/gatepost/internal/change"
	"github.com/gatepost-action/gatepost/internal/format/diff"
	"github.com/gatepost-action/gatepost/internal/testutil/changetest"
	"github.com/gatepost-action/gatepost/internal/testutil/proptest"
)

func TestBetween(t *testing.T) {
	one := change.Count{Additions: 1, Deletions: 1}
	for name, tc := range map[string]struct {
		before, after string
		want          diff.Delta
	}{
		"edit":        {"a\nb\nc\n", "a\nx\nc\n", diff.Delta{Count: one, Added: []change.Line{{Number: 2, Text: "x"}}}},
		"line ending": {"a\n", "a\r\n", diff.Delta{Count: one, Added: []change.Line{{Number: 1, Text: "a"}}}},
		"UTF-16":      {"\xff\xfea\x00\n\x00", "\xff\xfeb\x00\n\x00", diff.Delta{Count: one, Added: []change.Line{{Number: 1, Text: "b"}}}},
		"binary":      {"", "\x89PNG\x00\x00\n", diff.Delta{}},
		"a single NUL": {"x\n", "a long line of text and \x00\n",
			diff.Delta{Count: one, Added: []change.Line{{Number: 1, Text: "a long line of text and \x00"}}}},
	} {
		got, err := diff.Between([]byte(tc.before), []byte(tc.after))
		if d := cmp.Diff(tc.want, got); err != nil || d != "" {
			t.Errorf("%s: %v\n%s", name, err, d)
		}
	}
}

func TestBetweenIsMinimal(t *testing.T) {
	text := rapid.SliceOfN(rapid.SampledFrom([]string{"a\n", "b\n", "c\n", "d\n"}), 0, 40)
	proptest.Check(t, func(t *rapid.T) {
		a, b := text.Draw(t, "a"), text.Draw(t, "b")
		got, err := diff.Between([]byte(strings.Join(a, "")), []byte(strings.Join(b, "")))
		common := longestCommon(a, b)
		if want := (change.Count{Additions: len(b) - common, Deletions: len(a) - common}); err != nil || got.Count != want {
			t.Fatalf("got %+v, %v; want %+v", got.Count, err, want)
		}
	})
}

func longestCommon(a, b []string) int {
	row := make([]int, len(b)+1)
	for _, x := range a {
		diagonal := 0
		for j, y := range b {
			if x == y {
				diagonal++
			}
			diagonal, row[j+1] = row[j+1], max(diagonal, row[j], row[j+1])
		}
	}
	return row[len(b)]
}

func TestContentsCountsEveryKindOfFile(t *testing.T) {
	c := changetest.New(
		map[string]string{"edited": "a\nb\n", "gone": "x\ny\n", "from": "same\n"},
		map[string]string{"edited": "a\nc\nd\n", "new": "n\n", "to": "same\n", "lib": changetest.Submodule})
	got := map[string]change.Count{}
	for _, f := range c.Files {
		var err error
		if got[f.Path], err = (diff.Contents{Change: c}).Count(f); err != nil {
			t.Fatal(err)
		}
	}
	want := map[string]change.Count{
		"edited": {Additions: 2, Deletions: 1}, "gone": {Deletions: 2}, "new": {Additions: 1}, "to": {}, "lib": {Additions: 1},
	}
	if d := cmp.Diff(want, got); d != "" {
		t.Error(d)
	}
}

func TestAddedInPatch(t *testing.T) {
	const patch = "+++ b/a\n@@ -1,2 +1,2 @@ f(a+b)\n a\n-b\n+c\r\n@@ -9 +10 @@\n-x\n\\ No newline at end of file\n+++y"
	if d := cmp.Diff([]change.Line{{Number: 2, Text: "c"}, {Number: 10, Text: "++y"}}, diff.AddedInPatch(patch)); d != "" {
		t.Error(d)
	}
}

func TestSimilarity(t *testing.T) {
	original := diff.NewSketch([]byte("a\nb\nc\nd\n"))
	for other, want := range map[string]int{"d\nc\nb\na\n": 100, "a\nb\nx\ny\n": 50, "a\r\nb\r\n": 50, "a\n": 25, "": 0} {
		if got := original.Similarity(diff.NewSketch([]byte(other))); got != want {
			t.Errorf("%q is %d%% alike, want %d%%", other, got, want)
		}
	}
}
