package script

import (
	"runtime"
	"runtime/metrics"
	"time"

	"github.com/gatepost-action/gatepost/internal/change"
)

const (
	maxMemory = 256 * change.MiB
	// lookEvery is short, since a script can take a gigabyte in a second.
	lookEvery = 2 * time.Millisecond
)

// heapInUse includes garbage. heapKept is what the last collection found to be none.
func heapInUse() uint64 { return metric("/memory/classes/heap/objects:bytes") }
func heapKept() uint64  { return metric("/gc/heap/live:bytes") }

func metric(name string) uint64 {
	sample := []metrics.Sample{{Name: name}}
	metrics.Read(sample)
	return sample[0].Value.Uint64()
}

// watchMemory cancels the run if the heap grows by more than maxMemory before stop is called. Starlark keeps no account
// of its own.
func (r *run) watchMemory() (stop func()) {
	done := make(chan struct{})
	// Most scripts end before the first look, and then cost no goroutine.
	first := time.AfterFunc(lookEvery, func() {
		limit, looks := heapInUse()+maxMemory, time.NewTicker(lookEvery)
		defer looks.Stop()
		for {
			select {
			case <-done:
				return
			case <-looks.C:
			}
			if heapInUse() <= limit {
				continue
			}
			runtime.GC() // most of it may be garbage
			if heapKept() > limit {
				r.hoards.Store(true)
				r.thread.Cancel("")
				return
			}
		}
	})
	return func() {
		first.Stop()
		close(done)
	}
}
