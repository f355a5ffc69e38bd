package gate_test

import (
	"strings"
	"testing"

	"github.com/gatepost-action/gatepost/internal/gate"
)

func TestHouse(t *testing.T) {
	for _, tc := range []struct{ peers, folder, want string }{
		{"a/1 b/1", "a", ""},
		{"a/1 a/2 b/1", "a", "a/1 a/2 b/1"},
		{"a/1 a/2 a/3 a/b/1 c/1", "a", "a/1 a/2 a/3"},
		{"a/1 a/2 a/3 c/1", "c", "a/1 a/2 a/3 c/1"},
	} {
		if got := strings.Join(gate.House(strings.Fields(tc.peers), tc.folder), " "); got != tc.want {
			t.Errorf("%+v: got %q", tc, got)
		}
	}
}

func TestSampleIsEvenlySpaced(t *testing.T) {
	for house, want := range map[string]string{"": "", "ab": "ab", "abcd": "abcd", "abcdefgh": "bdfh", "abcdefghijkl": "behk"} {
		if got := strings.Join(gate.Sample(strings.Split(house, ""), 4), ""); got != want {
			t.Errorf("%q: got %q, want %q", house, got, want)
		}
	}
}

func TestHalfIsNoDemand(t *testing.T) {
	if gate.Demands(4, 8) || !gate.Demands(5, 8) || gate.Demands(0, 0) {
		t.Error("a house demands what more than half of its sample have")
	}
}
