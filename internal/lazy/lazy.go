// Package lazy computes values when they are first needed. That keeps start-up short, which the hook pays for on every tool call.
package lazy

import (
	"regexp"
	"sync"
)

// Regexp returns a function that compiles expr when it is first called.
func Regexp(expr string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(expr) })
}

// A Map computes each key's value once, however many goroutines ask for it.
type Map[K comparable, V any] struct{ values sync.Map }

// Get returns the value of key, calling compute if nobody has asked for it before.
func (m *Map[K, V]) Get(key K, compute func() (V, error)) (V, error) {
	value, _ := m.values.LoadOrStore(key, sync.OnceValues(compute))
	return value.(func() (V, error))()
}
