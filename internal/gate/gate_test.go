package gate_test

import (
	"slices"
	"testing"

	"github.com/gatepost-action/gatepost/internal/gate"
)

func TestLooseningsKeepWhatHoldsInOrder(t *testing.T) {
	var list gate.Loosenings
	if list.If(false, "removes a"); list != nil {
		t.Errorf("got %q, want nil", list)
	}
	list.If(true, "removes b")
	list.If(true, "allows waivers")
	if want := (gate.Loosenings{"removes b", "allows waivers"}); !slices.Equal(list, want) {
		t.Errorf("got %q, want %q", list, want)
	}
}
