package proptest

import (
	"slices"
	"testing"

	"pgregory.net/rapid"
)

func TestEveryRunDrawsTheSameCases(t *testing.T) {
	draw := func() (cases []int) {
		Check(t, func(t *rapid.T) { cases = append(cases, rapid.Int().Draw(t, "n")) })
		return cases
	}
	if first, second := draw(), draw(); len(first) == 0 || !slices.Equal(first, second) {
		t.Errorf("one run drew %v, and the next %v", first, second)
	}
}
