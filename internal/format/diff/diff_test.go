package diff_test

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"github.com/gatepost-action/gatepost/internal/change"
	"github.com/gatepost-action/gatepost/internal/format/diff"
	"github.com/gatepost-action/gatepost/internal/testutil/changetest"
	"github.com/gatepost-action/gatepost/internal/testutil/proptest"
)

func line(number int, text string) []change.Line { return []change.Line{{Number: number, Text: text}} }

func TestBetween(t *testing.T) {
	for name, tc := range map[string]struct {
		before, after string
		want          change.Hunks
	}{
		"edit":         {"a\nb\nc\n", "a\nx\nc\n", change.Hunks{{At: 2, Removed: line(2, "b"), Added: line(2, "x")}}},
		"move":         {"a\nb\nc\n", "b\nc\na\n", change.Hunks{{At: 1, Removed: line(1, "a")}, {At: 3, Added: line(3, "a")}}},
		"line ending":  {"a\n", "a\r\n", change.Hunks{{At: 1, Removed: line(1, "a"), Added: line(1, "a")}}},
		"UTF-16":       {"\xff\xfea\x00\n\x00", "\xff\xfeb\x00\n\x00", change.Hunks{{At: 1, Removed: line(1, "a"), Added: line(1, "b")}}},
		"binary":       {"", "\x89PNG\x00\x00\n", nil},
		"a single NUL": {"", "a long line of text and \x00\n", change.Hunks{{At: 1, Added: line(1, "a long line of text and \x00")}}},
	} {
		got, err := diff.Between([]byte(tc.before), []byte(tc.after))
		if d := cmp.Diff(tc.want, got); err != nil || d != "" {
			t.Errorf("%s: %v\n%s", name, err, d)
		}
	}
}

func TestBetweenIsMinimalAndCanBeUndone(t *testing.T) {
	text := rapid.SliceOfN(rapid.SampledFrom([]string{"a\n", "b\n", "c\n", "d\n"}), 0, 40)
	proptest.Check(t, func(t *rapid.T) {
		a, b := text.Draw(t, "a"), text.Draw(t, "b")
		got, err := diff.Between([]byte(strings.Join(a, "")), []byte(strings.Join(b, "")))
		common := longestCommon(a, b)
		if want := (change.Count{Additions: len(b) - common, Deletions: len(a) - common}); err != nil || got.Count() != want {
			t.Fatalf("got %+v, %v; want %+v", got.Count(), err, want)
		}
		if undone := diff.Undo(strings.Join(b, ""), got); undone != strings.Join(a, "") {
			t.Fatalf("undoing gives %q", undone)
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

func TestParsePatch(t *testing.T) {
	const patch = "+++ b/a\n@@ -1,2 +1,2 @@ f(a+b)\n a\n-b\n+c\r\n@@ -5 +4,0 @@\n-e\n@@ -9 +8 @@\n-x\n\\ No newline at end of file\n+++y"
	want := change.Hunks{
		{At: 2, Removed: line(2, "b"), Added: line(2, "c")}, {At: 5, Removed: line(5, "e")},
		{At: 8, Removed: line(9, "x"), Added: line(8, "++y")},
	}
	got := diff.ParsePatch(patch)
	if d := cmp.Diff(want, got); d != "" {
		t.Error(d)
	}
	for base, head := range map[int]int{1: 1, 2: 2, 4: 4, 5: 5, 6: 5, 9: 8, 10: 9} {
		if at := got.LineAtHead(base); at != head {
			t.Errorf("line %d of the base is at %d, want %d", base, at, head)
		}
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

func TestWhatIsNewInAReshuffledFileIsKnown(t *testing.T) {
	var rows []string
	for i := range 12_000 {
		rows = append(rows, fmt.Sprintln("row", i))
	}
	before := strings.Join(rows, "")
	slices.Reverse(rows)
	c := changetest.New(map[string]string{"a": before}, map[string]string{"a": strings.Join(rows, "") + "row 7\n"})
	hunks, err := c.Lines.Hunks(c.Files[0])
	if got := slices.Collect(hunks.Added()); !errors.Is(err, change.ErrReshuffled) || !slices.Equal(got, line(12_001, "row 7")) {
		t.Errorf("got %d lines, %v", len(got), err)
	}
	if _, err := c.Lines.Count(c.Files[0]); !errors.Is(err, change.ErrReshuffled) {
		t.Errorf("the count's error is %v", err)
	}
}
