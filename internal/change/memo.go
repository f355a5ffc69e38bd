package change

// A memo holds what one rule derived from a change, for the next.
type memo struct {
	values map[any]any
	room   int // in bytes of the text that the values come from
}

// WithMemo returns a copy of c on which [Derive] remembers. Use it from one goroutine.
func (c *Change) WithMemo() *Change {
	remembering := *c
	remembering.memo = &memo{values: map[any]any{}, room: 8 * MiB}
	return &remembering
}

// Derive returns the value that compute gives for key. It computes it once if c has a memo with room for so many bytes of text.
func Derive[K comparable, V any](c *Change, key K, compute func() (value V, size int)) V {
	if c.memo != nil {
		if value, ok := c.memo.values[key].(V); ok {
			return value
		}
	}
	value, size := compute()
	if c.memo != nil && size <= c.memo.room {
		c.memo.values[key], c.memo.room = value, c.memo.room-size
	}
	return value
}
