package integrity

// A memo holds what a function returned, so that it is called once. Unlike [sync.OnceValues], it costs nothing until then,
// which matters with several for each of thousands of files.
type memo[T any] struct {
	done  bool
	value T
	err   error
}

func (m *memo[T]) get(compute func() (T, error)) (T, error) {
	if !m.done {
		m.value, m.err = compute()
		m.done = true
	}
	return m.value, m.err
}
