package lazy_test

import (
	"errors"
	"io"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/gatepost-action/gatepost/internal/lazy"
)

func TestRegexpCompilesOnceOnFirstUse(t *testing.T) {
	lazy.Regexp("(") // compiling this would panic
	digits := lazy.Regexp(`\d+`)
	if first := digits(); first.FindString("v42") != "42" || first != digits() {
		t.Errorf("got %v at %p, then %p", first, first, digits())
	}
}

func TestMapComputesEachKeyOnce(t *testing.T) {
	var squares lazy.Map[int, int]
	var calls atomic.Int32
	var group sync.WaitGroup
	for i := range 30 {
		group.Go(func() {
			key := i % 3
			got, err := squares.Get(key, func() (int, error) {
				calls.Add(1)
				return key * key, nil
			})
			if got != key*key || err != nil {
				t.Errorf("Get(%d) = %d, %v", key, got, err)
			}
		})
	}
	group.Wait()
	if calls.Load() != 3 {
		t.Errorf("3 keys took %d calls", calls.Load())
	}
}

func TestMapRemembersAnError(t *testing.T) {
	var m lazy.Map[string, int]
	for _, outcome := range []error{io.EOF, nil} {
		if _, err := m.Get("a", func() (int, error) { return 0, outcome }); !errors.Is(err, io.EOF) {
			t.Errorf("got %v, want the first error", err)
		}
	}
}
