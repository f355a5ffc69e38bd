package change_test

import (
	"testing"

	"github.com/gatepost-action/gatepost/internal/change"
)

func TestDeriveRemembersWhatFits(t *testing.T) {
	tests := []struct {
		c          *change.Change
		size, want int
	}{{new(change.Change), 1, 2}, {new(change.Change).WithMemo(), 1, 1}, {new(change.Change).WithMemo(), 9 * change.MiB, 2}}
	for i, test := range tests {
		calls := 0
		compute := func() (int, int) { calls++; return calls, test.size }
		change.Derive(test.c, "key", compute)
		if got := change.Derive(test.c, "key", compute); got != test.want {
			t.Errorf("case %d: computed %d times, want %d", i, got, test.want)
		}
	}
}
