package spelling_test

import (
	"testing"

	"pgregory.net/rapid"

	"github.com/gatepost-action/gatepost/internal/spelling"
	"github.com/gatepost-action/gatepost/internal/testutil/proptest"
)

func TestNearest(t *testing.T) {
	candidates := []string{"forbid", "require", "limit", "limbo", "id", "Dependencies"}
	for word, want := range map[string]string{
		"forbidd":   "forbid",
		"FORBID":    "forbid",
		"reqiure":   "require",
		"limio":     "limit",        // as close to limbo, which comes later
		"depndncis": "Dependencies", // a long word may have more typos
		"frbd":      "forbid",
		"rqre":      "",
		"xy":        "", // two edits from id, but nothing of it is left
		"":          "",
	} {
		if got, ok := spelling.Nearest(word, candidates); got != want || ok != (want != "") {
			t.Errorf("Nearest(%q) = %q, %t; want %q", word, got, ok, want)
		}
	}
}

func TestDistance(t *testing.T) {
	for _, tc := range []struct {
		a, b string
		want int
	}{{"", "", 0}, {"", "abc", 3}, {"ab", "ba", 1}, {"abcd", "badc", 2}, {"kitten", "sitting", 3}, {"a", "A", 1}} {
		if got := spelling.Distance(tc.a, tc.b); got != tc.want {
			t.Errorf("Distance(%q, %q) = %d, want %d", tc.a, tc.b, got, tc.want)
		}
	}
}

func TestDistanceIsSymmetricAndBounded(t *testing.T) {
	word := rapid.StringMatching(`[abc]{0,8}`)
	proptest.Check(t, func(t *rapid.T) {
		a, b := word.Draw(t, "a"), word.Draw(t, "b")
		d := spelling.Distance(a, b)
		if back := spelling.Distance(b, a); d != back {
			t.Fatalf("%d one way, %d the other", d, back)
		}
		if (d == 0) != (a == b) || d < len(a)-len(b) || d > max(len(a), len(b)) {
			t.Fatalf("the distance is %d", d)
		}
	})
}
